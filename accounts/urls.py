from django.urls import path

from . import views

urlpatterns = [
    path("accounts/signup/", views.Signup.as_view()),
    path("settings/", views.settings, name="settings"),
    path("settings/pace/", views.pace, name="pace"),
]

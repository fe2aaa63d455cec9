from django.urls import path

from . import views

urlpatterns = [
    path("", views.my_rules, name="my_family_rules"),
    path("new/", views.builder, name="new_family_rules"),
    path("<slug:token>/", views.rules_page, name="family_rules"),
]

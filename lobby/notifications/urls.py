from django.urls import path

from . import views

urlpatterns = [
    path("settings/notifications/", views.notifications, name="notifications"),
    path("settings/notifications/push/", views.subscribe, name="subscribe"),
    path("unsubscribe/<str:token>/", views.unsubscribe, name="unsubscribe"),
]

from django.urls import include, path

from .views import data_export, home, lessons, login_links

urlpatterns = [
    path("", home.home, name="home"),
    path("inbox/", home.inbox, name="inbox"),
    path("play/", home.start, name="start"),
    path("learn/<slug:game>/", lessons.learn, name="learn"),
    path("continue/", login_links.offer, name="another_device"),
    path("continue/<str:token>/", login_links.arrive, name="continue"),
    path("settings/data.json", data_export.my_data, name="my_data"),
    path("", include("lobby.challenges.urls")),
    path("family-rules/", include("lobby.family_rules.urls")),
    path("", include("lobby.rooms.urls")),
    path("", include("lobby.notifications.urls")),
]

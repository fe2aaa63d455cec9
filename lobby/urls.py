from django.urls import path

from .views import challenges, computer, data, devices, home, learning, notifications, tables

urlpatterns = [
    path("", home.home, name="home"),
    path("inbox/", home.inbox, name="inbox"),
    path("challenges/new/", challenges.new_challenge, name="new_challenge"),
    path("challenges/<slug:token>/", challenges.challenge_page, name="challenge"),
    path("matches/<slug:match_id>/rematch/", challenges.rematch, name="rematch"),
    path("tables/", tables.tables, name="tables"),
    path("play/", home.start, name="start"),
    path("learn/<slug:game>/", learning.learn, name="learn"),
    path("play/computer/", computer.computer, name="computer"),
    path("play/now/", tables.play_now, name="play_now"),
    path("play/here/", tables.one_device, name="one_device"),
    path("continue/", devices.offer, name="another_device"),
    path("continue/<str:token>/", devices.arrive, name="continue"),
    path("settings/notifications/", notifications.notifications, name="notifications"),
    path("settings/notifications/push/", notifications.subscribe, name="subscribe"),
    path("settings/data.json", data.my_data, name="my_data"),
    path("unsubscribe/<str:token>/", notifications.unsubscribe, name="unsubscribe"),
]

from django.urls import include, path

from .views import challenges, computer, data, home, learning, login_links, notifications, tables
from .views.rooms import door, honours, keeping, returning, veranda

room_patterns = [
    path("", veranda.room_page, name="room"),
    path("play/", veranda.play, name="room_play"),
    path("invite/", veranda.invite, name="room_invite"),
    path("chat/", veranda.talk, name="room_chat"),
    path("matches/", veranda.matches, name="room_matches"),
    path("matches/<slug:match_id>/nudge/", veranda.nudge, name="nudge"),
    path("back/", returning.place_back, name="place_back"),
    path("people/", keeping.everyone, name="room_people"),
    path("people/<int:pk>/", keeping.person, name="resident"),
    path("settings/", keeping.settings, name="room_settings"),
    path("scores/", honours.scores, name="room_scores"),
    path("championships/new/", honours.new_championship, name="new_championship"),
    path("championships/<int:pk>/", honours.championship_page, name="championship"),
]

urlpatterns = [
    path("", home.home, name="home"),
    path("inbox/", home.inbox, name="inbox"),
    path("challenges/new/", challenges.new_challenge, name="new_challenge"),
    path("challenges/<slug:token>/", challenges.challenge_page, name="challenge"),
    path("matches/<slug:match_id>/rematch/", challenges.rematch, name="rematch"),
    path("matches/<slug:match_id>/seat/", returning.seat_or_place, name="seat"),
    path("rooms/new/", door.new_room, name="new_room"),
    path("rooms/<slug:token>/", include(room_patterns)),
    path("tables/", tables.tables, name="tables"),
    path("play/", home.start, name="start"),
    path("learn/<slug:game>/", learning.learn, name="learn"),
    path("play/computer/", computer.computer, name="computer"),
    path("play/now/", tables.play_now, name="play_now"),
    path("play/here/", tables.one_device, name="one_device"),
    path("continue/", login_links.offer, name="another_device"),
    path("continue/<str:token>/", login_links.arrive, name="continue"),
    path("settings/notifications/", notifications.notifications, name="notifications"),
    path("settings/notifications/push/", notifications.subscribe, name="subscribe"),
    path("settings/data.json", data.my_data, name="my_data"),
    path("unsubscribe/<str:token>/", notifications.unsubscribe, name="unsubscribe"),
]

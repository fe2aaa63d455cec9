from django.urls import include, path

from .challenges.views import challenges, computer, tables
from .notifications import views
from .rooms.views import handover, join, manage, room, scores
from .views import data_export, home, lessons, login_links

room_patterns = [
    path("", room.room_page, name="room"),
    path("play/", room.play, name="room_play"),
    path("invite/", room.invite, name="room_invite"),
    path("chat/", room.talk, name="room_chat"),
    path("matches/", room.matches, name="room_matches"),
    path("matches/<slug:match_id>/nudge/", room.nudge, name="nudge"),
    path("back/", handover.place_back, name="place_back"),
    path("people/", manage.everyone, name="room_people"),
    path("people/<int:pk>/", manage.person, name="resident"),
    path("settings/", manage.settings, name="room_settings"),
    path("scores/", scores.scores, name="room_scores"),
    path("championships/new/", scores.new_championship, name="new_championship"),
    path("championships/<int:pk>/", scores.championship_page, name="championship"),
]

urlpatterns = [
    path("", home.home, name="home"),
    path("inbox/", home.inbox, name="inbox"),
    path("challenges/new/", challenges.new_challenge, name="new_challenge"),
    path("challenges/<slug:token>/", challenges.challenge_page, name="challenge"),
    path("matches/<slug:match_id>/rematch/", challenges.rematch, name="rematch"),
    path("matches/<slug:match_id>/seat/", handover.seat_or_place, name="seat"),
    path("rooms/new/", join.new_room, name="new_room"),
    path("rooms/<slug:token>/", include(room_patterns)),
    path("tables/", tables.tables, name="tables"),
    path("play/", home.start, name="start"),
    path("learn/<slug:game>/", lessons.learn, name="learn"),
    path("play/computer/", computer.computer, name="computer"),
    path("play/now/", tables.play_now, name="play_now"),
    path("play/here/", tables.one_device, name="one_device"),
    path("continue/", login_links.offer, name="another_device"),
    path("continue/<str:token>/", login_links.arrive, name="continue"),
    path("settings/notifications/", views.notifications, name="notifications"),
    path("settings/notifications/push/", views.subscribe, name="subscribe"),
    path("settings/data.json", data_export.my_data, name="my_data"),
    path("unsubscribe/<str:token>/", views.unsubscribe, name="unsubscribe"),
]

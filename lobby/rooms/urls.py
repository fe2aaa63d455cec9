from django.urls import include, path

from .championships.views import championship_page, new_championship
from .views import handover, join, manage, room, scores

room_patterns = [
    path("", room.room_page, name="room"),
    path("play/", room.play, name="room_play"),
    path("invite/", room.invite, name="room_invite"),
    path("chat/", room.chat_page, name="room_chat"),
    path("matches/", room.matches, name="room_matches"),
    path("matches/<slug:match_id>/nudge/", room.nudge, name="nudge"),
    path("back/", handover.place_back, name="place_back"),
    path("people/", manage.people_page, name="room_people"),
    path("people/<int:pk>/", manage.person_page, name="resident"),
    path("settings/", manage.settings, name="room_settings"),
    path("scores/", scores.scores, name="room_scores"),
    path("championships/new/", new_championship, name="new_championship"),
    path("championships/<int:pk>/", championship_page, name="championship"),
]

urlpatterns = [
    path("rooms/new/", join.new_room, name="new_room"),
    path("rooms/<slug:token>/", include(room_patterns)),
    path("matches/<slug:match_id>/seat/", handover.seat_or_place, name="seat"),
]

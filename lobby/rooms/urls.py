from django.urls import include, path

from .championships.views import championship_page, new_championship
from .evenings import views as evenings
from .views import handover, join, manage, play, room, scores, screens

room_patterns = [
    path("", room.room_page, name="room"),
    path("play/", play.play, name="room_play"),
    path("invite/", room.invite, name="room_invite"),
    path("add/", room.add_person, name="room_add"),
    path("evenings/", evenings.evenings_page, name="room_evenings"),
    path("evenings/<int:pk>/", evenings.act_on_evening, name="evening"),
    path("evenings/<int:pk>/evening.ics", evenings.calendar_file, name="evening_calendar"),
    path("screen/", screens.room_screen, name="room_screen"),
    path("televisions/", screens.televisions_page, name="room_televisions"),
    path("chat/", room.chat_page, name="room_chat"),
    path("matches/", room.matches, name="room_matches"),
    path("matches/<slug:match_id>/nudge/", room.nudge, name="nudge"),
    path("back/", handover.place_back, name="place_back"),
    path("people/", manage.people_page, name="room_people"),
    path("people/<int:pk>/", manage.person_page, name="resident"),
    path("settings/", manage.settings, name="room_settings"),
    path("scores/", scores.scores, name="room_scores"),
    path("scores/picture.svg", scores.scores_picture, name="scores_picture"),
    path("scores/evening.svg", scores.evening_picture, name="evening_picture"),
    path("championships/<int:pk>/picture.svg", scores.podium_picture, name="podium_picture"),
    path("championships/new/", new_championship, name="new_championship"),
    path("championships/<int:pk>/", championship_page, name="championship"),
]

urlpatterns = [
    path("tv/", screens.television_page, name="television"),
    path("rooms/new/", join.new_room, name="new_room"),
    path("rooms/<slug:token>/", include(room_patterns)),
    path("matches/<slug:match_id>/seat/", handover.seat_or_place, name="seat"),
]

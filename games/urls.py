from django.urls import path

from .views import chat, match, players, rules

urlpatterns = [
    path("matches/<slug:match_id>/", match.match_page, name="match"),
    path("matches/<slug:match_id>/record.json", match.record, name="record"),
    path("players/<str:name>/", players.player_page, name="player"),
    path("matches/<slug:match_id>/chat/", chat.talk, name="chat"),
    path("players/<str:name>/report/", chat.report, name="report"),
    path("rules/<slug:game>/", rules.rules_page, name="rules"),
]

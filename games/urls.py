from django.urls import path

from .views import match, players, rules

urlpatterns = [
    path("matches/<slug:match_id>/", match.match_page, name="match"),
    path("matches/<slug:match_id>/record.json", match.record, name="record"),
    path("players/<str:name>/", players.player_page, name="player"),
    path("rules/<slug:game>/", rules.rules_page, name="rules"),
]

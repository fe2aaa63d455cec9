from django.urls import include, path

from .access import watchers_only
from .views import advice, chat, ending, handover, match, mistakes, players, records, replay, rules, screen

match_patterns = [
    path("", watchers_only(match.match_page), name="match"),
    path("record.json", watchers_only(match.record), name="record"),
    path("screen/", watchers_only(screen.screen_page), name="match_screen"),
    path("rules/", watchers_only(rules.match_rules), name="match_rules"),
    path("share/", watchers_only(match.share), name="share_match"),
    path("chat/", watchers_only(chat.chat_page), name="chat"),
    path("notices/", watchers_only(handover.notices), name="match_notices"),
    path("hint/", watchers_only(advice.hint), name="hint"),
    path("odds/", watchers_only(advice.odds), name="odds"),
    path("report/", watchers_only(replay.review_view), name="match_review"),
    path("mistakes/<int:index>/", watchers_only(mistakes.mistake), name="mistake"),
    path("dice/", watchers_only(replay.dice), name="match_dice"),
    path("highlights/", watchers_only(ending.highlights), name="match_highlights"),
    path("picture.svg", watchers_only(ending.picture), name="match_picture"),
    path("try/", watchers_only(replay.start_practice), name="try_from"),
]

urlpatterns = [
    path("matches/<slug:match_id>/", include(match_patterns)),
    path("players/<str:name>/", players.player_page, name="player"),
    path("players/<str:name>/report/", chat.report, name="report"),
    path("records/new/", records.new_upload, name="new_upload"),
    path("records/mine.jsonl", records.all_records, name="all_records"),
    path("records/<slug:upload_id>/", records.upload_page, name="upload"),
    path("records/<slug:upload_id>/report/", replay.review_view),
    path("records/<slug:upload_id>/mistakes/<int:index>/", mistakes.mistake),
    path("records/<slug:upload_id>/dice/", replay.dice),
    path("leaderboard/", players.leaderboard, name="leaderboard"),
    path("rules/<slug:game>/", rules.rules_page, name="rules"),
]

"""A match on a big screen: the board, the names, the throw and whose turn it is. It has no controls and no chat."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.http import wants_json
from games.boards import board_for
from games.drawing import draw
from games.models import Match
from games.realtime.frames import MOST_ANIMATED, parts_of, recent_beats, view_of
from games.snapshots import update_of

from .match import poll


@never_cache
@require_safe
def screen_page(request: HttpRequest, match_id: str) -> HttpResponse:
    return show(request, get_object_or_404(Match, pk=match_id))


def show(request: HttpRequest, match: Match, **more: Any) -> HttpResponse:
    """Returns the page, or a frame for its script. The caller checks that the visitor may watch."""
    if wants_json(request):
        return poll(request, match, None)
    update, board = update_of(match, match.stamp - 2 * MOST_ANIMATED), board_for(match.rules)
    view = view_of(update, ())
    parts = {"tray": draw(board.template("tray"), board.at_rest()), **parts_of(update, ())}
    context = {
        "match": match,
        "board": board,
        "view": view,
        "drawing": board.drawing(view.bottom, len(view.names)),
        "parts": parts | ({"controls": ""} if match.finished else {}),
        "recent": recent_beats(update, view),
        "deadline": update.match.deadline,
    }
    return render(request, "games/screen.html", context | more)

"""Views for a finished match: its highlights, and a picture to share."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.drawing import font_size_to_fit, render_tightly
from games.history.highlights import highlights_of
from games.history.playback import Playback
from games.realtime.frames import view_of

from .throttle import throttled

COLOURS = ("#f7b500", "#35b1f0", "#4fc463", "#f56fb4")
"""The seats' colours, copied from base.css because a picture cannot load it."""
BOARD, LONGEST_LINE = 520, 720


def _finished(match_id: str) -> Playback:
    playback = Playback.find(match_id)
    if playback.is_being_played:
        raise Http404
    return playback


@require_safe
@throttled
def highlights(request: HttpRequest, match_id: str) -> HttpResponse:
    return render(request, "games/highlights.html", {"highlights": highlights_of(_finished(match_id))})


@require_safe
@throttled
def picture(request: HttpRequest, match_id: str) -> HttpResponse:
    playback = _finished(match_id)
    board, view = playback.board, view_of(playback.whole, ())
    scale = BOARD / board.size[1]
    lines = [(board.prompt_for(view).headline, 64), (board.heading(view.names), 28)]
    lines += [(each, 28) for each in highlights_of(playback)]
    context = {
        "game": board.rules.name,
        "mini": render_tightly(board.template("mini"), board.drawing(0, len(view.names))),
        "left": round((800 - board.size[0] * scale) / 2),
        "scale": round(scale, 3),
        "spots": [(seat, COLOURS[seat], x, y) for seat, x, y in board.piece_centres(view)],
        "lines": [
            (text, font_size_to_fit(text, LONGEST_LINE, size), y)
            for (text, size), y in zip(lines, (100, 150, 750, 792), strict=False)
        ],
    }
    response = HttpResponse(render_tightly("games/picture.svg", context), "image/svg+xml; charset=utf-8")
    response["Content-Disposition"] = f'inline; filename="{board.rules.name}.svg"'
    return response

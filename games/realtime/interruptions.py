"""What a match page shows of a pause and of an undo."""

from datetime import UTC, datetime
from typing import Any

from django.utils.html import escape, format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from accounts.i18n.formats import date_and_time
from games.boards import Board, View
from games.boards.values import Beat, Prompt
from games.pause_state import PAUSED
from games.snapshots import Snapshot


def pause_prompt(match: Snapshot) -> Prompt:
    """static/js/match/clock.js keeps the two times in it up to date."""
    assert match.pause
    assert match.pause_ends
    if match.pause.state != PAUSED:
        countdown = format_html('<i data-countdown="{}" aria-hidden="true"></i>', str(match.pause_ends))
        return Prompt("waiting", _("Get ready. The match goes on in a moment."), countdown)
    until = date_and_time(datetime.fromtimestamp(match.pause_ends, UTC))
    when = format_html('<span data-until="{}">{}</span>', str(match.pause_ends), until)
    detail = SafeString(escape(_("It goes on by itself at %(when)s.")) % {"when": when})
    return Prompt("waiting", _("%(name)s paused the match.") % {"name": match.names[match.pause.seat]}, detail)


def undo_in_words(view: View) -> str:
    return _("%(name)s took back a move.") % {"name": view.names[view.position.turn]}


def undo_beats(board: Board[Any], view: View, undone: str) -> list[Beat]:
    """Returns the animation of the move, backwards."""
    beats = [beat for beat in board.beats(view, board.rules.apply(view.position, undone)[1]) if beat.path]
    back = [
        beat._replace(
            kind="fly" if beat.kind in ("kill", "fly") else "rewind", path=beat.path[::-1], caption="", speech=""
        )
        for beat in reversed(beats)
    ]
    said = undo_in_words(view)
    return [Beat("undo", view.position.turn, [], said, said), *back]

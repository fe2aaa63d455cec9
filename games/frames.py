"""The live parts of a match page. The page, the answer to a POST and the push are all made here.

A part depends only on the match, the viewpoint and the language, so viewers can share it.
"""

import json
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from django.template import Context, Engine
from django.utils.html import escape
from django.utils.safestring import SafeString
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from .boards import Board, View, board_for
from .snapshots import Entry, Snapshot, Update

MOST_ANIMATED = 12
"""A viewer who is further behind than this many actions is shown the result at once."""


class Standing(NamedTuple):
    name: str
    standing: str
    in_turn: bool
    is_viewer: bool
    has_won: bool
    is_guest: bool
    is_bot: bool


class Leaving(NamedTuple):
    can_resign: bool
    can_call_off: bool
    name: str


def view_of(update: Update, seats: tuple[int, ...]) -> View:
    return View(update.match.position, tuple(player.name for player in update.match.players), seats)


def draw(template: str, values: Any) -> SafeString:
    return _draw(template, values, get_language())


@lru_cache(maxsize=4096)
def _draw(template: str, values: Any, language: str) -> SafeString:
    return render_tightly(template, {"it": values})


def render_tightly(template: str, values: dict[str, Any]) -> SafeString:
    """Without the template's indentation, and with numbers as SVG needs them in every language."""
    html = Engine.get_default().get_template(template).render(Context(values, use_l10n=False))
    return SafeString(" ".join(html.split()).replace("> <", "><"))


def _board_parts(update: Update, view: View) -> dict[str, SafeString]:
    board = board_for(update.match.rules)
    parts = {
        "players": draw("games/parts/players.html", _standings(board, view, update.match)),
        "pieces": draw(board.template("pieces"), board.pieces(view)),
        "words": draw("games/parts/words.html", board.in_words(view)),
    }
    for entry in reversed(update.entries):
        if thrown := board.thrown(entry.events, entry.number):
            parts["tray"] = draw(board.template("tray"), thrown)
            break
    return parts


def parts_of(update: Update, seats: tuple[int, ...]) -> dict[str, SafeString]:
    """By the id of the element that each one fills. The dice are left out unless they were thrown."""
    board, view = board_for(update.match.rules), view_of(update, seats)
    if view.position.outcome:
        controls = draw("games/parts/after.html", (update.match.id, bool(seats)))
    else:
        controls = draw(board.template("controls"), board.controls(view))
    return {
        **_board_parts(update, view),
        "prompt": draw("games/parts/prompt.html", board.prompt_for(view)),
        "controls": controls,
        "leaving": draw("games/parts/leaving.html", _leaving(board, view, update.match)),
    }


def replay_parts(update: Update, view: View) -> dict[str, SafeString]:
    """The board at the end of a whole log, with what has just happened in place of the controls."""
    board, watching = board_for(update.match.rules), view._replace(seats=())
    sentence = board.sentence(view, update.entries[-1].events) if update.entries else _("The start")
    ending = board.prompt_for(watching) if view.position.outcome else None
    past = {
        "sentence": sentence,
        "ending": ending,
        "bank": draw(board.template("controls"), board.controls(watching)),
    }
    return {
        "tray": draw(board.template("tray"), None),
        **_board_parts(update, view),
        "past": render_tightly("games/parts/past.html", past),
    }


def _standings(board: Board[Any], view: View, match: Snapshot) -> tuple[Standing, ...]:
    winner = view.position.outcome.winner if view.position.outcome else None
    return tuple(
        Standing(
            player.name,
            board.standing(view, seat),
            seat == view.position.turn,
            view.seats == (seat,),
            seat == winner,
            player.is_guest and not view.is_shared,
            bool(player.bot),
        )
        for seat, player in enumerate(match.players)
    )


def acting_seat(board: Board[Any], view: View) -> int | None:
    """The seat that the form speaks for: the one in turn if it is the viewer's, or their first still in."""
    if view.position.outcome:
        return None
    seats = [seat for seat in view.seats if not board.rules.has_left(view.position, seat)]
    return view.position.turn if view.is_in_turn else next(iter(seats), None)


def _leaving(board: Board[Any], view: View, match: Snapshot) -> Leaving:
    seat = acting_seat(board, view)
    return Leaving(
        seat is not None,
        match.can_be_called_off,
        view.names[seat] if seat is not None and view.is_shared else "",
    )


def log_lines(board: Board[Any], view: View, entries: Sequence[Entry]) -> SafeString:
    """Newest first. A match has a thousand of these, which is too many for a template."""
    return SafeString(
        "".join(
            f'<li value="{entry.number + 1}" class="seat-{entry.seat}">'
            f'<a href="?at={entry.number + 1}" tabindex="-1">'
            f"{escape(board.sentence(view, entry.events, entry.source))}</a></li>"
            for entry in reversed(entries)
        )
    )


def frame_of(update: Update, seats: tuple[int, ...]) -> dict[str, Any]:
    match = update.match
    board, view = board_for(match.rules), view_of(update, seats)
    animated = update.entries if len(update.entries) <= MOST_ANIMATED else ()
    return {
        "type": "match",
        "revision": match.revision,
        "version": match.version,
        "since": update.since,
        "seat": acting_seat(board, view),
        "deadline": match.deadline,
        "unsalted": [seat for seat in seats if not match.players[seat].has_thrown],
        "parts": parts_of(update, seats),
        "log": log_lines(board, view, update.entries),
        "beats": [beat for entry in animated for beat in board.beats(view, entry.events)],
    }


def encode(frame: dict[str, Any]) -> str:
    return json.dumps(frame, separators=(",", ":"), ensure_ascii=False)

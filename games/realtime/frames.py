"""Renders the parts of a match page that change. Page loads, responses to a POST and socket frames all use these.

A part depends only on the match, the viewer's seats and the language, so viewers can share it.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from html import escape
from typing import Any, NamedTuple

from django.utils import translation
from django.utils.safestring import SafeString
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from games.boards import Board, View, board_for
from games.boards.values import Beat, Prompt
from games.drawing import draw, draw_pieces, render_tightly
from games.pause_state import PAUSED
from games.rules import in_pairs
from games.rules.cowrie.layout import quarters_between
from games.snapshots import Entry, Snapshot, Update
from live.visitors import supported_language

from .interruptions import pause_prompt, undo_beats, undo_in_words

Frame = dict[str, Any]
MOST_ANIMATED = 12
"""A viewer who is further behind than this many actions is shown the result at once."""
CACHE_SIZE = 4
"""The size of the caches below. They keep a result just long enough to serve all the seats of one match."""
NAME_PLACEHOLDER = "\0"
"""A placeholder for a player's name or a headline, so that one cached rendering serves every player."""


class Standing(NamedTuple):
    """The values for games/parts/player.html."""

    seat: int
    standing: str
    is_marked: bool
    is_viewer: bool
    is_guest: bool
    is_bot: bool
    name: str = NAME_PLACEHOLDER
    has_stand_in: bool = False
    pair: int | None = None
    is_partner: bool = False
    edge: int = 0
    """Where the viewer sees them: 0 is the bottom, 1 the right, 2 the top and 3 the left."""


class Leaving(NamedTuple):
    """The values for games/parts/leaving.html."""

    can_resign: bool
    can_call_off: bool
    name: str
    can_step_away: bool = False
    can_come_back: bool = False
    can_pause: bool = False


class After(NamedTuple):
    """The values for games/parts/after.html."""

    match_id: str
    can_rematch: bool


def view_of(update: Update, seats: tuple[int, ...]) -> View:
    """Returns the View from these seats. It offers no moves in a pause, or in a turn that a stand-in is playing."""
    position, players = update.match.position, update.match.players
    is_stood_in = position.turn in seats and players[position.turn].has_stand_in
    return View(position, update.match.names, seats, is_past=is_stood_in or update.match.is_paused)


def as_then(view: View, entry: Entry) -> View:
    """Returns the view with the names and the position that it had just after a log entry."""
    return view._replace(names=entry.names or view.names, position=entry.position or view.position)


def _board_parts(board: Board[Any], view: View, update: Update) -> dict[str, SafeString]:
    pieces, words, standings = _position(board, board.shared_view(view), get_language())
    parts = {
        "players": SafeString("".join(_players(view, update.match, standings))),
        "pieces": pieces,
        "words": words,
    }
    for entry in reversed(update.entries):
        if thrown := board.thrown(entry.events, entry.number):
            parts["tray"] = draw(board.template("tray"), thrown)
            break
    return parts


@lru_cache(maxsize=CACHE_SIZE)
def _position(board: Board[Any], view: View, language: str) -> tuple[SafeString, SafeString, list[str]]:
    words = SafeString("".join(f"<p>{escape(line)}</p>" for line in board.in_words(view)))
    return draw_pieces(board, view), words, [board.status(view, seat) for seat in range(len(view.names))]


@lru_cache(maxsize=CACHE_SIZE)
def _log_and_beats(board: Board[Any], view: View, entries: tuple[Entry, ...], language: str) -> dict[str, Any]:
    animated = entries if len(entries) <= MOST_ANIMATED else ()
    beats = [beat for entry in animated for beat in board.beats(as_then(view, entry), entry.events)]
    return {"log": log_lines(board, view, entries), "beats": beats}


def language_of_turn(match: Snapshot, seats: tuple[int, ...]) -> str:
    """Returns the language of the person in turn, if several people play on this phone and it is one of them."""
    if match.is_paused or match.position.turn not in seats or len({match.players[seat].user_id for seat in seats}) == 1:
        return ""
    player = match.players[match.position.turn]
    return "" if player.has_stand_in else str(supported_language(player.language) or get_language())


def parts_of(update: Update, seats: tuple[int, ...]) -> dict[str, SafeString]:
    """Returns HTML by the id of the element that it fills. The tray is included only if the update has a throw."""
    return _parts(board_for(update.match.rules), view_of(update, seats), update)


def _parts(board: Board[Any], view: View, update: Update) -> dict[str, SafeString]:
    leaving, language = _leaving(board, view, update.match), language_of_turn(update.match, view.seats)
    if update.match.is_paused:
        may_resume = leaving.can_resign and update.match.pause and update.match.pause.state == PAUSED
        controls = draw("games/parts/paused.html", None) if may_resume else SafeString()
        turn = {"prompt": _draw_prompt(pause_prompt(update.match)), "controls": controls}
    elif leaving.can_come_back and not view.is_shared:
        prompt = Prompt("waiting", _("The computer is playing for you."), "")
        turn = {"prompt": _draw_prompt(prompt), "controls": draw("games/parts/standing_in.html", None)}
        leaving = leaving._replace(can_come_back=False)
    elif language:
        with translation.override(language):
            headline = _("%(name)s, it is your turn.") % {"name": view.names[view.position.turn]}
            turn = _turn_parts(board, view, update.match, state="mine take-phone", headline=headline)
    else:
        turn = _turn_parts(board, view, update.match)
    if board.has_choices:
        turn["undo"] = draw("games/parts/undo.html", None) if update.match.undo_seat in view.seats else SafeString()
    return {**_board_parts(board, view, update), **turn, "leaving": draw("games/parts/leaving.html", leaving)}


def _turn_parts(board: Board[Any], view: View, match: Snapshot, **of_prompt: Any) -> dict[str, SafeString]:
    if view.position.outcome:
        controls = draw("games/parts/after.html", After(match.id, bool(view.seats) and not match.bars_stand_ins))
    else:
        controls = draw(board.template("controls"), board.controls(view))
    prompt = board.prompt_for(view)._replace(warning=_warning(view, match), **of_prompt)
    if match.undone and not view.is_in_turn:
        prompt = prompt._replace(detail=undo_in_words(view))
    return {"prompt": _draw_prompt(prompt), "controls": controls}


def _draw_prompt(prompt: Prompt) -> SafeString:
    html = draw("games/parts/prompt.html", prompt._replace(headline=NAME_PLACEHOLDER))
    return SafeString(html.replace(NAME_PLACEHOLDER, escape(prompt.headline), 1))


def _warning(view: View, match: Snapshot) -> str:
    seats = [seat for seat in view.seats if not (view.position.outcome or match.rules.has_left(view.position, seat))]
    seat = next((seat for seat in seats if match.players[seat].is_on_last_chance), None)
    if seat is None:
        return ""
    if len(match.players) > 2 and match.may_step_away(seat):
        return _("If your time runs out, the computer plays for you.")
    return _("If your time runs out, you lose.")


def recent_beats(update: Update, view: View) -> list[Beat]:
    """Returns the beats of the last turns, from which a newly opened page draws its trails."""
    board, entries = board_for(update.match.rules), update.entries[-2 * MOST_ANIMATED :]
    beats = (beat for entry in entries for beat in board.beats(as_then(view, entry), entry.events))
    return [beat._replace(caption="", speech="") for beat in beats]


def replay_parts(update: Update, view: View) -> dict[str, SafeString]:
    """Returns the parts for one step of a replay. A description of the last action replaces the controls."""
    board, watching = board_for(update.match.rules), view._replace(seats=())
    last = update.entries[-1] if update.entries else None
    sentence = board.sentence(as_then(view, last), last.events, last.source) if last else _("This is the start.")
    ending = board.prompt_for(watching) if view.position.outcome else None
    past = {
        "sentence": sentence,
        "ending": ending,
        "bank": draw(board.template("controls"), board.controls(watching)),
    }
    return {
        "tray": draw(board.template("tray"), board.at_rest()),
        **_board_parts(board, view, update),
        "past": render_tightly("games/parts/past.html", past),
    }


def _players(view: View, match: Snapshot, standings: Sequence[str]) -> Iterator[str]:
    rules = match.rules
    marked = rules.winners(view.position) if view.position.outcome else (view.position.turn,)
    for seat, player in enumerate(match.players):
        is_guest = player.is_guest and not view.is_shared
        standing = Standing(
            seat,
            standings[seat],
            seat in marked,
            view.seats == (seat,),
            is_guest,
            bool(player.bot),
            has_stand_in=player.has_stand_in and not (view.position.outcome or rules.has_left(view.position, seat)),
            pair=rules.side_of(seat) if in_pairs(rules) else None,
            is_partner=in_pairs(rules) and view.seats == ((seat + 2) % 4,),
            edge=quarters_between(len(match.players), view.bottom, seat),
        )
        yield draw("games/parts/player.html", standing).replace(NAME_PLACEHOLDER, escape(view.names[seat]))


def acting_seat(board: Board[Any], view: View) -> int | None:
    """Returns the seat that the viewer's form acts for: their seat in turn, else their first still playing, or None."""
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
        seat is not None and not match.players[seat].has_stand_in and match.may_step_away(seat),
        seat is not None and any(match.players[own].has_stand_in for own in view.seats),
        seat is not None and match.players[seat].has_pauses_left and not match.pause,
    )


def log_lines(board: Board[Any], view: View, entries: Sequence[Entry]) -> SafeString:
    """Returns <li> elements, newest first. A match may have a thousand, which would be too slow in a template."""
    return SafeString(
        "".join(
            f'<li value="{entry.number + 1}" class="seat-{entry.seat}">'
            f'<a href="?at={entry.number + 1}" tabindex="-1">'
            f"{escape(board.sentence(as_then(view, entry), entry.events, entry.source))}</a></li>"
            for entry in reversed(entries)
        )
    )


def needs_a_search(update: Update, seats: tuple[int, ...]) -> bool:
    """Returns whether the frame offers choices that may need a slow search, to see whether they lose the turn."""
    match = update.match
    return match.position.turn in seats and board_for(match.rules).may_search_long(match.position)


def _speech(board: Board[Any], view: View, entries: Sequence[Entry]) -> dict[str, str]:
    """Returns what is read aloud `after` the beats, and the `headline` for a viewer who did not follow them."""
    events = tuple(event for entry in entries[-MOST_ANIMATED:] for event in entry.events)
    return {"after": board.speech_after(view, events), "headline": board.headline(view)}


def frame_of(update: Update, seats: tuple[int, ...]) -> Frame:
    match = update.match
    board, view = board_for(match.rules), view_of(update, seats)
    return {
        "type": "match",
        "revision": match.revision,
        "version": match.version,
        "stamp": match.stamp,
        "since": update.since,
        "seat": acting_seat(board, view),
        "deadline": match.deadline,
        "unsalted": [seat for seat in seats if not match.players[seat].is_salted],
        **({"commitment": match.later_commitment} if match.later_commitment else {}),
        **({"language": language} if (language := language_of_turn(match, seats)) else {}),
        **({"stopped": match.pause.seconds_left} if match.pause and match.is_paused else {}),
        **({"can_be_undone": True} if match.undo_seat is not None else {}),
        **({"undo": undo_beats(board, view, match.undone)} if match.undone else {}),
        "parts": _parts(board, view, update),
        "speech": _speech(board, view, update.entries),
        **_log_and_beats(board, board.shared_view(view), update.entries, get_language()),
    }

"""Boards and matches in templates."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from accounts.i18n.formats import listed
from games import chat
from games.boards import Board, View, board_for, standard_boards
from games.boards.base import RANKS, REASONS
from games.boards.values import Diagram
from games.drawing import draw, draw_pieces, render_tightly
from games.models import Match, Rating, Result, Seat, Terms
from games.rules import Reason, rules_for

register = template.Library()
register.simple_tag(standard_boards)
register.simple_tag(draw)


@register.filter
def board_of(game: Terms | Rating | str) -> Board[Any]:
    return board_for(rules_for(game) if isinstance(game, str) else game.rules)


@register.simple_tag
def rules_name(terms: Terms) -> str:
    return str(board_for(terms.rules).preset(terms.rules_name))


@register.filter
def rank_in_words(seat: Seat) -> str:
    """For a loser of a finished match in which the players played on. It is empty for anyone else."""
    view = View(seat.match.rules.load(seat.match.position), ("",) * len(seat.match.seats.all()))
    ranks = board_for(seat.match.rules).ranks(view) if seat.result == Result.LOST else {}
    return str(RANKS[ranks[seat.number]]) if ranks else ""


@register.filter
def reason_in_words(reason: str) -> str:
    return str(REASONS[Reason(reason)])


@register.filter
def opponents(seat: Seat) -> str:
    return listed(other.label for other in seat.match.seats.all() if other.number != seat.number)


@register.filter
def labels(match: Match) -> list[str]:
    return [seat.label for seat in match.seats.all()]


@register.simple_tag
def title(board: Board[Any], players: Iterable[Any]) -> str:
    """The title of a match. Each player is a name, or an object with a `name`."""
    return board.heading([getattr(player, "name", player) for player in players])


@register.filter
def name_at(seat: Seat, number: int) -> str:
    return next(other.label for other in seat.match.seats.all() if other.number == number)


@register.simple_tag
def board_drawing(board: Board[Any], bottom: int = 0, players: int = 2) -> SafeString:
    return _board_drawing(board, "board", bottom, players, get_language())


@lru_cache(maxsize=256)
def _board_drawing(board: Board[Any], part: str, bottom: int, players: int, language: str) -> SafeString:
    return render_tightly(board.template(part), board.drawing(bottom, players))


@register.inclusion_tag("boards/diagram.html")
def diagram(board: Board[Any], shown: Diagram | None = None) -> dict[str, Any]:
    shown = shown or board.diagrams()["cover"]
    view: View = shown.view
    spots = board.drawing(view.bottom, len(view.names))["spots"]
    return {
        "board": board,
        "bottom": view.bottom,
        "players": len(view.names),
        "caption": shown.caption,
        "pieces": draw_pieces(board, view),
        "paths": [[spots[spot] for spot in path] for path in (shown.path, *shown.more_paths) if path],
    }


@register.simple_tag
def thumbnail(seat: Seat) -> SafeString:
    """A small picture of a match's board. The page must have each game's mini.html."""
    board, match = board_for(seat.match.rules), seat.match
    view = View(match.rules.load(match.position), ("",) * len(match.seats.all()), (seat.number,), is_past=True)
    pieces = format_html_join(
        "", '<use href="#pawn-{}" transform="translate({} {})scale(2)"/>', board.piece_centres(view)
    )
    picture = '<svg class="mini" viewBox="0 0 {} {}" aria-hidden="true"><use href="#mini-{}" y="{}"/>{}</svg>'
    # The standard board may have homes where this one has none, or the reverse.
    shift = (board.size[1] - board_of(match.game).size[1]) // 2
    return format_html(picture, *board.size, match.game, shift, pieces)


@register.simple_tag
def mini_boards() -> SafeString:
    return SafeString("".join(_board_drawing(board, "mini", 0, 2, "") for board in standard_boards().values()))


@register.filter
def as_reaction(text: str) -> chat.Reaction | None:
    return chat.reactions().get(text)

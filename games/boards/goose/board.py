"""Goose on the page."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.boards.base import Board
from games.boards.values import Beat, Diagram, Example, Highlight, Section, View
from games.rules import Event, Events
from games.rules.goose import Goose, GoosePosition
from games.rules.goose.board import BRIDGE, DEATH, FINISH, HOTEL, MAZE, PRISON, START, WELL

from . import exact_rules, spiral, words
from .house_rules import HOUSE_RULES

LANDMARKS = {
    START: "start",
    BRIDGE: "bridge",
    HOTEL: "hotel",
    WELL: "well",
    MAZE: "maze",
    PRISON: "prison",
    DEATH: "death",
    FINISH: "finish",
}
# Where pieces stand on a square that this many share.
OFFSETS = {
    1: [(0, 0)],
    2: [(-26, -22), (26, 22)],
    3: [(-33, -27), (33, -27), (0, 31)],
    4: [(-33, -33), (33, -33), (-33, 33), (33, 33)],
}
ON_FOOT = ("walked", "hopped", "bounced")


class Square(NamedTuple):
    number: int
    kind: str
    outline: str
    x: int
    y: int


class Piece(NamedTuple):
    seat: int
    square: int
    x: int
    y: int
    is_crowded: bool
    is_held: bool
    waits: int


class Controls(NamedTuple):
    """The values for boards/goose/controls.html."""

    is_playing: bool
    is_in_turn: bool


class Roll(NamedTuple):
    """The values for boards/goose/tray.html."""

    seat: int
    first: int
    second: int


class GooseBoard(Board[Goose]):
    title = gettext_lazy("Goose")
    blurb = gettext_lazy("A race for two to four players. It is all luck, so anyone can win.")
    size = (spiral.SIZE, spiral.SIZE)
    house_rules = HOUSE_RULES
    presets = words.PRESETS
    offers = words.OFFERS
    other_names = (
        ("Ganzenbord", gettext_lazy("Dutch")),
        ("Jeu de l’oie", gettext_lazy("French")),
        ("Gänsespiel", gettext_lazy("German")),
        ("Gioco dell’oca", gettext_lazy("Italian")),
        ("Juego de la oca", gettext_lazy("Spanish")),
    )

    @cached_property
    def squares(self) -> list[Square]:
        return [
            Square(
                number,
                "goose" if self.rules.is_goose(number) else LANDMARKS.get(number, ""),
                spiral.outline(number),
                x,
                y,
            )
            for number, (x, y) in enumerate(spiral.CENTRES)
        ]

    def drawing(self, bottom: int, players: int = 2) -> dict[str, Any]:
        return {
            "squares": self.squares,
            "wall": spiral.WALL,
            "rim": spiral.RIM,
            "spots": dict(enumerate(spiral.CENTRES)),
        }

    def pieces(self, view: View) -> tuple[Piece, ...]:
        position: GoosePosition = view.position
        pieces = []
        for seat, square in enumerate(position.squares):
            if square is not None:
                sharing = position.squares.count(square)
                (x, y), (dx, dy) = (
                    spiral.CENTRES[square],
                    OFFSETS[sharing][position.squares[:seat].count(square)],
                )
                pieces.append(
                    Piece(seat, square, x + dx, y + dy, sharing > 1, position.held[seat], position.waits[seat])
                )
        return tuple(pieces)

    def piece_centres(self, view: View) -> list[tuple[int, int, int]]:
        return [(piece.seat, piece.x, piece.y) for piece in self.pieces(view)]

    def controls(self, view: View) -> Controls:
        return Controls(any(not self.rules.has_left(view.position, seat) for seat in view.seats), view.is_in_turn)

    def thrown(self, events: Events, number: int) -> Roll | None:
        return Roll(events[0].seat, *events[0].numbers) if events[0].kind == "rolled" else None

    def standing(self, view: View, seat: int) -> str:
        return words.standing(view, seat)

    def in_words(self, view: View) -> tuple[str, ...]:
        return tuple(words.in_words(view, seat) for seat in range(len(view.names)))

    def instruction(self, view: View) -> str:
        return words.instruction(view, self.rules)

    def ending(self, view: View) -> str:
        return words.ending(view, self.rules)

    def clause(self, view: View, event: Event) -> str:
        return words.clause(view, event)

    def turning_point(self, view: View, seat: int, events: Events) -> str:
        legs = [event for event in events if event.seat == seat and event.origin != event.to]
        if not legs:
            return ""
        values = {"name": view.names[seat], "origin": legs[0].origin, "to": legs[-1].to}
        return _("The most important moment was the roll that took %(name)s from %(origin)d to %(to)d.") % values

    def awaited(self, view: View) -> str:
        return _("Waiting for a roll.")

    def highlights(self, view: View, turns: Sequence[Events]) -> list[Highlight]:
        return words.highlights(view, turns)

    def shared_view(self, view: View) -> View:
        return View(view.position, view.names)

    def tips(self) -> dict[str, str]:
        return words.tips(self.rules)

    def beats(self, view: View, events: Events) -> Iterator[Beat]:
        for event in events:
            kind, seat, origin, to, _numbers = event
            caption, speech = str(words.CAPTIONS.get(kind, "")), words.speech(view, event)
            if kind == "rolled":
                yield Beat("dice", seat, speech=speech)
            elif kind == "finished":
                yield self.finish_beat(view, event)
            elif kind in ON_FOOT:
                stride = 1 if to > origin else -1
                yield Beat("walk", seat, list(range(origin, to + stride, stride)), caption, speech)
            elif caption and origin != to:
                yield Beat("fly", seat, [origin, to], caption, speech)
            elif caption:
                yield Beat("pulse", seat, [], caption, speech)

    def example(self, option: str) -> Example:
        return exact_rules.example(self, option)

    def sections(self, players: int | None) -> list[Section]:
        return exact_rules.sections(self, players)

    def diagrams(self) -> dict[str, Diagram]:
        def view(*squares: int, held: bool = False) -> View:
            count = len(squares)
            return View(GoosePosition(squares, (0,) * count, (held,) * count, 0), ("",) * count)

        def path(square: int, dice: tuple[int, int]) -> list[int]:
            beats = self.beats(view(square), tuple(self.rules.journey(0, square, dice)))
            return [spot for beat in beats for spot in beat.path]

        return {
            "cover": Diagram(view(12, 26, 38), _("Three pieces on their way to 63.")),
            "hop": Diagram(
                view(10),
                _("From 10, a roll of 4 meets the geese on 14 and 18, and ends on 22."),
                path(10, (1, 3)),
            ),
            "bounce": Diagram(view(57), _("From 57, a roll of 9 goes up to 63 and back to 60."), path(57, (4, 5))),
            "deadlock": Diagram(view(WELL, PRISON, held=True), _("Both pieces are stuck, so the match is a draw.")),
        }

"""The Game of Goose behind the Rules protocol."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar

from .. import places
from ..actions import words_of
from ..errors import IllegalAction
from ..protocol import Events, Options, OptionValue, dump_fields, load_outcome
from .board import START, GoosePosition
from .start import read_start
from .turn import HouseRules, Turn

ROLLS = tuple(f"roll {first} {second}" for first in range(1, 7) for second in range(1, 7))


@dataclass(frozen=True)
class Goose(HouseRules):
    name: ClassVar[str] = "goose"
    family: ClassVar[str] = "goose"
    edition: ClassVar[int] = 1
    seats: ClassVar[range] = range(2, 5)
    chance: ClassVar[str] = "roll"
    has_choices: ClassVar[bool] = False
    house_rules: ClassVar[Mapping[str, tuple[OptionValue, ...]]] = {
        "last_goose": (56, 59),
        "maze_to": (39, 37, 30),
        "death_to": (1, 0),
        "hotel_turns": (1, 2, 3),
        "occupied": ("share", "return", "swap"),
        "deadlock": ("draw", "release"),
        "traps": ("hold", "miss"),
        "finish": ("exact", "reach"),
        "places": places.VALUES,
    }
    presets: ClassVar[Mapping[str, Options]] = {
        "standard": {},
        "no_waits": {"traps": "miss"},
        "no_draws": {"deadlock": "release"},
        "old_board": {
            "last_goose": 59,
            "maze_to": 30,
            "death_to": 0,
            "hotel_turns": 2,
            "occupied": "swap",
            "deadlock": "release",
        },
    }

    @property
    def table_sizes(self) -> range:
        return self.seats

    def side_of(self, seat: int) -> int:
        return seat

    def winners(self, position: GoosePosition) -> tuple[int, ...]:
        winner = position.outcome and position.outcome.winner
        return position.finished[:1] if winner is None else (winner,)

    def ranks(self, position: GoosePosition) -> Mapping[int, int]:
        return places.ranks_of(position.finished, [each is not None for each in position.squares], position.outcome)

    def initial(self, players: int, first: int) -> GoosePosition:
        return GoosePosition((START,) * players, (0,) * players, (False,) * players, first)

    def from_start(self, players: int, start: Mapping[str, Any]) -> GoosePosition:
        return read_start(self, players, start)

    def legal(self, position: GoosePosition) -> tuple[str, ...]:
        return () if position.outcome else ("roll",)

    @property
    def draws(self) -> tuple[str, ...]:
        return ROLLS

    def draw(self, entropy: int) -> str:
        return ROLLS[entropy % len(ROLLS)]

    def apply(self, position: GoosePosition, action: str) -> tuple[GoosePosition, Events]:
        turn = Turn(self, position)
        match words_of(action):
            case ("roll", int(first), int(second)):
                turn.roll(first, second)
            case ("resign" | "timeout" as how, int(seat)):
                turn.leave(seat, str(how))
            case ("abort",):
                turn.abort()
            case _:
                actions = '"roll A B", "resign SEAT", "timeout SEAT"'
                raise IllegalAction(
                    "%(game)s has only %(actions)s and %(last)s", game="Goose", actions=actions, last='"abort"'
                )
        return turn.result()

    def has_left(self, position: GoosePosition, seat: int) -> bool:
        return position.squares[seat] is None

    def pieces(self, position: GoosePosition) -> dict[str, Any]:
        keys = ("squares", "waits", "held", *(["finished"] if self.places == "all" else []))
        return {key: list(getattr(position, key)) for key in keys}

    def dump(self, position: GoosePosition) -> dict[str, Any]:
        return dump_fields(position, optional=("finished",))

    def load(self, data: Mapping[str, Any]) -> GoosePosition:
        squares, waits, held = (tuple(data[key]) for key in ("squares", "waits", "held"))
        finished = tuple(data.get("finished", ()))
        return GoosePosition(squares, waits, held, data["turn"], load_outcome(data["outcome"]), finished)

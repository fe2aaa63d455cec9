"""Barakatta behind the Rules protocol."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar

from ..actions import words_of
from ..errors import IllegalAction
from ..protocol import Events, Options, OptionValue, load_outcome
from .board import HOME, BarakattaPosition, turn_start
from .start import read_start
from .turn import HouseRules, Turn


@dataclass(frozen=True)
class Barakatta(HouseRules):
    name: ClassVar[str] = "barakatta"
    edition: ClassVar[int] = 1
    seats: ClassVar[range] = range(2, 3)
    chance: ClassVar[str] = "throw"
    house_rules: ClassVar[Mapping[str, tuple[OptionValue, ...]]] = {
        "coins": (6, 4, 3, 2),
        "corners": ("safe", "plain"),
        "gate": ("wait", "lap"),
        "entry": ("up_to", "exact"),
        "unspent": ("reverse", "lose"),
    }
    presets: ClassVar[Mapping[str, Options]] = {
        "standard": {},
        "quick": {"coins": 3, "gate": "lap", "unspent": "lose"},
    }

    def initial(self, players: int, first: int) -> BarakattaPosition:
        return turn_start(((HOME,) * self.coins,) * players, (False,) * players, first)

    def from_start(self, players: int, start: Mapping[str, Any]) -> BarakattaPosition:
        return read_start(self, players, start)

    def legal(self, position: BarakattaPosition) -> tuple[str, ...]:
        if position.turn is None:
            return ()
        choices = ["throw"] if position.throws_owed else []
        for throw in dict.fromkeys(position.throws):
            moves = self.moves(position.coins[position.turn], position.killed[position.turn], throw)
            choices += [f"move {throw} from {origin}" for origin, _ in moves] or [f"forfeit {throw}"]
        return tuple(choices)

    def draw(self, entropy: int) -> str:
        white = (entropy & 0b111111).bit_count()
        return f"throw {white or 12}"

    def apply(self, position: BarakattaPosition, action: str) -> tuple[BarakattaPosition, Events]:
        turn = Turn(self, position)
        match words_of(action):
            case ("throw", int(throw)):
                turn.throw(throw)
            case ("move", int(throw), "from", int(origin)):
                turn.move(throw, origin)
            case ("forfeit", int(throw)):
                turn.forfeit(throw)
            case ("resign" | "timeout" as how, int(seat)):
                turn.leave(seat, str(how))
            case ("abort",):
                turn.abort()
            case _:
                raise IllegalAction(
                    'Barakatta has only "throw N", "move N from S", "forfeit N", '
                    '"resign SEAT", "timeout SEAT" and "abort"'
                )
        return turn.result()

    def has_left(self, position: BarakattaPosition, seat: int) -> bool:
        # With two seats, the first to leave ends the game.
        return False

    def pieces(self, position: BarakattaPosition) -> dict[str, Any]:
        return {
            "coins": [list(own) for own in position.coins],
            "killed": list(position.killed),
            "throws_owed": position.throws_owed,
            "throws": list(position.throws),
        }

    def dump(self, position: BarakattaPosition) -> dict[str, Any]:
        return {field: getattr(position, field) for field in position.__slots__}

    def load(self, data: Mapping[str, Any]) -> BarakattaPosition:
        return BarakattaPosition(
            coins=tuple(map(tuple, data["coins"])),
            killed=tuple(data["killed"]),
            turn=data["turn"],
            throws_owed=data["throws_owed"],
            throws=tuple(data["throws"]),
            coins_before=tuple(map(tuple, data["coins_before"])),
            killed_before=tuple(data["killed_before"]),
            outcome=load_outcome(data["outcome"]),
        )

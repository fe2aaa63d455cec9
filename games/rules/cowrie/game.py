"""What the cowrie games share, behind the Rules protocol. Each game adds its name, layout and house rules."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar

from .. import places
from ..actions import words_of
from ..errors import IllegalAction
from ..protocol import Events, Options, OptionValue, dump_fields, load_outcome
from .board import CowriePosition, turn_start
from .start import read_start
from .turn import HouseRules, Turn


@dataclass(frozen=True)
class Cowrie(HouseRules):
    name: ClassVar[str]
    family: ClassVar[str] = "cowrie"
    edition: ClassVar[int] = 1
    seats: ClassVar[range] = range(2, 5)
    chance: ClassVar[str] = "throw"
    has_choices: ClassVar[bool] = True
    house_rules: ClassVar[Mapping[str, tuple[OptionValue, ...]]]
    presets: ClassVar[Mapping[str, Options]]

    @property
    def table_sizes(self) -> range:
        return range(4, 5) if self.teams == "pairs" else self.seats

    def initial(self, players: int, first: int) -> CowriePosition:
        return turn_start(((self.layout.rest,) * self.coins,) * players, (False,) * players, first)

    def from_start(self, players: int, start: Mapping[str, Any]) -> CowriePosition:
        return read_start(self, players, start)

    def legal(self, position: CowriePosition) -> tuple[str, ...]:
        if position.turn is None:
            return ()
        moves = self.choices(position.coins, position.killed, position.turn, position.throws)
        return (self.chance,) * bool(position.throws_owed) + tuple(move.action for move in moves)

    @cached_property
    def draws(self) -> tuple[str, ...]:
        return tuple(f"throw {throw}" for throw in self.layout.dice.falls)

    def draw(self, entropy: int) -> str:
        return self.draws[entropy % len(self.draws)]

    def apply(self, position: CowriePosition, action: str) -> tuple[CowriePosition, Events]:
        turn = Turn(self, position)
        match words_of(action):
            case ("throw", int(throw)):
                turn.throw(throw)
            case ("move" | "double" as verb, int(throw), "from", int(origin)):
                turn.move(str(verb), throw, origin)
            case ("forfeit", int(throw)):
                turn.forfeit(throw)
            case ("resign" | "timeout" as how, int(seat)):
                turn.leave(seat, str(how))
            case ("abort",):
                turn.abort()
            case _:
                actions = '"throw N", "move N from S", "double N from S", "forfeit N", "resign SEAT", "timeout SEAT"'
                raise IllegalAction(
                    "%(game)s has only %(actions)s and %(last)s",
                    game=self.name.replace("_", " ").title(),
                    actions=actions,
                    last='"abort"',
                )
        return turn.result()

    def has_left(self, position: CowriePosition, seat: int) -> bool:
        """False for a seat whose leaving ended the game, because that seat keeps its coins."""
        return not position.coins[seat]

    def winners(self, position: CowriePosition) -> tuple[int, ...]:
        winner = position.outcome and position.outcome.winner
        return position.finished[:1] or (() if winner is None else tuple(self.allies(position.coins, winner)))

    def ranks(self, position: CowriePosition) -> Mapping[int, int]:
        return places.ranks_of(position.finished, list(map(bool, position.coins)), position.outcome)

    def pieces(self, position: CowriePosition) -> dict[str, Any]:
        return {
            "coins": [list(own) or None for own in position.coins],
            "killed": list(position.killed),
            "throws_owed": position.throws_owed,
            "throws": list(position.throws),
            **({"winners": list(self.winners(position))} if self.teams == "pairs" else {}),
            **({"finished": list(position.finished)} if self.places == "all" else {}),
        }

    def dump(self, position: CowriePosition) -> dict[str, Any]:
        return dump_fields(position, optional=("finished", "run"))

    def load(self, data: Mapping[str, Any]) -> CowriePosition:
        return CowriePosition(
            coins=tuple(map(tuple, data["coins"])),
            killed=tuple(data["killed"]),
            turn=data["turn"],
            throws_owed=data["throws_owed"],
            throws=tuple(data["throws"]),
            coins_before=tuple(map(tuple, data["coins_before"])),
            killed_before=tuple(data["killed_before"]),
            outcome=load_outcome(data["outcome"]),
            finished=tuple(data.get("finished", ())),
            run=data.get("run", 0),
        )

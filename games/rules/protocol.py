"""What every game offers. Nothing here or in a game draws dice, reads a clock or changes a value."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import Any, ClassVar, NamedTuple, Protocol, TypeVar

OptionValue = int | str
Options = Mapping[str, OptionValue]


class Reason(StrEnum):
    GOAL = "goal"
    SHUTOUT = "shutout"
    DEADLOCK = "deadlock"
    RESIGN = "resign"
    TIMEOUT = "timeout"
    ABORT = "abort"


class Outcome(NamedTuple):
    winner: int | None
    reason: Reason


class Event(NamedTuple):
    """One thing that an action caused. `origin` and `to` are steps or squares on the path of `seat`.

    Every game emits "turn" when a turn begins, "resign" or "timeout" when a seat leaves, and "abort". It emits
    "finished", with the rank, when a seat reaches the end and the others play on.
    """

    kind: str
    seat: int = 0
    origin: int = 0
    to: int = 0
    numbers: tuple[int, ...] = ()


Events = tuple[Event, ...]


class Position(Protocol):
    @property
    def turn(self) -> int | None:
        """The seat to play, or None once the game is over."""

    @property
    def outcome(self) -> Outcome | None: ...


P = TypeVar("P", bound=Position)
T = TypeVar("T")


class Rules(Protocol[P]):
    """A game with its house rules chosen: a frozen dataclass with one field for each house rule."""

    name: ClassVar[str]
    family: ClassVar[str]
    """Games of one family share their actions, positions, templates and analysis."""
    edition: ClassVar[int]
    seats: ClassVar[range]
    chance: ClassVar[str]
    """The legal choice that asks for the dice, such as "roll"."""
    has_choices: ClassVar[bool]
    """Whether a player ever decides anything."""
    house_rules: ClassVar[Mapping[str, tuple[OptionValue, ...]]]
    """Each option's values, the standard one first."""
    presets: ClassVar[Mapping[str, Options]]

    def __hash__(self) -> int: ...

    @property
    def table_sizes(self) -> range:
        """The numbers of players that these house rules allow."""

    def side_of(self, seat: int) -> int:
        """The number of the seat's side. Partners have the same number."""

    def winners(self, position: P) -> tuple[int, ...]:
        """The seats that have won. The outcome names only the first. With `places` all, the game may go on."""

    def ranks(self, position: P) -> Mapping[int, int]:
        """With `places` all, the rank of each seat for which that is known. Otherwise it is empty."""

    def initial(self, players: int, first: int) -> P: ...

    def from_start(self, players: int, start: Mapping[str, Any]) -> P:
        """The position that a record's `start` describes. Raises ImpossibleStart."""

    def legal(self, position: P) -> tuple[str, ...]:
        """What the seat in turn may choose."""

    @property
    def draws(self) -> tuple[str, ...]:
        """The action for each of the equally likely ways in which the dice can fall. Records depend on the order."""

    def draw(self, entropy: int) -> str:
        """The roll or throw for a large random number: `draws[entropy % len(draws)]`."""

    def apply(self, position: P, action: str) -> tuple[P, Events]:
        """The position after an action, and the events that it caused. Raises IllegalAction."""

    def has_left(self, position: P, seat: int) -> bool:
        """Whether the seat is off the board. That is also so for one that has finished while others play on."""

    def pieces(self, position: P) -> dict[str, Any]:
        """The game's own keys of a public position."""

    def dump(self, position: P) -> dict[str, Any]:
        """The whole position as JSON values, for `load`."""

    def load(self, data: Mapping[str, Any]) -> P: ...


AnyRules = Rules[Any]


def options_of(rules: AnyRules) -> dict[str, OptionValue]:
    return {option: getattr(rules, option) for option in rules.house_rules}


def in_pairs(rules: AnyRules) -> bool:
    return rules.side_of(2) == rules.side_of(0)


def sides_of(rules: AnyRules, seated: Sequence[T]) -> list[list[T]]:
    """Groups a value for each seat by side."""
    sides = dict.fromkeys(map(rules.side_of, range(len(seated))))
    return [[each for seat, each in enumerate(seated) if rules.side_of(seat) == side] for side in sides]


def preset_of(rules: AnyRules) -> str | None:
    """The preset that these rules are, whether played in pairs or not."""
    chosen = options_of(rules)
    for name, changes in rules.presets.items():
        if all(value == changes.get(key, rules.house_rules[key][0]) for key, value in chosen.items() if key != "teams"):
            return name
    return None


def describe(rules: Rules[P], position: P) -> dict[str, Any]:
    """The public form of a position, as `thinnai replay` prints it."""
    outcome = position.outcome
    return {
        **rules.pieces(position),
        "turn": position.turn,
        "over": outcome is not None,
        "winner": next(iter(rules.winners(position)), None),
        "reason": outcome.reason.value if outcome else None,
        "legal": list(rules.legal(position)),
    }


def dump_fields(position: Any, optional: tuple[str, ...]) -> dict[str, Any]:
    """The `optional` fields are left out while they are empty."""
    return {name: value for name in position.__slots__ if (value := getattr(position, name)) or name not in optional}


def load_outcome(data: Any) -> Outcome | None:
    return Outcome(data[0], Reason(data[1])) if data else None

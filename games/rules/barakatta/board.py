"""The boxes of Barakatta, and where a throw takes a coin. Each seat counts steps along its own path."""

from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

from ..protocol import Outcome

HOME, START, HALFWAY, GATE, INNER, GOAL = -1, 0, 12, 23, 24, 48
SIZE = 7

# The step of each box on the path of the seat at the bottom.
GRID = (
    (15, 14, 13, 12, 11, 10, 9),
    (16, 28, 29, 30, 31, 32, 8),
    (17, 27, 42, 43, 44, 33, 7),
    (18, 26, 41, 48, 45, 34, 6),
    (19, 25, 40, 47, 46, 35, 5),
    (20, 24, 39, 38, 37, 36, 4),
    (21, 22, 23, 0, 1, 2, 3),
)
BOXES = {step: (row, column) for row, steps in enumerate(GRID) for column, step in enumerate(steps)}
# The step that the same box has for the seat opposite.
OPPOSITE = {step: GRID[SIZE - 1 - row][SIZE - 1 - column] for step, (row, column) in BOXES.items()}
CORNERS = frozenset({3, 9, 15, 21})
ALWAYS_SAFE = frozenset({0, 6, 12, 18, 24, 28, 32, 36, 48})

THROWS = {1: 6, 2: 15, 3: 20, 4: 15, 5: 6, 6: 1, 12: 1}
"""How many of the 64 ways that six shells can fall give each throw."""
THROW_AGAIN = frozenset({1, 5, 6, 12})
BRING_ON = frozenset({1, 5, 6})

Coins = tuple[int, ...]


@dataclass(frozen=True, slots=True)
class BarakattaPosition:
    coins: tuple[Coins, ...]
    killed: tuple[bool, ...]
    turn: int | None
    throws_owed: int
    throws: tuple[int, ...]
    coins_before: tuple[Coins, ...]
    """With `killed_before`, the start of the turn, which a reversal restores."""
    killed_before: tuple[bool, ...]
    outcome: Outcome | None = None


def turn_start(coins: tuple[Coins, ...], killed: tuple[bool, ...], turn: int) -> BarakattaPosition:
    return BarakattaPosition(coins, killed, turn, 1, (), coins, killed)


def opponent(seat: int) -> int:
    return 1 - seat


def moved(coins: Coins, origin: int, to: int) -> Coins:
    steps = list(coins)
    steps[steps.index(origin)] = to
    return tuple(sorted(steps))


class Obstacle(Enum):
    """Why a coin cannot play a throw."""

    AT_HOME = auto()
    GATE_SHUT = auto()
    PAST_GOAL = auto()
    OWN_COIN = auto()


@dataclass(frozen=True)
class Board:
    coins: int = 6
    corners: str = "safe"
    gate: str = "wait"

    @cached_property
    def safe(self) -> frozenset[int]:
        return ALWAYS_SAFE | CORNERS if self.corners == "safe" else ALWAYS_SAFE

    def landing(self, own: Coins, has_killed: bool, origin: int, throw: int) -> int | Obstacle:
        if origin == HOME:
            return Obstacle.AT_HOME
        to = origin + throw
        if to > GATE and not has_killed:
            if self.gate == "wait":
                return Obstacle.GATE_SHUT
            to -= INNER
        if to > GOAL:
            return Obstacle.PAST_GOAL
        if to in own and to not in self.safe:
            return Obstacle.OWN_COIN
        return to

    def moves(self, own: Coins, has_killed: bool, throw: int) -> list[tuple[int, int]]:
        """The origin and landing of each way to play a throw."""
        landings = ((origin, self.landing(own, has_killed, origin, throw)) for origin in dict.fromkeys(own))
        return [(origin, to) for origin, to in landings if isinstance(to, int)]

    def kills(self, theirs: Coins, to: int) -> bool:
        return to not in self.safe and OPPOSITE[to] in theirs

    def is_shutout(self, coins: tuple[Coins, ...], killed: tuple[bool, ...], seat: int) -> bool:
        return min(coins[seat]) >= INNER and not killed[opponent(seat)]

    def is_deadlock(self, coins: tuple[Coins, ...], killed: tuple[bool, ...]) -> bool:
        return self.gate == "wait" and not any(killed) and all(min(own) >= HALFWAY for own in coins)


def route(origin: int, to: int) -> list[int]:
    """Every step of a move, both ends included. A move to a lower step has gone round again."""
    if to >= origin:
        return list(range(origin, to + 1))
    return [*range(origin, INNER), *range(START, to + 1)]

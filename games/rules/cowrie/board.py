"""Positions of the cowrie games, the legal moves in them, and what each move does.

The rules, the pages and the computer all get their moves from `Board.moves` and `Board.after_move`.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, fields
from enum import Enum, auto
from functools import cached_property
from typing import Any, ClassVar, NamedTuple

from ..protocol import Outcome
from .layout import HOME, QUARTERS, Layout, quarters_between, with_house_rules

Coins = tuple[int, ...]
"""A seat's steps, lowest first. A seat that has left has none."""


@dataclass(frozen=True, slots=True)
class CowriePosition:
    coins: tuple[Coins, ...]
    killed: tuple[bool, ...]
    turn: int | None
    throws_owed: int
    throws: tuple[int, ...]
    coins_before: tuple[Coins, ...]
    """With `killed_before`, the start of the turn, which a reversal restores."""
    killed_before: tuple[bool, ...]
    outcome: Outcome | None = None
    finished: tuple[int, ...] = ()
    run: int = 0
    """With `third` void, how many of the latest throws of this turn have each earned another."""

    @property
    def throws_left(self) -> int:
        """How many throws are still to be made or used in this turn."""
        return self.throws_owed + len(self.throws)


def turn_start(
    coins: tuple[Coins, ...], killed: tuple[bool, ...], turn: int, finished: tuple[int, ...] = ()
) -> CowriePosition:
    return CowriePosition(coins, killed, turn, 1, (), coins, killed, None, finished)


def next_seat(coins: Sequence[Coins], seat: int) -> int:
    seats = ((seat + offset) % len(coins) for offset in range(1, len(coins) + 1))
    return next(other for other in seats if coins[other])


def moved(coins: Coins, origin: int, to: int) -> Coins:
    steps = list(coins)
    steps[steps.index(origin)] = to
    return tuple(sorted(steps))


class Move(NamedTuple):
    """A legal use of one throw from the bank. `origin` and `to` are steps, and a forfeit has neither."""

    verb: str
    throw: int
    origin: int = HOME
    to: int = HOME

    @property
    def is_forfeit(self) -> bool:
        return self.verb == "forfeit"

    @property
    def coins(self) -> int:
        return 2 if self.verb == "double" else 1

    @property
    def action(self) -> str:
        return f"forfeit {self.throw}" if self.is_forfeit else f"{self.verb} {self.throw} from {self.origin}"


class MoveResult(NamedTuple):
    coins: tuple[Coins, ...]
    killed: tuple[bool, ...]
    victim: tuple[int, int] | None
    """The seat whose coin or double was killed, and the step for that box on its own path."""
    earns_throw: bool


class Obstacle(Enum):
    """Why a coin cannot play a throw."""

    AT_HOME = auto()
    GATE_SHUT = auto()
    PAST_GOAL = auto()
    OWN_COIN = auto()
    PARTNERS_COIN = auto()
    BOUND = auto()
    THEIR_DOUBLE = auto()
    WALL = auto()
    ODD_THROW = auto()
    NO_DOUBLE = auto()


@dataclass(frozen=True)
class Board:
    """A layout, with the house rules that decide where coins can go."""

    standard_layout: ClassVar[Layout]

    coins: int = 6
    corners: str = "safe"
    gate: str = "wait"
    entry: str = "up_to"
    dice: str = field(default="shells", kw_only=True)
    again: str = field(default="usual", kw_only=True)
    doubles: str = field(default="none", kw_only=True)
    passing: str = field(default="free", kw_only=True)
    places: str = field(default="first", kw_only=True)
    teams: str = field(default="none", kw_only=True)

    def __getstate__(self) -> dict[str, Any]:
        """Leaves the cached values out of a pickle. A copy of a layout would not find what is cached for it."""
        return {each.name: getattr(self, each.name) for each in fields(self)}

    @cached_property
    def layout(self) -> Layout:
        return with_house_rules(self.standard_layout, self.dice, self.again, self.entry)

    @cached_property
    def safe(self) -> frozenset[int]:
        return self.layout.safe | self.layout.corners if self.corners == "safe" else self.layout.safe

    def side_of(self, seat: int) -> int:
        return seat % 2 if self.teams == "pairs" else seat

    def allies(self, coins: Sequence[Coins], seat: int) -> list[int]:
        """The seats of this one's side that remain."""
        return [other for other, own in enumerate(coins) if own and self.side_of(other) == self.side_of(seat)]

    def rivals(self, coins: Sequence[Coins], seat: int) -> list[int]:
        return [other for other, own in enumerate(coins) if own and self.side_of(other) != self.side_of(seat)]

    def blocked(self, coins: Sequence[Coins], seat: int) -> Collection[int]:
        """The seat's steps on which its partner has a coin."""
        if self.teams != "pairs":
            return ()
        return {self.layout.turned[2][step] for step in coins[(seat + 2) % 4] if step != HOME}

    def prey(self, coins: Sequence[Coins], seat: int) -> dict[int, tuple[int, int]]:
        """Maps each of the seat's steps that holds an unsafe rival coin to that coin's seat and its own step."""
        return {
            self.layout.turned[quarters_between(len(coins), seat, rival)][step]: (rival, step)
            for rival in self.rivals(coins, seat)
            for step in coins[rival]
            if step != HOME and step not in self.safe
        }

    def is_double(self, own: Coins, step: int) -> bool:
        return step >= self.layout.inner and step not in self.safe and own.count(step) == 2

    def their_doubles(self, coins: Sequence[Coins], seat: int) -> Collection[int]:
        """The seat's steps on which a rival has a double."""
        if self.doubles == "none" or max(coins[seat]) + max(self.layout.throws) < self.layout.inner:
            return ()
        return {box for box, (rival, step) in self.prey(coins, seat).items() if coins[rival].count(step) == 2}

    def landing(
        self,
        own: Coins,
        has_killed: bool,
        origin: int,
        throw: int,
        blocked: Collection[int] = (),
        their_doubles: Collection[int] = (),
    ) -> int | Obstacle:
        """The step that a throw takes a single coin to, or why the coin cannot play it."""
        if origin == HOME:
            return Obstacle.AT_HOME
        if self.doubles == "bound" and self.is_double(own, origin):
            return Obstacle.BOUND
        to, inner = origin + throw, self.layout.inner
        if to >= inner and not has_killed:
            if self.gate == "wait":
                return Obstacle.GATE_SHUT
            to -= inner
        if to > self.layout.goal:
            return Obstacle.PAST_GOAL
        if their_doubles and self.passing == "wall" and any(origin < box < to for box in their_doubles):
            return Obstacle.WALL
        if to in self.safe:
            return to
        if to in own and (self.doubles == "none" or to < inner or own.count(to) > 1):
            return Obstacle.OWN_COIN
        return Obstacle.PARTNERS_COIN if to in blocked else Obstacle.THEIR_DOUBLE if to in their_doubles else to

    def double_landing(self, own: Coins, origin: int, throw: int, blocked: Collection[int] = ()) -> int | Obstacle:
        """The same as `landing`, for a double."""
        if not self.is_double(own, origin):
            return Obstacle.NO_DOUBLE
        if throw % 2:
            return Obstacle.ODD_THROW
        if (to := origin + throw // 2) > self.layout.goal:
            return Obstacle.PAST_GOAL
        if to in self.safe:
            return to
        return Obstacle.OWN_COIN if to in own else Obstacle.PARTNERS_COIN if to in blocked else to

    def moves(self, coins: Sequence[Coins], killed: Sequence[bool], seat: int, throw: int) -> Iterator[Move]:
        """Yields each way for the seat to play a throw, from its last coin to its first."""
        own, blocked, theirs = coins[seat], self.blocked(coins, seat), self.their_doubles(coins, seat)
        for origin in dict.fromkeys(own):
            if isinstance(to := self.landing(own, killed[seat], origin, throw, blocked, theirs), int):
                yield Move("move", throw, origin, to)
            if self.doubles != "none" and isinstance(to := self.double_landing(own, origin, throw, blocked), int):
                yield Move("double", throw, origin, to)

    def moves_in(self, position: CowriePosition, throw: int) -> list[Move]:
        """`moves` for the seat in turn."""
        assert position.turn is not None
        return list(self.moves(position.coins, position.killed, position.turn, throw))

    def choices(self, coins: Sequence[Coins], killed: Sequence[bool], seat: int, bank: Iterable[int]) -> list[Move]:
        """The moves for each throw in the bank, and a forfeit for each throw that has none."""
        return [
            move
            for throw in dict.fromkeys(bank)
            for move in list(self.moves(coins, killed, seat, throw)) or [Move("forfeit", throw)]
        ]

    def after_move(self, coins: Sequence[Coins], killed: Sequence[bool], seat: int, move: Move) -> MoveResult:
        """Plays one of `moves`. A kill opens the gate for the whole side."""
        after = list(coins)
        after[seat] = moved(coins[seat], move.origin, move.to)
        if move.verb == "double":
            after[seat] = moved(after[seat], move.origin, move.to)
        if victim := self._victim(coins, seat, move.to):
            rival, step = victim
            while step in after[rival]:
                after[rival] = moved(after[rival], step, self.layout.rest)
            allies = self.allies(coins, seat)
            killed = [has_killed or other in allies for other, has_killed in enumerate(killed)]
        return MoveResult(tuple(after), tuple(killed), victim, victim is not None or move.to == self.layout.goal)

    def _victim(self, coins: Sequence[Coins], seat: int, to: int) -> tuple[int, int] | None:
        if to in self.safe:
            return None
        for other, theirs in enumerate(coins):
            step = self.layout.turned[quarters_between(len(coins), other, seat)][to]
            if step in theirs and self.side_of(other) != self.side_of(seat):
                return other, step
        return None

    def can_shut_out(self, coins: Sequence[Coins], killed: Sequence[bool], seat: int) -> bool:
        """Whether just one other side remains, and it has made no kill."""
        rivals = self.rivals(coins, seat)
        return len(set(map(self.side_of, rivals))) == 1 and not any(killed[rival] for rival in rivals)

    def is_shutout(self, coins: Sequence[Coins], killed: Sequence[bool], seat: int) -> bool:
        is_inside = all(min(coins[ally]) >= self.layout.inner for ally in self.allies(coins, seat))
        return is_inside and self.can_shut_out(coins, killed, seat)

    def is_deadlock(self, coins: Sequence[Coins], killed: Sequence[bool]) -> bool:
        if self.gate != "wait" or any(killed):
            return False
        if len(coins) == 2:
            return all(min(own) >= 2 * self.layout.quarter for own in coins)
        # Only the seat on the edge before can reach the box that is one step short of the last edge.
        remaining = {quarter: own for quarter, own in zip(QUARTERS[len(coins)], coins, strict=True) if own}
        last_edge = 3 * self.layout.quarter
        return all(min(own) >= last_edge - ((quarter - 1) % 4 not in remaining) for quarter, own in remaining.items())

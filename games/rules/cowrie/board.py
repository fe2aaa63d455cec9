"""Barakatta's board, and where a throw takes a coin on any board of its kind."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property
from typing import ClassVar

from ..protocol import Outcome
from .layout import HOME, QUARTERS, Layout, quarters_between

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


def turn_start(coins: tuple[Coins, ...], killed: tuple[bool, ...], turn: int) -> CowriePosition:
    return CowriePosition(coins, killed, turn, 1, (), coins, killed)


def opponent(seat: int) -> int:
    """At a table of two."""
    return 1 - seat


def next_seat(coins: Sequence[Coins], seat: int) -> int:
    seats = ((seat + offset) % len(coins) for offset in range(1, len(coins) + 1))
    return next(other for other in seats if coins[other])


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
    PARTNERS_COIN = auto()


@dataclass(frozen=True)
class Board:
    layout: ClassVar[Layout]

    coins: int = 6
    corners: str = "safe"
    gate: str = "wait"
    teams: str = field(default="none", kw_only=True)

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
        """By the seat's own step, each coin that could be killed there: its seat, and its step on that seat's path."""
        return {
            self.layout.turned[quarters_between(len(coins), seat, rival)][step]: (rival, step)
            for rival in self.rivals(coins, seat)
            for step in coins[rival]
            if step != HOME and step not in self.safe
        }

    def landing(
        self, own: Coins, has_killed: bool, origin: int, throw: int, blocked: Collection[int] = ()
    ) -> int | Obstacle:
        if origin == HOME:
            return Obstacle.AT_HOME
        to = origin + throw
        if to >= self.layout.inner and not has_killed:
            if self.gate == "wait":
                return Obstacle.GATE_SHUT
            to -= self.layout.inner
        if to > self.layout.goal:
            return Obstacle.PAST_GOAL
        if to in self.safe:
            return to
        return Obstacle.OWN_COIN if to in own else Obstacle.PARTNERS_COIN if to in blocked else to

    def moves(self, own: Coins, has_killed: bool, throw: int, blocked: Collection[int] = ()) -> list[tuple[int, int]]:
        """The origin and landing of each way to play a throw."""
        landings = ((origin, self.landing(own, has_killed, origin, throw, blocked)) for origin in dict.fromkeys(own))
        return [(origin, to) for origin, to in landings if isinstance(to, int)]

    def moves_in(self, position: CowriePosition, throw: int) -> list[tuple[int, int]]:
        """For the seat in turn."""
        assert position.turn is not None
        seat = position.turn
        return self.moves(position.coins[seat], position.killed[seat], throw, self.blocked(position.coins, seat))

    def kills(self, theirs: Coins, to: int) -> bool:
        """At a table of two."""
        return to not in self.safe and self.layout.turned[2][to] in theirs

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
        # A box one step short of the last edge can be reached only by the side before.
        remaining = {quarter: own for quarter, own in zip(QUARTERS[len(coins)], coins, strict=True) if own}
        last_edge = 3 * self.layout.quarter
        return all(min(own) >= last_edge - ((quarter - 1) % 4 not in remaining) for quarter, own in remaining.items())

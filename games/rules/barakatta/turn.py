"""What one action does to a Barakatta position."""

from collections import Counter
from dataclasses import dataclass

from ..errors import IllegalAction
from ..protocol import Event, Events, Outcome, Reason
from .board import (
    BRING_ON,
    GOAL,
    HOME,
    OPPOSITE,
    START,
    THROW_AGAIN,
    THROWS,
    BarakattaPosition,
    Board,
    Obstacle,
    moved,
    opponent,
    turn_start,
)

OBSTACLES = {
    Obstacle.AT_HOME: "that coin is at home",
    Obstacle.GATE_SHUT: "a coin cannot pass the gate before its player has made a kill",
    Obstacle.PAST_GOAL: "a coin cannot pass the goal",
    Obstacle.OWN_COIN: "the move would end on a plain box that holds the player's own coin",
}


@dataclass(frozen=True)
class HouseRules(Board):
    entry: str = "up_to"
    unspent: str = "reverse"

    def entering(self, at_home: int, throw: int) -> int:
        """How many coins a throw brings on."""
        if throw not in BRING_ON or (self.entry == "exact" and at_home < throw):
            return 0
        return min(throw, at_home)


class Turn:
    """A scratch copy of a position. It lives for one action, and `result` freezes it again."""

    def __init__(self, rules: HouseRules, position: BarakattaPosition) -> None:
        if position.turn is None:
            raise IllegalAction("the game is over")
        self.rules = rules
        self.position = position
        self.seat = position.turn
        self.coins = list(position.coins)
        self.killed = list(position.killed)
        self.owed = position.throws_owed
        self.bank = list(position.throws)
        self.passed = False
        self.outcome: Outcome | None = None
        self.events: list[Event] = []

    def result(self) -> tuple[BarakattaPosition, Events]:
        coins, killed = tuple(self.coins), tuple(self.killed)
        if self.outcome:
            position = BarakattaPosition(coins, killed, None, 0, (), coins, killed, self.outcome)
        elif self.passed:
            position = turn_start(coins, killed, opponent(self.seat))
            self.events.append(Event("turn", opponent(self.seat)))
        else:
            before = self.position.coins_before, self.position.killed_before
            position = BarakattaPosition(coins, killed, self.seat, self.owed, tuple(sorted(self.bank)), *before)
        return position, tuple(self.events)

    def throw(self, throw: int) -> None:
        if throw not in THROWS:
            raise IllegalAction("the shells show 1, 2, 3, 4, 5, 6 or 12")
        if not self.owed:
            raise IllegalAction("no throw is owed")
        self.events.append(Event("threw", self.seat, numbers=(throw,)))
        if throw not in THROW_AGAIN:
            self.owed -= 1
        if entering := self.rules.entering(self.coins[self.seat].count(HOME), throw):
            for _ in range(entering):
                self._place(self.seat, HOME, START)
            self.events.append(Event("entered", self.seat, HOME, START, (entering,)))
        else:
            self.bank.append(throw)
        self._settle()

    def move(self, throw: int, origin: int) -> None:
        self._spend(throw)
        if origin not in self.coins[self.seat]:
            raise IllegalAction(f"seat {self.seat} has no coin on step {origin}")
        to = self.rules.landing(self.coins[self.seat], self.killed[self.seat], origin, throw)
        if isinstance(to, Obstacle):
            raise IllegalAction(OBSTACLES[to])
        self._place(self.seat, origin, to)
        self.events.append(Event("moved", self.seat, origin, to, (throw,)))
        if self.rules.kills(self.coins[opponent(self.seat)], to):
            self._kill(OPPOSITE[to])
        if min(self.coins[self.seat]) == GOAL:
            self.outcome = Outcome(self.seat, Reason.GOAL)
            return
        if to == GOAL:
            self.owed += 1
            self.events.append(Event("scored", self.seat, GOAL, GOAL))
        self._settle()

    def forfeit(self, throw: int) -> None:
        self._spend(throw)
        if self._playable(throw):
            raise IllegalAction(f"a coin can play the {throw}")
        if self.rules.unspent == "reverse":
            self._reverse((throw,))
        else:
            self.events.append(Event("dropped", self.seat, numbers=(throw,)))
            self._settle()

    def leave(self, seat: int, how: str) -> None:
        if seat >= len(self.coins):
            raise IllegalAction(f"there is no seat {seat}")
        self.events.append(Event(how, seat))
        self.outcome = Outcome(opponent(seat), Reason(how))

    def abort(self) -> None:
        self.events.append(Event("abort"))
        self.outcome = Outcome(None, Reason.ABORT)

    def _place(self, seat: int, origin: int, to: int) -> None:
        self.coins[seat] = moved(self.coins[seat], origin, to)

    def _spend(self, throw: int) -> None:
        if throw not in self.bank:
            raise IllegalAction(f"there is no {throw} in the bank")
        self.bank.remove(throw)

    def _playable(self, throw: int) -> bool:
        return bool(self.rules.moves(self.coins[self.seat], self.killed[self.seat], throw))

    def _kill(self, their_step: int) -> None:
        self._place(opponent(self.seat), their_step, HOME)
        self.events.append(Event("killed", opponent(self.seat), their_step, HOME))
        self.owed += 1
        if not self.killed[self.seat]:
            self.killed[self.seat] = True
            self.events.append(Event("gate_opened", self.seat))

    def _settle(self) -> None:
        """End the turn if nothing more can be done in it."""
        if self.owed or any(map(self._playable, self.bank)):
            return
        unplayable = tuple(sorted(self.bank))
        if unplayable and self.rules.unspent == "reverse":
            self._reverse(unplayable)
            return
        if unplayable:
            self.events.append(Event("dropped", self.seat, numbers=unplayable))
        self.passed = True
        # Checked only once the turn is complete, because a reversal could still bring a coin back out.
        coins, killed = tuple(self.coins), tuple(self.killed)
        if self.rules.is_shutout(coins, killed, self.seat):
            self.outcome = Outcome(self.seat, Reason.SHUTOUT)
        elif self.rules.is_deadlock(coins, killed):
            self.outcome = Outcome(None, Reason.DEADLOCK)

    def _reverse(self, unplayable: tuple[int, ...]) -> None:
        self.events.append(Event("reversed", self.seat, numbers=unplayable))
        for seat in (self.seat, opponent(self.seat)):
            now, before = Counter(self.coins[seat]), Counter(self.position.coins_before[seat])
            for origin, to in zip((now - before).elements(), (before - now).elements(), strict=True):
                self.events.append(Event("rewound", seat, origin, to))
        self.coins, self.killed = list(self.position.coins_before), list(self.position.killed_before)
        self.passed = True

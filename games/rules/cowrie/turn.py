"""What one action does to a position of a cowrie game."""

from collections import Counter
from dataclasses import dataclass, field

from games.rules.errors import Fault

from .. import places
from ..errors import BadOption, IllegalAction
from ..protocol import Event, Events, Outcome, Reason
from .board import Board, CowriePosition, Move, Obstacle, moved, next_seat, turn_start
from .layout import HOME, LONG_DICE, START

OBSTACLES = {
    Obstacle.AT_HOME: Fault("that coin is at home"),
    Obstacle.GATE_SHUT: Fault("a coin cannot pass the gate before its player has made a kill"),
    Obstacle.PAST_GOAL: Fault("a coin cannot pass the goal"),
    Obstacle.OWN_COIN: Fault("the move would end on a plain box that holds the player's own coin"),
    Obstacle.PARTNERS_COIN: Fault("the move would end on a plain box that holds the partner's coin"),
    Obstacle.BOUND: Fault("the two coins of a double cannot move alone"),
    Obstacle.THEIR_DOUBLE: Fault("a single coin cannot end on an opposing double"),
    Obstacle.WALL: Fault("a single coin cannot pass an opposing double"),
    Obstacle.ODD_THROW: Fault("a double moves only on an even throw"),
    Obstacle.NO_DOUBLE: Fault("there is no double on that step"),
}


@dataclass(frozen=True)
class HouseRules(Board):
    unspent: str = "reverse"
    third: str = field(default="counts", kw_only=True)

    def __post_init__(self) -> None:
        if self.places == "all" and self.teams == "pairs":
            raise BadOption('"places" cannot be "all" when "teams" is "pairs": one pair wins, and the other is second')

    def entering(self, at_home: int, throw: int) -> int:
        """How many coins a throw brings on."""
        if throw not in self.layout.bring_on:
            return 0
        match self.entry:
            case "exact":
                return throw if at_home >= throw else 0
            case "one_five":
                return 0 if throw == 5 and at_home == self.coins else min(1, at_home)
            case "high":
                return min(throw // 4, at_home)
        return min(throw, at_home)


class Turn:
    """A scratch copy of a position. It lives for one action, and `result` freezes it again."""

    def __init__(self, rules: HouseRules, position: CowriePosition) -> None:
        if position.turn is None:
            raise IllegalAction("the game is over")
        self.rules = rules
        self.layout = rules.layout
        self.position = position
        self.seat = position.turn
        self.coins = list(position.coins)
        self.killed = list(position.killed)
        self.coins_before = list(position.coins_before)
        self.killed_before = list(position.killed_before)
        self.owed = position.throws_owed
        self.bank = list(position.throws)
        self.finished, self.run = position.finished, position.run
        self.passed = False
        self.outcome: Outcome | None = None
        self.events: list[Event] = []

    def result(self) -> tuple[CowriePosition, Events]:
        coins, killed = tuple(self.coins), tuple(self.killed)
        finished, outcome = self.finished, self.outcome
        if outcome:
            if self.rules.places == "all":
                finished, outcome = places.at_the_end(finished, outcome)
            position = CowriePosition(coins, killed, None, 0, (), coins, killed, outcome, finished)
        elif self.passed:
            position = turn_start(coins, killed, following := next_seat(coins, self.seat), finished)
            self.events.append(Event("turn", following))
        else:
            bank, before = tuple(sorted(self.bank)), (tuple(self.coins_before), tuple(self.killed_before))
            position = CowriePosition(coins, killed, self.seat, self.owed, bank, *before, None, finished, self.run)
        return position, tuple(self.events)

    def throw(self, throw: int) -> None:
        if throw not in self.layout.throws:
            *most, last = self.layout.throws
            values = {"most": ", ".join(map(str, most)), "last": last}
            if self.layout.dice == LONG_DICE:
                raise IllegalAction("the dice show %(most)s or %(last)s", **values)
            raise IllegalAction("the shells show %(most)s or %(last)s", **values)
        if not self.owed:
            raise IllegalAction("no throw is owed")
        self.events.append(Event("threw", self.seat, numbers=(throw,)))
        if throw not in self.layout.throw_again:
            self.owed, self.run = self.owed - 1, 0
        elif self.rules.third == "void":
            self.run += 1
            if self.run == 3:
                self._reverse(unplayable=())
                return
        if entering := self.rules.entering(self.coins[self.seat].count(HOME), throw):
            for _coin in range(entering):
                self.coins[self.seat] = moved(self.coins[self.seat], HOME, START)
            self.events.append(Event("entered", self.seat, HOME, START, (entering,)))
        else:
            self.bank.append(throw)
        self._settle()

    def move(self, verb: str, throw: int, origin: int) -> None:
        self._spend(throw)
        if origin not in self.coins[self.seat]:
            raise IllegalAction("seat %(seat)s has no coin on step %(origin)s", seat=self.seat, origin=origin)
        own, blocked = self.coins[self.seat], self.rules.blocked(self.coins, self.seat)
        if verb == "double":
            to = self.rules.double_landing(own, origin, throw, blocked)
        else:
            theirs = self.rules.their_doubles(self.coins, self.seat)
            to = self.rules.landing(own, self.killed[self.seat], origin, throw, blocked, theirs)
        if isinstance(to, Obstacle):
            raise IllegalAction(OBSTACLES[to])
        self._play(Move(verb, throw, origin, to))

    def forfeit(self, throw: int) -> None:
        self._spend(throw)
        if self._playable(throw):
            raise IllegalAction("a coin can play the %(throw)s", throw=throw)
        if self.rules.unspent == "reverse":
            self._reverse((throw,))
        else:
            self.events.append(Event("dropped", self.seat, numbers=(throw,)))
            self._settle()

    def leave(self, seat: int, how: str) -> None:
        if seat >= len(self.coins):
            raise IllegalAction("there is no seat %(seat)s", seat=seat)
        if not self.coins[seat]:
            raise IllegalAction("seat %(seat)s has already left", seat=seat)
        self.events.append(Event(how, seat))
        others = [other for other, own in enumerate(self.coins) if own and other != seat]
        if len(set(map(self.rules.side_of, others))) == 1:
            self._win(others[0], Reason(how))
        else:
            self._take_off(seat)

    def _take_off(self, seat: int) -> None:
        self.coins[seat] = self.coins_before[seat] = ()
        self.killed[seat] = self.killed_before[seat] = False
        if seat == self.seat:
            self._pass()

    def abort(self) -> None:
        self.events.append(Event("abort"))
        self.outcome = Outcome(None, Reason.ABORT)

    def _play(self, move: Move) -> None:
        result, goal = self.rules.after_move(self.coins, self.killed, self.seat, move), self.layout.goal
        # For a double, the last number of each of these two events is 2.
        numbers = (move.throw, 2) if move.coins == 2 else (move.throw,)
        self.events.append(Event("moved", self.seat, move.origin, move.to, numbers))
        if result.victim:
            rival, step = result.victim
            opened = (seat for seat, has_killed in enumerate(result.killed) if has_killed and not self.killed[seat])
            self.events.append(
                Event("killed", rival, step, self.layout.rest, (2,) * (self.coins[rival].count(step) - 1))
            )
            self.events += [Event("gate_opened", seat) for seat in opened]
        self.coins, self.killed = list(result.coins), list(result.killed)
        self.owed += result.earns_throw
        if min(self.coins[self.seat]) == goal:
            self._finish()
            return
        if move.to == goal:
            self.events.append(Event("scored", self.seat, goal, goal))
        self._settle()

    def _finish(self) -> None:
        if self.rules.places == "all" and sum(map(bool, self.coins)) > 2:
            self.finished += (self.seat,)
            self.events.append(Event("finished", self.seat, numbers=(len(self.finished),)))
            self._take_off(self.seat)
        else:
            self._win(self.seat, Reason.GOAL)

    def _spend(self, throw: int) -> None:
        if throw not in self.bank:
            raise IllegalAction("there is no %(throw)s in the bank", throw=throw)
        self.bank.remove(throw)

    def _playable(self, throw: int) -> bool:
        return any(self.rules.moves(self.coins, self.killed, self.seat, throw))

    def _win(self, seat: int, reason: Reason) -> None:
        self.outcome = Outcome(self.rules.allies(self.coins, seat)[0], reason)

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
        # Checked only once the turn is complete, because a reversal could still bring a coin back out.
        if self.rules.is_shutout(self.coins, self.killed, self.seat):
            self._win(self.seat, Reason.SHUTOUT)
        else:
            self._pass()

    def _pass(self) -> None:
        self.passed = True
        if self.rules.is_deadlock(self.coins, self.killed):
            self.outcome = Outcome(None, Reason.DEADLOCK)

    def _reverse(self, unplayable: tuple[int, ...]) -> None:
        """With no `unplayable` throw, the cause is a third high throw."""
        self.events.append(Event("reversed", self.seat, numbers=unplayable))
        for seat in (self.seat, *self.rules.rivals(self.coins, self.seat)):
            now, before = Counter(self.coins[seat]), Counter(self.coins_before[seat])
            for origin, to in zip((now - before).elements(), (before - now).elements(), strict=True):
                self.events.append(Event("rewound", seat, origin, to))
        self.coins, self.killed = self.coins_before, self.killed_before
        self._pass()

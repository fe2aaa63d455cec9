"""What one action does to a Goose position."""

from dataclasses import dataclass

from .. import places
from ..errors import IllegalAction
from ..protocol import Event, Events, Outcome, Reason
from .board import FINISH, HOTEL, START, TRAP_TURNS, TRAPS, Board, GoosePosition


@dataclass(frozen=True)
class HouseRules(Board):
    occupied: str = "share"
    deadlock: str = "draw"


class Turn:
    """A scratch copy of a position. It lives for one action, and `result` freezes it again."""

    def __init__(self, rules: HouseRules, position: GoosePosition) -> None:
        if position.turn is None:
            raise IllegalAction("the game is over")
        self.rules = rules
        self.seat = position.turn
        self.squares = list(position.squares)
        self.waits = list(position.waits)
        self.held = list(position.held)
        self.finished = position.finished
        self.outcome: Outcome | None = None
        self.events: list[Event] = []

    def result(self) -> tuple[GoosePosition, Events]:
        turn, finished, outcome = None if self.outcome else self.seat, self.finished, self.outcome
        if outcome and self.rules.places == "all":
            finished, outcome = places.at_the_end(finished, outcome)
        position = GoosePosition(tuple(self.squares), tuple(self.waits), tuple(self.held), turn, outcome, finished)
        return position, tuple(self.events)

    def roll(self, first: int, second: int) -> None:
        if not (1 <= first <= 6 and 1 <= second <= 6):
            raise IllegalAction("a die shows 1 to 6")
        origin = self.squares[self.seat]
        assert origin is not None
        self.events.append(Event("rolled", self.seat, numbers=(first, second)))
        self.events += self.rules.journey(self.seat, origin, (first, second))
        self._land(origin, self.events[-1].to)
        if self.squares[self.seat] != FINISH:
            self._pass_turn()
        elif self.rules.places == "all" and len(self._playing()) > 2:
            self.finished += (self.seat,)
            self.squares[self.seat] = None
            self.events.append(Event("finished", self.seat, numbers=(len(self.finished),)))
            self._pass_turn()
        else:
            self.outcome = Outcome(self.seat, Reason.GOAL)

    def leave(self, seat: int, how: str) -> None:
        if seat >= len(self.squares):
            raise IllegalAction("there is no seat %(seat)s", seat=seat)
        if self.squares[seat] is None:
            raise IllegalAction("seat %(seat)s has already left", seat=seat)
        self.squares[seat], self.waits[seat], self.held[seat] = None, 0, False
        self.events.append(Event(how, seat))
        playing = self._playing()
        if len(playing) == 1:
            self.outcome = Outcome(playing[0], Reason(how))
        elif seat == self.seat:
            self._pass_turn()

    def abort(self) -> None:
        self.events.append(Event("abort"))
        self.outcome = Outcome(None, Reason.ABORT)

    def _land(self, origin: int, square: int) -> None:
        others = [seat for seat, at in enumerate(self.squares) if at == square and seat != self.seat]
        if square in TRAPS and self.rules.traps == "miss":
            self._relieve(square, others)
        elif square in TRAPS:
            self._take_over_trap(square, others)
        elif others and self.rules.occupied == "return":
            self.events.append(Event("returned", self.seat, square, origin))
            return
        elif self.rules.occupied == "swap" and square != START:
            for other in others:
                self.squares[other], self.waits[other] = origin, 0
                self.events.append(Event("swapped", other, square, origin))
        self.squares[self.seat] = square
        if square == HOTEL:
            self.waits[self.seat] = self.rules.hotel_turns
            self.events.append(Event("hotel", self.seat, square, square, (self.rules.hotel_turns,)))

    def _relieve(self, square: int, others: list[int]) -> None:
        self.waits[self.seat] = TRAP_TURNS
        self.events.append(Event("trapped", self.seat, square, square, (TRAP_TURNS,)))
        for other in others:
            if self.waits[other]:
                self.waits[other] = 0
                self.events.append(Event("freed", other, square, square))

    def _take_over_trap(self, square: int, others: list[int]) -> None:
        self.held[self.seat] = True
        self.events.append(Event("held", self.seat, square, square))
        for other in others:
            if self.held[other]:
                self.held[other] = False
                self.events.append(Event("freed", other, square, square))

    def _playing(self) -> list[int]:
        """The seats still in the game, in turn order, from the one after this."""
        count = len(self.squares)
        order = ((self.seat + offset) % count for offset in range(1, count + 1))
        return [seat for seat in order if self.squares[seat] is not None]

    def _pass_turn(self) -> None:
        playing = self._playing()
        if all(self.held[seat] for seat in playing):
            if self.rules.deadlock == "draw":
                self.outcome = Outcome(None, Reason.DEADLOCK)
                return
            self.held[playing[0]] = False
            self.events.append(Event("released", playing[0]))
        while True:
            for seat in playing:
                if self.waits[seat]:
                    self.waits[seat] -= 1
                    self.events.append(Event("missed", seat))
                elif not self.held[seat]:
                    self.seat = seat
                    self.events.append(Event("turn", seat))
                    return

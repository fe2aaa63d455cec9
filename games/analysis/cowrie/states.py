"""A position as the computer searches it: turned so that the player in turn is seat 0."""

from collections.abc import Sequence
from itertools import groupby, islice
from typing import NamedTuple, TypeVar

from games.rules.cowrie import Cowrie, CowriePosition
from games.rules.cowrie.board import Coins, next_seat
from games.rules.cowrie.layout import HOME, START, quarters_between

MOST_ALIKE = 50
"""A bot ignores throws of one number beyond this many."""
T = TypeVar("T")


class State(NamedTuple):
    """It has two seats in a game for two. Otherwise it has one for each edge, and an empty edge has no coins."""

    coins: tuple[Coins, ...]
    killed: tuple[bool, ...]
    bank: tuple[int, ...] = ()
    owed: int = 0

    @property
    def own(self) -> Coins:
        return self.coins[0]

    @property
    def is_table(self) -> bool:
        """Whether the game began with more than two players."""
        return len(self.coins) > 2

    @property
    def quarters_to_next(self) -> int:
        """How many edges further round the next player sits."""
        return next_seat(self.coins, 0) if self.is_table else 2

    def next_turn(self) -> "State":
        """The start of the next player's turn."""
        seat = next_seat(self.coins, 0) if self.is_table else 1
        return State(self.coins[seat:] + self.coins[:seat], self.killed[seat:] + self.killed[:seat], (), 1)


def states_of(position: CowriePosition) -> tuple[State, State]:
    """The state now, and the one that a reversal would restore."""
    assert position.turn is not None
    players = len(position.coins)
    seats = {quarters_between(players, position.turn, seat): seat for seat in range(players)}
    edges = (0, 2) if players == 2 else range(4)

    def by_edge(by_seat: Sequence[T], empty: T) -> tuple[T, ...]:
        return tuple(by_seat[seats[edge]] if edge in seats else empty for edge in edges)

    bank = tuple(throw for _, alike in groupby(position.throws) for throw in islice(alike, MOST_ALIKE))
    now = State(by_edge(position.coins, ()), by_edge(position.killed, False), bank, position.throws_owed)
    return now, State(by_edge(position.coins_before, ()), by_edge(position.killed_before, False))


def after_throw(rules: Cowrie, state: State, throw: int) -> State:
    coins, killed, bank, owed = state
    if entering := rules.entering(state.own.count(HOME), throw):
        coins = (tuple(sorted(state.own[entering:] + (START,) * entering)), *coins[1:])
    else:
        bank = tuple(sorted((*bank, throw)))
    return State(coins, killed, bank, owed - (throw not in rules.layout.throw_again))


def has_won(rules: Cowrie, state: State) -> bool:
    if (last := state.own[0]) < rules.layout.inner:
        return False
    is_complete = not (state.bank or state.owed)
    return last == rules.layout.goal or (is_complete and rules.is_shutout(state.coins, state.killed, 0))


def is_drawn(rules: Cowrie, state: State) -> bool:
    return not (state.killed[0] or state.bank or state.owed) and rules.is_deadlock(state.coins, state.killed)

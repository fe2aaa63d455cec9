"""The form that chances take, in any game."""

from typing import NamedTuple

from games.rules import Outcome
from games.rules.cowrie import Cowrie, CowriePosition


class Odds(NamedTuple):
    wins: tuple[float, ...]
    """By seat. Partners each have their pair's."""
    draw: float
    exact: bool
    error: float
    """The 95% half-width of a simulation, and 0 for anything else."""


def settled(outcome: Outcome, seats: int) -> Odds:
    """A match that was called off counts as drawn, since nobody wins it."""
    wins = tuple(float(seat == outcome.winner) for seat in range(seats))
    return Odds(wins, float(outcome.winner is None), True, 0.0)


def settled_for(rules: Cowrie, position: CowriePosition) -> Odds:
    """The same, where a pair can win."""
    winners = rules.winners(position)
    return Odds(tuple(float(seat in winners) for seat in range(len(position.coins))), float(not winners), True, 0.0)

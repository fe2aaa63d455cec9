"""Chances of winning, and what a review finds out about them, in the form that every game shares."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from games.rules import AnyRules, Position


class Odds(NamedTuple):
    wins: tuple[float, ...]
    """By seat. Each partner has the chance of the pair."""
    draw: float
    exact: bool
    error: float
    """The 95% half-width of a simulation, and 0 for anything else."""


class Choice(NamedTuple):
    """One decision of a player. Its costs are in chances of winning."""

    number: int
    """The index of the first action that differs from the best play."""
    seat: int
    played: str
    better: str
    cost: float
    at_stake: float
    """What a choice at random would cost, on average."""
    explanation: dict[str, Any] | None
    """For a large mistake: what was played, what was better, and why."""


class Findings(NamedTuple):
    chances: list[Odds]
    """For each position, from the first."""
    lucks: list[list[float]]
    """For each throw, by seat."""
    choices: list[Choice] | None
    """None in a game that has no choices."""


def is_decided(rules: AnyRules, position: Position) -> bool:
    """Whether the game is over, or has its winner while the others play on."""
    return bool(position.outcome or rules.winners(position))


def final_odds(rules: AnyRules, position: Position, seats: int) -> Odds:
    """The odds of a game that is decided. A match that was called off counts as drawn."""
    winners = rules.winners(position)
    return Odds(tuple(float(seat in winners) for seat in range(seats)), float(not winners), True, 0.0)


def gains(before: Sequence[float], after: Sequence[float]) -> list[float]:
    return [now - then for then, now in zip(before, after, strict=True)]


def average_wins(results: Sequence[Odds], weights: Sequence[int]) -> list[float]:
    by_seat = zip(*(odds.wins for odds in results), strict=True)
    return [sum(win * weight for win, weight in zip(wins, weights, strict=True)) / sum(weights) for wins in by_seat]

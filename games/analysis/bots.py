"""What a bot does in a position, and why. It sees the position and nothing else."""

from typing import NamedTuple

from games.rules import AnyRules, Position

from .levels import LEVELS
from .registry import analysis_for


class Hint(NamedTuple):
    action: str
    reason: str


def choose(rules: AnyRules, position: Position, level: str = "expert") -> str:
    """One of `rules.legal`, and always the same one. Raises ValueError once the game is over."""
    if level not in LEVELS:
        raise ValueError(f"unknown level {level!r}: the levels are {', '.join(LEVELS)}")
    if position.turn is None:
        raise ValueError("the game is over")
    return analysis_for(rules).choose(rules, position, level)


def hint(rules: AnyRules, position: Position) -> Hint:
    action = choose(rules, position)
    return Hint(action, analysis_for(rules).hint_reason(rules, position, action))

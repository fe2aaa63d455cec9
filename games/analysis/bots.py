"""What a bot does in a position, and why. It sees the position and nothing else."""

from collections.abc import Callable
from typing import Any, NamedTuple

from games.rules import AnyRules, Position

from .cowrie import bots, hint_reasons
from .levels import LEVELS


class Hint(NamedTuple):
    action: str
    reason: str


class Mind(NamedTuple):
    choose: Callable[[Any, Any, str], str]
    reason_for: Callable[[Any, Any, str], str]


MINDS = {
    "goose": Mind(lambda rules, position, level: rules.chance, lambda rules, position, action: "throw"),
    "cowrie": Mind(bots.choose, hint_reasons.reason_for),
}


def choose(rules: AnyRules, position: Position, level: str = "expert") -> str:
    """One of `rules.legal`, and always the same one. Raises ValueError once the game is over."""
    if level not in LEVELS:
        raise ValueError(f"unknown level {level!r}: the levels are {', '.join(LEVELS)}")
    if position.turn is None:
        raise ValueError("the game is over")
    return MINDS[rules.family].choose(rules, position, level)


def hint(rules: AnyRules, position: Position) -> Hint:
    action = choose(rules, position)
    return Hint(action, MINDS[rules.family].reason_for(rules, position, action))

"""Each seat's chances of winning from a position, in any game."""

from collections.abc import Callable
from typing import Any

from games.rules import AnyRules, Position

from .chances import Odds
from .cowrie import estimates as cowrie
from .goose import estimates as goose

__all__ = ["Odds", "odds"]

ESTIMATES: dict[str, Callable[[Any, Any], Odds]] = {"goose": goose.estimate, "cowrie": cowrie.estimate}


def odds(rules: AnyRules, position: Position) -> Odds:
    return ESTIMATES[rules.family](rules, position)

"""What is played for a player who does not choose: when their turn is lost anyway, or their time has run out."""

from collections.abc import Callable
from typing import Any

from games.rules import AnyRules

from .cowrie import reversals

IS_LOST: dict[str, Callable[[Any, Any], bool]] = {"cowrie": reversals.is_lost}
FOR_THE_CLOCK: dict[str, Callable[[Any, Any], str]] = {"cowrie": reversals.for_the_clock}


def is_lost(rules: AnyRules, position: Any) -> bool:
    """Whether nothing that the player does this turn can last."""
    return rules.family in IS_LOST and IS_LOST[rules.family](rules, position)


def way_out(rules: AnyRules, position: Any) -> str:
    """The choice that ends a lost turn soonest."""
    return min(rules.legal(position), key=lambda choice: not choice.startswith("forfeit"))


def for_the_clock(rules: AnyRules, position: Any) -> str:
    return FOR_THE_CLOCK[rules.family](rules, position) if rules.family in FOR_THE_CLOCK else rules.legal(position)[0]

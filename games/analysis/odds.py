"""Each seat's chances of winning from a position, in any game."""

from games.rules import AnyRules, Position

from .chances import Odds
from .registry import analysis_for


def odds(rules: AnyRules, position: Position) -> Odds:
    return analysis_for(rules).odds(rules, position)

"""What is played for a player who does not choose: when their turn is lost anyway, or their time has run out."""

from games.rules import AnyRules, Position

from .registry import analysis_for


def is_lost(rules: AnyRules, position: Position) -> bool:
    """Whether the turn will be undone, whatever the player does."""
    return analysis_for(rules).is_lost(rules, position)


def way_out(rules: AnyRules, position: Position) -> str:
    """The choice that ends a lost turn soonest."""
    return min(rules.legal(position), key=lambda choice: not choice.startswith("forfeit"))


def for_the_clock(rules: AnyRules, position: Position) -> str:
    """The choice that is made for a player whose time has run out."""
    return analysis_for(rules).clock_choice(rules, position)

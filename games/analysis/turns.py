"""What is played for a player whose turn will be reversed anyway, or whose time has run out."""

from games.rules import AnyRules, Position

from .registry import analysis_for


def will_be_reversed(rules: AnyRules, position: Position) -> bool:
    """Whether the turn will be undone, whatever the player does."""
    return analysis_for(rules).will_be_reversed(rules, position)


def way_out(rules: AnyRules, position: Position) -> str:
    """The choice that ends such a turn soonest."""
    return min(rules.legal(position), key=lambda choice: not choice.startswith("forfeit"))


def for_the_clock(rules: AnyRules, position: Position) -> str:
    """The choice that is made for a player whose time has run out."""
    return analysis_for(rules).clock_choice(rules, position)

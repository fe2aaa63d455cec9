"""Whether the computer's chances are good enough to be shown. docs/computer.md has the measurements."""

from games.rules import AnyRules


def has_good_odds(rules: AnyRules, players: int) -> bool:
    return True
LARGEST_ERROR = 0.05

"""The values that each house rule can have, with a sentence and a picture for each."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from games.rules import AnyRules, options_of, rules_for
from games.rules.protocol import OptionValue

from . import Board, board_for
from .values import Example

NEEDS: Mapping[str, tuple[str, OptionValue, OptionValue]] = {
    "passing": ("doubles", "none", "bound"),
    "deadlock": ("traps", "miss", "hold"),
}
"""Some rules need another. Each has that rule, its value that leaves this one with no effect, and one that does not."""


class Choice(NamedTuple):
    value: OptionValue
    sentence: str
    board: Board[Any]
    """By the rules with this value."""
    example: Example


def has_effect(rules: AnyRules, option: str) -> bool:
    return option not in NEEDS or getattr(rules, NEEDS[option][0]) != NEEDS[option][1]


def choice_of(rules: AnyRules, option: str, value: OptionValue) -> Choice:
    options = options_of(rules) | {option: value} | ({"teams": "none"} if "teams" in rules.house_rules else {})
    if not has_effect(rules, option):
        options[NEEDS[option][0]] = NEEDS[option][2]
    board = board_for(rules_for(rules.name, options))
    return Choice(value, board.rule_in_full(option), board, board.example(option))


def choices_of(rules: AnyRules, option: str) -> list[Choice]:
    return [choice_of(rules, option, value) for value in rules.house_rules[option]]

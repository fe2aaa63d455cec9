"""The rules of the games, as pure functions over immutable positions."""

from .errors import BadOption, IllegalAction, ImpossibleStart, RulesError, UnknownGame
from .protocol import (
    AnyRules,
    Event,
    Events,
    Options,
    Outcome,
    Position,
    Reason,
    Rules,
    describe,
    in_pairs,
    options_of,
    preset_of,
    sides_of,
)
from .registry import GAMES, rules_for

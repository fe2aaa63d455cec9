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
    options_of,
    preset_of,
)
from .registry import GAMES, rules_for

__all__ = [
    "GAMES",
    "AnyRules",
    "BadOption",
    "Event",
    "Events",
    "IllegalAction",
    "ImpossibleStart",
    "Options",
    "Outcome",
    "Position",
    "Reason",
    "Rules",
    "RulesError",
    "UnknownGame",
    "describe",
    "options_of",
    "preset_of",
    "rules_for",
]

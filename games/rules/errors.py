"""One error for each kind of mistake."""

import json


class RulesError(ValueError):
    pass


class UnknownGame(RulesError):
    pass


class BadOption(RulesError):
    pass


class ImpossibleStart(RulesError):
    pass


class IllegalAction(RulesError):
    pass


def quoted(value: object) -> str:
    """A value as JSON would show it, cut to fit in a message."""
    text = json.dumps(value, ensure_ascii=False, default=str)
    return text if len(text) <= 60 else text[:57] + "..."

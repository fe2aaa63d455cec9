"""The errors that the rules raise, and messages for them that a page can translate."""

import json
from collections.abc import Callable, Mapping
from typing import Any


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


class Fault(str):
    """An English message that keeps its template and values, so that a page can translate it."""

    template: str
    values: Mapping[str, Any]


def fault(template: str, **values: Any) -> Fault:
    """Makes a Fault. Import it as `_`, so that `make messages` finds the template."""
    text = Fault(template % values)
    text.template, text.values = template, values
    return text


def translated(cause: Any, translate: Callable[[str], str]) -> Any:
    """Translates a Fault, and any Faults among its values. Anything else is returned unchanged."""
    if not isinstance(cause, Fault):
        return cause
    return translate(cause.template) % {name: translated(value, translate) for name, value in cause.values.items()}

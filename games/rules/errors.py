"""The errors that the rules raise. Their messages are in English, and a page can translate them."""

import json
from collections.abc import Callable
from typing import Any


class Fault(ValueError):
    """It keeps its message as a template with values, which may be Faults too.

    `make messages` finds the templates of the classes that scripts/messages.py lists.
    """

    def __init__(self, template: "str | Fault", **values: Any) -> None:
        super().__init__(template)
        self.template: str = template.template if isinstance(template, Fault) else template
        self.values: dict[str, Any] = template.values if isinstance(template, Fault) else values

    def __str__(self) -> str:
        return self.template % self.values if self.values else self.template

    def for_a_page(self, gettext: Callable[[str], str]) -> str:
        causes = {name: each.for_a_page(gettext) for name, each in self.values.items() if isinstance(each, Fault)}
        return gettext(self.template) % (self.values | causes)


class RulesError(Fault):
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

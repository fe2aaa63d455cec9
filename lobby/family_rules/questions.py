"""The questions that find a family's rules. Nothing is stored meanwhile: the address holds the answers so far."""

from collections.abc import Mapping
from typing import NamedTuple
from urllib.parse import urlencode

from games.boards import board_for
from games.boards.choices import has_effect
from games.rules import AnyRules, options_of, rules_for
from games.rules.protocol import OptionValue

DONE = "done"
CARRIED = ("room", "change")
"""Parameters that go from page to page: the room to keep the rules for, and the token of rules to be changed."""


class Progress(NamedTuple):
    rules: AnyRules
    question: str
    """The house rule to ask about, or DONE. It is empty until a preset has been chosen."""
    carried: Mapping[str, str]

    @classmethod
    def read(cls, query: Mapping[str, str]) -> "Progress":
        """Raises RulesError."""
        standard = rules_for(query.get("game", ""))
        asked = [name for name, rule in board_for(standard).house_rules.items() if rule.question]
        rules = rules_for(standard.name, {name: query[name] for name in asked if name in query})
        question = query.get("ask", "")
        return cls(
            rules, question if question in (*asked, DONE) else "", {k: query[k] for k in CARRIED if query.get(k)}
        )

    @property
    def questions(self) -> list[str]:
        house_rules = board_for(self.rules).house_rules
        return [name for name, rule in house_rules.items() if rule.question and has_effect(self.rules, name)]

    @property
    def address(self) -> str:
        standard = self.rules.house_rules
        changes = {name: value for name, value in options_of(self.rules).items() if value != standard[name][0]}
        return "?" + urlencode({"game": self.rules.name, **changes, "ask": self.question, **self.carried})

    def after(self, answers: Mapping[str, OptionValue]) -> "Progress":
        """Goes on to the next question that still matters."""
        onward = self._replace(rules=rules_for(self.rules.name, options_of(self.rules) | dict(answers)))
        order = ["", *board_for(self.rules).house_rules]
        later = (name for name in onward.questions if order.index(name) > order.index(self.question))
        return onward._replace(question=next(later, DONE))

    def finished(self) -> "Progress":
        """A rule that has no effect gets its standard value, so that it is not listed as a difference."""
        options = {name: value for name, value in options_of(self.rules).items() if has_effect(self.rules, name)}
        return self._replace(rules=rules_for(self.rules.name, options), question=DONE)

"""A record, and its JSON form."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from games.rules import AnyRules, options_of
from games.rules.errors import Fault

FORMAT = 1


class BadRecord(Fault):
    """The message names the cause, and where in the record it is."""


class BadAction(BadRecord):
    """It has the action's `number`. Records and the command line count actions from 0, and pages from 1."""

    def for_a_page(self, gettext: Callable[[str], str]) -> str:
        return Fault(self.template, **self.values | {"number": self.values["number"] + 1}).for_a_page(gettext)


@dataclass(frozen=True)
class Dice:
    """The seed and salts for one period of a match. Each restore from a backup begins a `later` period."""

    commitment: str
    seed: str | None
    salts: tuple[str, ...]
    later: tuple["Dice", ...] = ()
    begins: int = 0
    """The first action that it covers."""

    @property
    def periods(self) -> tuple["Dice", ...]:
        return (self, *self.later)

    def as_json(self) -> dict[str, Any]:
        seed = {"seed": self.seed} if self.seed else {}
        later = {"later": [{"from": each.begins, **each.as_json()} for each in self.later]} if self.later else {}
        return {"commitment": self.commitment, **seed, "salts": list(self.salts), **later}


@dataclass(frozen=True)
class Record:
    rules: AnyRules
    players: tuple[str, ...]
    first: int | None
    actions: tuple[str, ...]
    start: Mapping[str, Any] | None = None
    given: int = 0
    dice: Dice | None = None
    stood_in: frozenset[int] = frozenset()
    """The actions that the computer chose for a person: as their stand-in, or when their time had run out."""
    hinted: frozenset[int] = frozenset()
    """The moves that were made after a hint in their turn."""
    result: Mapping[str, Any] | None = None
    """What the record itself says of its ending, which may be false."""

    def as_json(self) -> dict[str, Any]:
        data: dict[str, Any] = {
            "format": FORMAT,
            "game": self.rules.name,
            "edition": self.rules.edition,
            "options": options_of(self.rules),
            "players": list(self.players),
        }
        if self.first is not None:
            data["first"] = self.first
        if self.start is not None:
            data["start"] = self.start
        data["actions"] = list(self.actions)
        if self.given:
            data["given"] = self.given
        if self.stood_in:
            data["stood_in"] = sorted(self.stood_in)
        if self.hinted:
            data["hinted"] = sorted(self.hinted)
        if self.dice:
            data["dice"] = self.dice.as_json()
        if self.result:
            data["result"] = self.result
        return data

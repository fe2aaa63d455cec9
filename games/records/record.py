"""A record, and its JSON form."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from games.rules import AnyRules, options_of

FORMAT = 1


class BadRecord(ValueError):
    """The message names the cause and the place."""

    def for_a_page(self) -> str:
        return str(self)


class BadAction(BadRecord):
    """Records and the command line count actions from 0, and pages from 1."""

    def __init__(self, number: int, fault: str) -> None:
        super().__init__(number, fault)
        self.number, self.fault = number, fault

    def __str__(self) -> str:
        return f"action {self.number} {self.fault}"

    def for_a_page(self) -> str:
        return f"action {self.number + 1} {self.fault}"


@dataclass(frozen=True)
class Dice:
    commitment: str
    seed: str | None
    salts: tuple[str, ...]


@dataclass(frozen=True)
class Record:
    rules: AnyRules
    players: tuple[str, ...]
    first: int | None
    actions: tuple[str, ...]
    start: Mapping[str, Any] | None = None
    given: int = 0
    dice: Dice | None = None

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
        if self.dice:
            seed = {"seed": self.dice.seed} if self.dice.seed else {}
            data["dice"] = {"commitment": self.dice.commitment, **seed, "salts": list(self.dice.salts)}
        return data

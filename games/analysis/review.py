"""How a match went: the chances over it, its turning points, and each seat's luck and skill."""

from collections.abc import Mapping
from typing import Any

from games.records import Record
from games.rules.actions import LEAVING, normalise, verb_of

from .chances import Choice, Odds, gains
from .registry import analysis_for

SHOWN = 3
"""How many turning points a review has, and how many single mistaken actions for each seat."""
SMALLEST_MISTAKE = 0.005
MOST_EXPLAINED = 10
"""How many of one seat's mistakes are explained."""
FEWEST_CHOICES = 3
"""A seat that made fewer choices gets no accuracy."""
LONG_RECORD = 2000
"""A record with more actions is judged more roughly, to limit the time that it takes."""
EXPLAINED_KEY = "lessons"
"""The key of the explained mistakes. Stored reviews have this name, and docs/computer.md promises it."""


def review(record: Record) -> dict[str, Any]:
    """The review as JSON values. Actions that are `given`, and a stand-in's choices, count for nobody.

    Raises BadRecord if the record cannot be replayed.
    """
    chances, lucks, choices = analysis_for(record.rules).study(record)
    verbs, seats = [verb_of(normalise(action)) for action in record.actions], range(len(record.players))
    if verbs[-1:] == ["abort"]:
        chances[-1] = chances[-2]
    by_seat = [[choice for choice in choices or () if choice.seat == seat] for seat in seats]
    mistakes = [mistake for own in by_seat for mistake in _costliest(own)[:SHOWN]]
    explained = [one.explanation for own in by_seat for one in _costliest(own)[:MOST_EXPLAINED] if one.explanation]
    return {
        "exact": all(odds.exact for odds in chances),
        "chances": [[round(chance, 4) for chance in (*odds.wins, odds.draw)] for odds in chances],
        "luck": [sum((luck[seat] for luck in lucks), 0.0) for seat in seats],
        "skill": None if choices is None else [sum((one.cost for one in own), 0.0) for own in by_seat],
        "choices": [len(own) for own in by_seat],
        "turning_points": _turning_points(chances, verbs, record.given),
        "mistakes": [
            {key: getattr(mistake, key) for key in ("number", "seat", "played", "better", "cost")}
            for mistake in _costliest(mistakes)
        ],
        "accuracy": list(map(_accuracy, by_seat)),
        EXPLAINED_KEY: sorted(explained, key=lambda mistake: mistake["number"]),
    }


def explained_mistakes(findings: Mapping[str, Any]) -> list[dict[str, Any]]:
    """The explained mistakes of a review, in the order in which they were made."""
    return list(findings.get(EXPLAINED_KEY, ()))


def _accuracy(choices: list[Choice]) -> int | None:
    """100 for giving up nothing, and 0 for giving up as much as choices at random would."""
    at_stake = sum(choice.at_stake for choice in choices)
    if len(choices) < FEWEST_CHOICES or at_stake < SMALLEST_MISTAKE:
        return None
    return max(0, round(100 * (1 - sum(choice.cost for choice in choices) / at_stake)))


def _costliest(choices: list[Choice]) -> list[Choice]:
    return sorted((choice for choice in choices if choice.cost >= SMALLEST_MISTAKE), key=lambda choice: -choice.cost)


def _turning_points(chances: list[Odds], verbs: list[str], given: int) -> list[dict[str, Any]]:
    """The actions that raised a seat's chances most. Resignations and timeouts do not count."""
    swings: list[dict[str, Any]] = []
    for number, verb in enumerate(verbs):
        changes = gains(chances[number].wins, chances[number + 1].wins)
        if max(changes) > 0 and verb not in LEAVING and number >= given:
            swings.append({"number": number, "seat": changes.index(max(changes)), "change": max(changes)})
    largest = sorted(swings, key=lambda swing: -swing["change"])[:SHOWN]
    return sorted(largest, key=lambda swing: swing["number"])

"""How a match went: the chances over it, its turning points, and each seat's luck and skill."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import product
from typing import Any, NamedTuple

from games.records import Record, replay
from games.records.replaying import first_position
from games.rules import AnyRules
from games.rules.actions import LEAVING, tidy, verb_of
from games.rules.barakatta.board import THROWS

from .barakatta import estimates as barakatta
from .chances import Odds
from .goose import estimates as goose

SHOWN = 3
SMALLEST_MISTAKE = 0.005
LONG_RECORD = 2000
"""A record of more actions is judged in haste."""
LARGE_BANK = 5
"""So is a position with more throws in the bank."""
SMALL_BANK, HUGE_BANK = 2, 8
"""The largest bank that is judged at all, in a long record and in any other."""
GOOSE_ROLLS = Counter(f"roll {min(dice)} {max(dice)}" for dice in product(range(1, 7), repeat=2))
BARAKATTA_THROWS = {f"throw {throw}": ways for throw, ways in THROWS.items()}


class Findings(NamedTuple):
    chances: list[Odds]
    """For each position, from the first."""
    lucks: list[list[float]]
    """For each throw, by seat."""
    choices: list[dict[str, Any]] | None
    """None in a game that has no choices."""


def review(record: Record) -> dict[str, Any]:
    """JSON values. Actions that are `given`, and a stand-in's choices, count for nobody.

    Raises BadRecord if the record cannot be replayed.
    """
    chances, lucks, choices = STUDIES[record.rules.family](record)
    verbs, seats = [verb_of(tidy(action)) for action in record.actions], range(len(record.players))
    if verbs[-1:] == ["abort"]:
        chances[-1] = chances[-2]
    by_seat = [[choice for choice in choices or () if choice["seat"] == seat] for seat in seats]
    mistakes = [mistake for own in by_seat for mistake in _costliest(own)[:SHOWN]]
    return {
        "exact": all(odds.exact for odds in chances),
        "chances": [[round(chance, 4) for chance in (*odds.wins, odds.draw)] for odds in chances],
        "luck": [sum((luck[seat] for luck in lucks), 0.0) for seat in seats],
        "skill": None if choices is None else [sum((one["cost"] for one in own), 0.0) for own in by_seat],
        "choices": [len(own) for own in by_seat],
        "turning_points": _turning_points(chances, verbs, record.given),
        "mistakes": _costliest(mistakes),
    }


def _costliest(choices: list[dict[str, Any]]) -> list[dict[str, Any]]:
    mistakes = (choice for choice in choices if choice["cost"] >= SMALLEST_MISTAKE)
    return sorted(mistakes, key=lambda mistake: -mistake["cost"])


def _turning_points(chances: list[Odds], verbs: list[str], given: int) -> list[dict[str, Any]]:
    """Leaving a match is not a turn of its fortunes."""
    swings: list[dict[str, Any]] = []
    for number, verb in enumerate(verbs):
        gains = _gains(chances[number].wins, chances[number + 1].wins)
        if max(gains) > 0 and verb not in LEAVING and number >= given:
            swings.append({"number": number, "seat": gains.index(max(gains)), "change": max(gains)})
    largest = sorted(swings, key=lambda swing: -swing["change"])[:SHOWN]
    return sorted(largest, key=lambda swing: swing["number"])


def _gains(before: Sequence[float], after: Sequence[float]) -> list[float]:
    return [now - then for then, now in zip(before, after, strict=True)]


def _average(results: Sequence[Odds], ways: Sequence[int]) -> list[float]:
    by_seat = zip(*(odds.wins for odds in results), strict=True)
    return [sum(win * count for win, count in zip(wins, ways, strict=True)) / sum(ways) for wins in by_seat]


def _study_goose(record: Record) -> Findings:
    rules: Any = record.rules
    steps = list(replay(record))
    positions = [first_position(record), *(step.position for step in steps)]
    chances, lucks = goose.estimates(rules, positions), []
    for step in steps:
        if verb_of(step.action) != rules.chance or step.number < record.given:
            continue
        # The chances before a roll are the average over the rolls, so they can stand in where that is dear.
        expected: Sequence[float] = chances[step.number].wins
        if chances[step.number].exact and len(steps) <= LONG_RECORD:
            results = goose.estimates(rules, _after_each(rules, positions[step.number], list(GOOSE_ROLLS)))
            expected = _average(results, list(GOOSE_ROLLS.values()))
        lucks.append(_gains(expected, chances[step.number + 1].wins))
    return Findings(chances, lucks, None)


def _study_barakatta(record: Record) -> Findings:
    rules: Any = record.rules
    position, is_long = first_position(record), len(record.actions) > LONG_RECORD
    throws = {f"throw {throw}": ways for throw, ways in rules.layout.throws.items()}
    chances, lucks, choices = [barakatta.estimate(rules, position)], [], []
    # Positions are not kept: with a bank that only grows, they would fill the memory.
    for step in replay(record):
        before, position, verb = position, step.position, verb_of(step.action)
        hasty, largest = is_long or len(before.throws) > LARGE_BANK, SMALL_BANK if is_long else HUGE_BANK
        if len(position.throws) > largest:
            chances.append(chances[-1])
        elif verb == rules.chance and step.number >= record.given:
            results = barakatta.estimates(rules, _after_each(rules, before, list(throws)), hasty)
            chances.append(results[list(throws).index(step.action)])
            lucks.append(_gains(_average(results, list(throws.values())), chances[-1].wins))
        else:
            chances += barakatta.estimates(rules, [position], hasty)
        is_judged = verb in ("move", "forfeit") and len(before.throws) <= largest and step.number >= record.given
        is_judged &= step.number not in record.stood_in
        if is_judged and (opinion := barakatta.second_opinion(rules, before, step.action, hasty)):
            made = {"number": step.number, "seat": step.seat, "played": step.action}
            choices.append(made | {"better": opinion[0], "cost": opinion[1]})
    return Findings(chances, lucks, choices)


def _after_each(rules: AnyRules, position: Any, actions: list[str]) -> list[Any]:
    return [rules.apply(position, action)[0] for action in actions]


STUDIES: dict[str, Callable[[Record], Findings]] = {
    "goose": _study_goose,
    "barakatta": _study_barakatta,
}

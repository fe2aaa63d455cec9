"""How a match went: the chances over it, its turning points, and each seat's luck and skill."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import product
from typing import Any, NamedTuple

from games.records import Record, replay
from games.records.replaying import first_position
from games.rules import AnyRules
from games.rules.actions import LEAVING, tidy, verb_of
from games.rules.barakatta import SEVEN

from .chances import Odds
from .cowrie import estimates as cowrie
from .cowrie import sequences
from .cowrie.mistake_reasons import fault_of
from .cowrie.ranking import rank
from .goose import estimates as goose

SHOWN = 3
SMALLEST_MISTAKE = 0.005
WORTH_A_LESSON, MOST_LESSONS = 0.02, 10
"""The least cost of a mistake that is explained, and how many of them for a seat."""
DECIDED = 0.05
"""With a chance this near to 0 whatever is played, or to 1 even after what was played, the match is decided."""
FEWEST_CHOICES = 3
LONG_RECORD = 2000
"""A record of more actions is judged in haste."""
LARGE_BANK = 5
"""So is a position with more throws in the bank."""
SMALL_BANK, HUGE_BANK = 2, 8
"""The largest bank that is judged at all, in a long record and in any other."""
GOOSE_ROLLS = Counter(f"roll {min(dice)} {max(dice)}" for dice in product(range(1, 7), repeat=2))
BARAKATTA_THROWS = {f"throw {throw}": ways for throw, ways in SEVEN.throws.items()}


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
    lessons = [one["lesson"] for own in by_seat for one in _costliest(own)[:MOST_LESSONS] if "lesson" in one]
    return {
        "exact": all(odds.exact for odds in chances),
        "chances": [[round(chance, 4) for chance in (*odds.wins, odds.draw)] for odds in chances],
        "luck": [sum((luck[seat] for luck in lucks), 0.0) for seat in seats],
        "skill": None if choices is None else [sum((one["cost"] for one in own), 0.0) for own in by_seat],
        "choices": [len(own) for own in by_seat],
        "turning_points": _turning_points(chances, verbs, record.given),
        "mistakes": [
            {key: each[key] for key in ("number", "seat", "played", "better", "cost")} for each in _costliest(mistakes)
        ],
        "accuracy": list(map(_accuracy, by_seat)),
        "lessons": sorted(lessons, key=lambda lesson: lesson["number"]),
    }


def _accuracy(choices: list[dict[str, Any]]) -> int | None:
    """100 for giving up nothing, and 0 for giving up as much as choices at random would."""
    at_stake = sum(choice["at_stake"] for choice in choices)
    if len(choices) < FEWEST_CHOICES or at_stake < SMALLEST_MISTAKE:
        return None
    return max(0, round(100 * (1 - float(sum(choice["cost"] for choice in choices)) / at_stake)))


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


def _study_cowrie(record: Record) -> Findings:
    rules: Any = record.rules
    position, is_long = first_position(record), len(record.actions) > LONG_RECORD
    throws = {f"throw {throw}": ways for throw, ways in rules.layout.throws.items()}
    chances, lucks, choices = [cowrie.estimate(rules, position)], [], []
    spell: list[tuple[int, Any, str]] = []
    # Positions are not kept: with a bank that only grows, they would fill the memory.
    for step in replay(record):
        before, position, verb = position, step.position, verb_of(step.action)
        hasty, largest = is_long or len(before.throws) > LARGE_BANK, SMALL_BANK if is_long else HUGE_BANK
        if len(position.throws) > largest:
            chances.append(chances[-1])
        elif verb == rules.chance and step.number >= record.given:
            results = cowrie.estimates(rules, _after_each(rules, before, list(throws)), hasty)
            chances.append(results[list(throws).index(step.action)])
            lucks.append(_gains(_average(results, list(throws.values())), chances[-1].wins))
        else:
            chances += cowrie.estimates(rules, [position], hasty)
        if verb not in ("move", "forfeit") or step.number < record.given or step.number in record.stood_in:
            spell = []
            continue
        spell.append((step.number, before, step.action))
        if sequences.is_over(start := spell[0][1], position):
            if len(start.throws) <= largest:
                played = sequences.way_of(rules, start, [action for *_, action in spell])
                choices += _judged(rules, spell[0][0], start, played, is_long or len(start.throws) > LARGE_BANK)
            spell = []
    return Findings(chances, lucks, choices)


def _judged(rules: Any, number: int, start: Any, played: sequences.Way, hasty: bool) -> list[dict[str, Any]]:
    """Nothing, if there was no choice or the match was already decided."""
    ranking = rank(rules, start, played, hasty)
    if ranking is None or ranking.best[0][1] < DECIDED or ranking.played > 1 - DECIDED:
        return []
    (best, score), where = ranking.best[0], {"number": number, "seat": start.turn}
    choice = {**where, "cost": max(0.0, score - ranking.played), "at_stake": ranking.at_stake}
    # Programs are told of the first action in which the two differ.
    pairs = list(enumerate(zip(played.actions, best.actions, strict=False)))
    later, (own, better) = next((pair for pair in pairs if pair[1][0] != pair[1][1]), pairs[0])
    choice |= {"number": number + later, "played": own, "better": better}
    if choice["cost"] >= WORTH_A_LESSON:
        ways = [(played, ranking.played), *(each for each in ranking.best if each[1] > ranking.played)]
        told = [{"actions": list(way.actions), "chance": round(chance, 4)} for way, chance in ways]
        choice["lesson"] = {**where, "played": told[0], "best": told[1:], "fault": fault_of(rules, start, played, best)}
    return [choice]


def _after_each(rules: AnyRules, position: Any, actions: list[str]) -> list[Any]:
    return [rules.apply(position, action)[0] for action in actions]


STUDIES: dict[str, Callable[[Record], Findings]] = {
    "goose": _study_goose,
    "cowrie": _study_cowrie,
}

"""The chances, the luck and the choices in a match of a cowrie game."""

from typing import Any

from games.records import Record, replay
from games.records.replaying import first_position
from games.rules.actions import LEAVING, verb_of
from games.rules.cowrie import Cowrie, CowriePosition

from ..chances import Choice, Findings, average_wins, gains
from ..review import LONG_RECORD
from .estimates import estimates
from .mistake_reasons import mistake_reason
from .ranking import rank
from .sequences import MoveSequence, is_over, sequence_of

SMALLEST_EXPLAINED = 0.02
"""A mistake that costs less is not explained."""
DECIDED = 0.05
"""A match is decided if the best play leaves less chance than this, or the actual play less risk than this."""
LARGE_BANK = 5
"""A position with more throws in the bank is judged more roughly."""
LARGEST_BANK, LARGEST_BANK_IF_LONG = 8, 2
"""A larger bank is not judged at all. The second limit is for a long record."""


def study(record: Record) -> Findings:
    rules: Any = record.rules
    position, is_long = first_position(record), len(record.actions) > LONG_RECORD
    largest = LARGEST_BANK_IF_LONG if is_long else LARGEST_BANK
    throws = {f"throw {throw}": falls for throw, falls in rules.layout.throws.items()}
    unjudged = record.stood_in | record.hinted
    chances, lucks, choices = estimates(rules, [position]), [], []
    sequence: list[tuple[int, CowriePosition, str]] = []
    # The positions are not kept, because with a bank that keeps growing they would fill the memory.
    for step in replay(record):
        before, position, verb = position, step.position, verb_of(step.action)
        rough = is_long or len(before.throws) > LARGE_BANK
        if len(position.throws) > largest:
            chances.append(chances[-1])
        elif verb == rules.chance and step.number >= record.given:
            results = estimates(rules, [rules.apply(before, throw)[0] for throw in throws], rough)
            chances.append(results[list(throws).index(step.action)])
            lucks.append(gains(average_wins(results, list(throws.values())), chances[-1].wins))
        else:
            chances += estimates(rules, [position], rough)
        if verb in (rules.chance, "abort", *LEAVING) or step.number < record.given or step.number in unjudged:
            sequence = []
            continue
        sequence.append((step.number, before, step.action))
        number, start, _ = sequence[0]
        if is_over(start, position):
            if len(start.throws) <= largest and not start.finished:
                played = sequence_of(rules, start, [action for *_, action in sequence])
                if choice := _judge(rules, number, start, played, is_long or len(start.throws) > LARGE_BANK):
                    choices.append(choice)
            sequence = []
    return Findings(chances, lucks, choices)


def _judge(rules: Cowrie, number: int, start: CowriePosition, played: MoveSequence, rough: bool) -> Choice | None:
    """Returns None if there was no choice, or the match was already decided."""
    assert start.turn is not None
    ranking = rank(rules, start, played, rough)
    if ranking is None or ranking.best[0][1] < DECIDED or ranking.played > 1 - DECIDED:
        return None
    best, score = ranking.best[0]
    cost, explanation = max(0.0, score - ranking.played), None
    if cost >= SMALLEST_EXPLAINED:
        explanation = {
            "number": number,
            "seat": start.turn,
            "played": _as_json(played, ranking.played),
            "best": [_as_json(sequence, chance) for sequence, chance in ranking.best if chance > ranking.played],
            "fault": mistake_reason(rules, start, played, best),
        }
    pairs = list(zip(played.actions, best.actions, strict=False))
    index = next((index for index, (own, better) in enumerate(pairs) if own != better), 0)
    return Choice(number + index, start.turn, *pairs[index], cost, ranking.at_stake, explanation)


def _as_json(sequence: MoveSequence, chance: float) -> dict[str, Any]:
    return {"actions": list(sequence.actions), "chance": round(chance, 4)}

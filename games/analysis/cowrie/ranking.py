"""Ranks the sequences that a player could have played, for the review."""

from typing import NamedTuple

from games.rules.cowrie import Cowrie, CowriePosition

from .bots import choose
from .estimates import scores_at
from .sequences import MoveSequence, extended, is_over, sequences_from

LOOKED_AHEAD = 5
"""How many of the best sequences get a look at the next throw."""


def experts_sequence(rules: Cowrie, start: CowriePosition) -> MoveSequence:
    sequence = MoveSequence((), start)
    while not (sequence.actions and is_over(start, sequence.end)):
        sequence = extended(rules, sequence, choose(rules, sequence.end, "expert"))
    return sequence


class Ranking(NamedTuple):
    best: list[tuple[MoveSequence, float]]
    """Each with its score, the highest first."""
    played: float
    """The score of the sequence that was played."""
    at_stake: float
    """What a choice at random would cost, on average."""


def _best_first(scores: dict[CowriePosition, float]) -> list[CowriePosition]:
    """Equal scores keep their order. They are rounded, because their last digits depend on the processor."""
    return sorted(scores, key=lambda end: -round(scores[end], 4))


def rank(rules: Cowrie, start: CowriePosition, played: MoveSequence, rough: bool) -> Ranking | None:
    """Compares `played` with the other sequences from `start`. Returns None if there was no choice."""
    assert start.turn is not None
    sequences = {sequence.end: sequence for sequence in [*sequences_from(rules, start), played]}
    if len(sequences) == 1:
        return None
    quick = dict(zip(sequences, scores_at(rules, start.turn, list(sequences), rough=True), strict=True))
    ends = _best_first(quick)[:LOOKED_AHEAD]
    at_stake = quick[ends[0]] - sum(quick.values()) / len(quick)
    if ends[0] == played.end:
        return Ranking([(played, quick[played.end])], quick[played.end], at_stake)
    ends = list(dict.fromkeys([*ends, played.end]))
    scores = quick if rough else dict(zip(ends, scores_at(rules, start.turn, ends, rough=False), strict=True))
    best = [(sequences[end], scores[end]) for end in _best_first({end: scores[end] for end in ends})]
    # The expert looks further than this ranking does, so its own choice is never called a mistake.
    if not rough and best[0][0] is not played and experts_sequence(rules, start).end == played.end:
        best = [(played, scores[played.end])]
    return Ranking(best, scores[played.end], at_stake)

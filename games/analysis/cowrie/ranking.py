"""The ways to play a spell, best first, beside the one that was played."""

from typing import NamedTuple

from games.rules.cowrie import Cowrie, CowriePosition

from .bots import choose
from .estimates import scores_at
from .sequences import MoveSequence, extended, is_over, sequences_from

DEEPENED = 5


def experts_way(rules: Cowrie, start: CowriePosition) -> MoveSequence:
    way = MoveSequence((), start)
    while not (way.actions and is_over(start, way.end)):
        way = extended(rules, way, choose(rules, way.end, "expert"))
    return way


class Ranking(NamedTuple):
    best: list[tuple[MoveSequence, float]]
    """Each with its score, the highest first."""
    played: float
    at_stake: float
    """What a choice at random would cost, on average."""


def rank(rules: Cowrie, start: CowriePosition, played: MoveSequence, hasty: bool) -> Ranking | None:
    """None if there was no choice. All the ways get a glance, and the best few a look at the next throw."""
    assert start.turn is not None
    ways = {way.end: way for way in [*sequences_from(rules, start), played]}
    if len(ways) == 1:
        return None
    glances = dict(zip(ways, scores_at(rules, start.turn, list(ways), hasty=True), strict=True))
    ends = sorted(glances, key=glances.__getitem__, reverse=True)[:DEEPENED]
    at_stake = glances[ends[0]] - sum(glances.values()) / len(glances)
    if ends[0] == played.end:
        return Ranking([(played, glances[played.end])], glances[played.end], at_stake)
    ends = list(dict.fromkeys([*ends, played.end]))
    scores = glances if hasty else dict(zip(ends, scores_at(rules, start.turn, ends, hasty=False), strict=True))
    best = [(ways[end], scores[end]) for end in sorted(ends, key=scores.__getitem__, reverse=True)]
    # The expert looks further, and counts on being the stronger player. What it would do is no mistake.
    if not hasty and best[0][0] is not played and experts_way(rules, start).end == played.end:
        best = [(played, scores[played.end])]
    return Ranking(best, scores[played.end], at_stake)

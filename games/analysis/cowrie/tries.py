"""Judges a player's second try at a turn that the review has called a mistake."""

from collections.abc import Sequence

from games.rules.cowrie import Cowrie, CowriePosition

from .estimates import scores_at
from .ranking import experts_sequence
from .review import LARGE_BANK
from .sequences import sequence_of


def scores(rules: Cowrie, start: CowriePosition, *sequences: Sequence[str]) -> dict[str, list[float]]:
    """The chance that each sequence leaves, on one scale. The expert's own is never given less than another."""
    assert start.turn is not None
    ends = [sequence_of(rules, start, actions).end for actions in sequences]
    chances = scores_at(rules, start.turn, ends, rough=len(start.throws) > LARGE_BANK)
    experts_end = experts_sequence(rules, start).end
    return {
        "chances": [max(chances) if end == experts_end else chance for end, chance in zip(ends, chances, strict=True)]
    }

"""The chances and the luck in a match of Goose."""

from collections import Counter
from collections.abc import Sequence
from itertools import product
from typing import Any

from games.records import Record, replay
from games.records.replaying import first_position
from games.rules.actions import verb_of

from ..chances import Findings, average_wins, gains
from ..review import LONG_RECORD
from .estimates import estimates

DISTINCT_ROLLS = Counter(f"roll {min(dice)} {max(dice)}" for dice in product(range(1, 7), repeat=2))


def study(record: Record) -> Findings:
    rules: Any = record.rules
    steps = list(replay(record))
    positions = [first_position(record), *(step.position for step in steps)]
    chances, lucks = estimates(rules, positions), []
    for step in steps:
        if verb_of(step.action) != rules.chance or step.number < record.given:
            continue
        # The chances before a roll equal the average over the rolls, so they are used where that average is slow.
        expected: Sequence[float] = chances[step.number].wins
        if chances[step.number].exact and len(steps) <= LONG_RECORD:
            results = estimates(rules, [rules.apply(positions[step.number], roll)[0] for roll in DISTINCT_ROLLS])
            expected = average_wins(results, list(DISTINCT_ROLLS.values()))
        lucks.append(gains(expected, chances[step.number + 1].wins))
    return Findings(chances, lucks, None)

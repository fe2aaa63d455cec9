"""How the easy and the careful player weigh the end of a plan, in steps."""

from collections.abc import Sequence
from zlib import crc32

from games.rules.barakatta import Barakatta
from games.rules.barakatta.board import GATE, GOAL, HALFWAY, HOME, OPPOSITE

from .plans import Stand, has_won, is_drawn
from .threats import ODDS

WIN = 10_000.0
ON_BOARD = 12
FIRST_KILL = 60
EXTRA_THROW = 4
IN_THE_OPEN = 2
# Just short of the goal a coin can play few throws, and so invites a reversal.
NEAR_GOAL = {GOAL: 10, 47: -14, 46: -5, 45: -3}
WORTH = {step: ON_BOARD + step + NEAR_GOAL.get(step, 0) for step in range(GOAL + 1)} | {HOME: 0}


def easy_worths(rules: Barakatta, stands: Sequence[Stand]) -> list[float]:
    """Likes a kill or a goal, sees no danger, and settles the rest by a whim fixed for each position."""
    return [stand.owed + crc32(repr(stand).encode()) / 2**32 for stand in stands]


def careful_worths(rules: Barakatta, stands: Sequence[Stand]) -> list[float]:
    return [_careful_worth(rules, stand) for stand in stands]


def danger(rules: Barakatta, stand: Stand, step: int) -> float:
    """The chance that the opponent's next throw can kill a coin on this step."""
    if step == HOME or step in rules.safe or (OPPOSITE[step] > GATE and not stand.they_killed):
        return 0.0
    box = OPPOSITE[step]
    distances = {box - hunter for hunter in stand.theirs if hunter != HOME}
    if rules.gate == "lap" and not stand.they_killed:
        distances = {distance % (GATE + 1) for distance in distances}
    return sum(ODDS.get(distance, 0.0) for distance in distances)


def _careful_worth(rules: Barakatta, stand: Stand) -> float:
    if has_won(stand):
        return WIN
    if is_drawn(rules, stand):
        return 0.0
    worth: float = sum(map(WORTH.__getitem__, stand.own)) - sum(map(WORTH.__getitem__, stand.theirs))
    worth += FIRST_KILL * (stand.killed - stand.they_killed) + EXTRA_THROW * stand.owed
    for step in stand.own:
        if step != HOME and step not in rules.safe:
            at_stake = WORTH[step] + FIRST_KILL * (not stand.they_killed)
            worth -= IN_THE_OPEN + at_stake * danger(rules, stand, step)
    if not stand.killed and rules.gate == "wait":
        # Only a coin that hangs back can still make the first kill.
        worth -= sum(min(max(step, 0), HALFWAY + 6) for step in stand.own[:2]) / 2
    return worth

"""How the careful player weighs a packed position. A test holds it equal to the real one."""

import numpy as np

from games.rules.barakatta.board import GATE, GOAL, HALFWAY, HOME, INNER

from ..barakatta.heuristics import EXTRA_THROW, FIRST_KILL, IN_THE_OPEN, WIN, WORTH
from ..barakatta.threats import ODDS
from .compiling import lean
from .packed import ACROSS, DRAWN, KILLED, WON, House, ending, step_of

WORTHS = np.array([WORTH[step] for step in range(HOME, GOAL + 1)])
CHANCES = np.array([ODDS.get(distance, 0.0) for distance in range(GOAL + 1)])


@lean
def careful_worth(house: House, own: int, theirs: int, owed: int) -> float:
    if not owed and ending(house, own, theirs) in (WON, DRAWN):
        return WIN if ending(house, own, theirs) == WON else 0.0
    killed, they_killed = int(own & KILLED != 0), int(theirs & KILLED != 0)
    worth = float(FIRST_KILL * (killed - they_killed) + EXTRA_THROW * owed)
    for coin in range(house.coins):
        step = step_of(own, coin)
        worth += WORTHS[step + 1] - WORTHS[step_of(theirs, coin) + 1]
        if step != HOME and not house.safe >> step & 1:
            at_stake = WORTHS[step + 1] + FIRST_KILL * (1 - they_killed)
            worth -= IN_THE_OPEN + at_stake * _danger(house, theirs, ACROSS[step])
        if coin < 2 and not killed and not house.laps:
            worth -= min(max(step, 0), HALFWAY + 6) / 2
    return worth


@lean
def _danger(house: House, theirs: int, box: int) -> float:
    danger = 0.0
    for coin in range(house.coins if box <= GATE or theirs & KILLED else 0):
        hunter = step_of(theirs, coin)
        if hunter != HOME and (coin == 0 or hunter != step_of(theirs, coin - 1)):
            distance = (box - hunter) % INNER if house.laps and not theirs & KILLED else box - hunter
            danger += CHANCES[max(distance, 0)]
    return danger

"""The careful player on packed sides, for other programs. Training never meets it, because it is the yardstick."""

from typing import Any

import numpy as np

from games.analysis.cowrie.bank import Stand
from games.analysis.cowrie.bots import choose
from games.rules.barakatta import SEVEN, Barakatta
from games.rules.cowrie import Cowrie
from games.rules.cowrie.board import turn_start
from games.rules.cowrie.layout import HOME

from ..cowrie.heuristics import WORTH, careful_worths
from .fast_rules import DRAWN, KILLED, UNDECIDED, WON, House, pack, step_of

WORTHS = np.array([WORTH[step] for step in range(HOME, SEVEN.goal + 1)])
CHANCES = np.array([SEVEN.odds.get(distance, 0.0) for distance in range(SEVEN.goal + 1)])


def _unpacked(house: House, *sides: int) -> tuple[Cowrie, Any, Any]:
    corners, gate = "safe" if house.safe >> 3 & 1 else "plain", "lap" if house.laps else "wait"
    entry, unspent = "exact" if house.exact_entry else "up_to", "lose" if house.drops else "reverse"
    coins = tuple(tuple(step_of(side, coin) for coin in range(house.coins)) for side in sides)
    return Barakatta(house.coins, corners, gate, entry, unspent), coins, tuple(bool(side & KILLED) for side in sides)


def careful_worth(house: House, own: int, theirs: int, owed: int) -> float:
    rules, coins, killed = _unpacked(house, own, theirs)
    return careful_worths(rules, [Stand.of(coins, killed, (), owed)])[0]


def careful_turn(house: House, own: int, theirs: int, dice: Any, used: int) -> tuple[int, int, int, int]:
    rules, coins, killed = _unpacked(house, own, theirs)
    position = turn_start(coins, killed, 0)
    while position.turn == 0:
        if (action := choose(rules, position, "careful")) == "throw":
            action, used = f"throw {dice[used % len(dice)]}", used + 1
        position = rules.apply(position, action)[0]
    own, theirs = map(pack, position.coins, position.killed)
    return own, theirs, UNDECIDED if position.turn else WON if rules.winners(position) else DRAWN, used

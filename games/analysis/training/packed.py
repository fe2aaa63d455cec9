"""A copy of the rules of Barakatta for Numba, on integers. A test holds it equal to the real ones.

A side is one integer: a byte for each coin's place, lowest first, and a bit for having killed.
"""

from typing import NamedTuple

import numpy as np

from games.rules.barakatta import Barakatta
from games.rules.barakatta.board import GATE, GOAL, HALFWAY, HOME, INNER, OPPOSITE, START, Coins

from ..barakatta.features import safe_boxes
from .compiling import compiled

KILLED = 1 << 56
BLOCKED = -1
UNDECIDED, WON, DRAWN = range(3)
ACROSS = np.array([OPPOSITE[step] for step in range(GOAL + 1)])


class House(NamedTuple):
    coins: int
    safe: int
    laps: int
    exact_entry: int
    drops: int


def house_of(rules: Barakatta) -> House:
    changes = rules.gate == "lap", rules.entry == "exact", rules.unspent == "lose"
    return House(rules.coins, safe_boxes(rules), *map(int, changes))


def pack(coins: Coins, has_killed: bool) -> int:
    return sum(step + 1 << 8 * coin for coin, step in enumerate(coins)) + KILLED * has_killed


@compiled
def step_of(side: int, coin: int) -> int:
    return (side >> 8 * coin & 255) - 1


@compiled
def placed(house: House, side: int, coin: int, to: int) -> int:
    steps, count, waiting = side & KILLED, 0, True
    for other in range(house.coins):
        if other == coin:
            continue
        step = step_of(side, other)
        if waiting and to <= step:
            steps, count, waiting = steps | to + 1 << 8 * count, count + 1, False
        steps, count = steps | step + 1 << 8 * count, count + 1
    return steps | to + 1 << 8 * count if waiting else steps


@compiled
def coin_on(house: House, side: int, step: int) -> int:
    for coin in range(house.coins):
        if step_of(side, coin) == step:
            return coin
    return -1


@compiled
def entered(house: House, side: int, throw: int) -> int:
    """The side once the throw has brought coins on. It is unchanged if the throw goes into the bank."""
    if throw != 1 and throw != 5 and throw != 6:
        return side
    at_home = 0
    for coin in range(house.coins):
        at_home += step_of(side, coin) == HOME
    if house.exact_entry and at_home < throw:
        return side
    for _ in range(min(throw, at_home)):
        side = placed(house, side, 0, START)
    return side


@compiled
def landing(house: House, side: int, coin: int, throw: int) -> int:
    origin = step_of(side, coin)
    to = origin + throw
    if to > GATE and not side & KILLED:
        if not house.laps:
            return BLOCKED
        to -= INNER
    if origin == HOME or to > GOAL or (not house.safe >> to & 1 and coin_on(house, side, to) >= 0):
        return BLOCKED
    return to


@compiled
def moved(house: House, own: int, theirs: int, coin: int, to: int) -> tuple[int, int, bool]:
    """Both sides after a move, and whether it earned a throw."""
    own = placed(house, own, coin, to)
    prey = -1 if house.safe >> to & 1 else coin_on(house, theirs, ACROSS[to])
    if prey >= 0:
        return own | KILLED, placed(house, theirs, prey, HOME), True
    return own, theirs, to == GOAL


@compiled
def ending(house: House, own: int, theirs: int) -> int:
    """How the game stands once the player has completed a turn."""
    last = step_of(own, 0)
    if last == GOAL or (last >= INNER and not theirs & KILLED):
        return WON
    if not house.laps and not (own | theirs) & KILLED and min(last, step_of(theirs, 0)) >= HALFWAY:
        return DRAWN
    return UNDECIDED

"""A copy of the rules of the cowrie games for Numba, on integers. A test holds it equal to the real ones.

A side is one integer: a byte for each coin's place, lowest first, and a bit for having killed. A table is four sides,
by edge, beginning with the one in turn.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from games.analysis.cowrie.features import safe_boxes
from games.rules.ashta_chamma import FIVE
from games.rules.barakatta import SEVEN
from games.rules.cowrie import Cowrie
from games.rules.cowrie.board import Coins
from games.rules.cowrie.layout import HOME, QUARTERS, START

from .compiling import lean

KILLED = 1 << 56
EMPTY = 1 << 57
"""The side of an edge at which nobody sits."""
BLOCKED = -1
UNDECIDED, WON, DRAWN = range(3)
Table = tuple[int, int, int, int]

LAYOUTS = (SEVEN, FIVE)
# These are by `House.board`.
GOALS, INNERS, RESTS = (np.array([getattr(each, name) for each in LAYOUTS]) for name in ("goal", "inner", "rest"))
BRING_ON, AGAIN = (
    np.array([sum(1 << throw for throw in getattr(each, name)) for each in LAYOUTS])
    for name in ("bring_on", "throw_again")
)
TURNED = np.array(
    [[[turned.get(step, 0) for step in range(SEVEN.goal + 1)] for turned in each.turned] for each in LAYOUTS]
)


class House(NamedTuple):
    coins: int
    safe: int
    laps: int
    exact_entry: int
    drops: int
    board: int = 0
    is_table: int = 0
    """Whether the game began with more than two."""
    in_pairs: int = 0


def house_of(rules: Cowrie, players: int = 2) -> House:
    changes = rules.gate == "lap", rules.entry == "exact", rules.unspent == "lose"
    table = LAYOUTS.index(rules.layout), players > 2, rules.teams == "pairs"
    return House(rules.coins, safe_boxes(rules), *map(int, changes + table))


def pack(coins: Coins, has_killed: bool) -> int:
    return sum(step + 1 << 8 * coin for coin, step in enumerate(coins)) + KILLED * has_killed if coins else EMPTY


def table_of(coins: Sequence[Coins], killed: Sequence[bool], seat: int) -> Table:
    sides = dict(zip(QUARTERS[len(coins)], map(pack, coins, killed), strict=True))
    own, right, opposite, left = (sides.get((QUARTERS[len(coins)][seat] + edge) % 4, EMPTY) for edge in range(4))
    return own, right, opposite, left


@lean
def turned(table: Table, quarters: int) -> Table:
    """As the seat so many quarters further round sees it."""
    return table[quarters & 3], table[quarters + 1 & 3], table[quarters + 2 & 3], table[quarters + 3 & 3]


@lean
def quarters_to_next(table: Table) -> int:
    return 1 if table[1] != EMPTY else 2 if table[2] != EMPTY else 3


@lean
def is_rival(house: House, table: Table, edge: int) -> bool:
    return table[edge] != EMPTY and not (house.in_pairs and edge == 2)


@lean
def step_of(side: int, coin: int) -> int:
    return (side >> 8 * coin & 255) - 1


@lean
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


@lean
def coin_on(house: House, side: int, step: int) -> int:
    for coin in range(house.coins):
        if step_of(side, coin) == step:
            return coin
    return -1


@lean
def entered(house: House, side: int, throw: int) -> int:
    """The side once the throw has brought coins on. It is unchanged if the throw goes into the bank."""
    if not BRING_ON[house.board] >> throw & 1:
        return side
    at_home = 0
    for coin in range(house.coins):
        at_home += step_of(side, coin) == HOME
    if house.exact_entry and at_home < throw:
        return side
    for _ in range(min(throw, at_home)):
        side = placed(house, side, 0, START)
    return side


@lean
def landing(house: House, side: int, coin: int, throw: int, opposite: int = EMPTY) -> int:
    origin = step_of(side, coin)
    to = origin + throw
    if to >= INNERS[house.board] and not side & KILLED:
        if not house.laps:
            return BLOCKED
        to -= INNERS[house.board]
    if origin == HOME or to > GOALS[house.board]:
        return BLOCKED
    if house.safe >> to & 1:
        return to
    is_partners = house.in_pairs and coin_on(house, opposite, TURNED[house.board, 2, to]) >= 0
    return BLOCKED if is_partners or coin_on(house, side, to) >= 0 else to


@lean
def after_move(house: House, table: Table, coin: int, to: int) -> tuple[Table, bool]:
    """And whether the move earned a throw."""
    own, right, opposite, left = placed(house, table[0], coin, to), table[1], table[2], table[3]
    for edge in range(1, 1 if house.safe >> to & 1 else 4):
        prey = coin_on(house, table[edge], TURNED[house.board, 4 - edge, to])
        if prey >= 0:
            victim = placed(house, table[edge], prey, RESTS[house.board])
            opposite |= KILLED if house.in_pairs and opposite != EMPTY else 0
            right, left = victim if edge == 1 else right, victim if edge == 3 else left
            return (own | KILLED, right, victim if edge == 2 else opposite, left), True
    return (own, right, opposite, left), to == GOALS[house.board]


@lean
def result_of(house: House, table: Table) -> int:
    """How the game stands once the player has completed a turn."""
    inner, last = INNERS[house.board], step_of(table[0], 0)
    rivals = kills = 0
    for edge in range(1, 4):
        rivals += is_rival(house, table, edge)
        kills |= table[edge] & KILLED if is_rival(house, table, edge) else 0
    is_inside = last >= inner and (not house.in_pairs or table[2] == EMPTY or step_of(table[2], 0) >= inner)
    if last == GOALS[house.board] or (is_inside and not kills and (house.in_pairs or rivals == 1)):
        return WON
    if house.laps or kills or table[0] & KILLED:
        return UNDECIDED
    for edge in range(4):
        least = 3 * inner // 4 - (table[edge + 3 & 3] == EMPTY) if house.is_table else inner // 2
        if table[edge] != EMPTY and step_of(table[edge], 0) < least:
            return UNDECIDED
    return DRAWN

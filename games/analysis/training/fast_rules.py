"""A Numba copy of the rules of the cowrie games, on integers. A test compares it with the real rules.

A side is one integer: a byte for each coin's cell, lowest first, and a bit for having killed. A table is four sides, by
edge, beginning with the one in turn.
"""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from games.analysis.cowrie.features import family_rules_of, safe_boxes
from games.rules.ashta_chamma import FIVE, AshtaChamma
from games.rules.barakatta import SEVEN, Barakatta
from games.rules.cowrie import Cowrie
from games.rules.cowrie.board import Coins
from games.rules.cowrie.layout import HOME, QUARTERS, START, with_house_rules

from .compiling import inlined

KILLED = 1 << 56
EMPTY = 1 << 57
"""The side of an edge at which nobody sits."""
BLOCKED = -1
UNDECIDED, WON, DRAWN = range(3)
Table = tuple[int, int, int, int]

_CHOICES = product(*(Barakatta.house_rules[option] for option in ("dice", "again", "entry")))
LAYOUTS = tuple(
    dict.fromkeys(
        [
            *(with_house_rules(SEVEN, *map(str, values)) for values in _CHOICES),
            *(with_house_rules(FIVE, "shells", "usual", str(entry)) for entry in AshtaChamma.house_rules["entry"]),
        ]
    )
)
ENTRIES = ("up_to", "exact", "one", "one_five", "high", "none")
UP_TO, EXACT, ONE, ONE_FIVE, HIGH, NO_HOME = range(len(ENTRIES))
DOUBLES = ("none", "loose", "bound")
BOUND = 2
# These are by `PackedRules.board`.
GOALS, INNERS, RESTS = (np.array([getattr(each, name) for each in LAYOUTS]) for name in ("goal", "inner", "rest"))
BRING_ON, AGAIN = (
    np.array([sum(1 << throw for throw in getattr(each, name)) for each in LAYOUTS])
    for name in ("bring_on", "throw_again")
)
TURNED = np.array(
    [[[turned.get(step, 0) for step in range(SEVEN.goal + 1)] for turned in each.turned] for each in LAYOUTS]
)
"""The table as it is seen by the seat `quarters` edges further round."""


class PackedRules(NamedTuple):
    """The house rules as integers. `safe` is a bit mask of steps, and `board` is an index into LAYOUTS."""

    coins: int
    safe: int
    laps: int
    entry: int
    drops: int
    board: int = 0
    is_table: int = 0
    """Whether the game began with more than two."""
    in_pairs: int = 0
    doubles: int = 0
    walls: int = 0
    third_is_void: int = 0
    family_rules: int = 0
    """A bit mask of `features.FAMILY_RULES`."""


def pack_rules(rules: Cowrie, players: int = 2) -> PackedRules:
    changes = rules.gate == "lap", ENTRIES.index(rules.entry), rules.unspent == "lose"
    table = LAYOUTS.index(rules.layout), players > 2, rules.teams == "pairs"
    more = DOUBLES.index(rules.doubles), rules.passing == "wall", rules.third == "void"
    family_rules = sum(1 << index for index in family_rules_of(rules))
    return PackedRules(rules.coins, safe_boxes(rules), *map(int, (*changes, *table, *more, family_rules)))


def pack(coins: Coins, has_killed: bool) -> int:
    return sum(step + 1 << 8 * coin for coin, step in enumerate(coins)) + KILLED * has_killed if coins else EMPTY


def table_of(coins: Sequence[Coins], killed: Sequence[bool], seat: int) -> Table:
    sides = dict(zip(QUARTERS[len(coins)], map(pack, coins, killed), strict=True))
    own, right, opposite, left = (sides.get((QUARTERS[len(coins)][seat] + edge) % 4, EMPTY) for edge in range(4))
    return own, right, opposite, left


@inlined
def turned(table: Table, quarters: int) -> Table:
    """As the seat so many quarters further round sees it."""
    return table[quarters & 3], table[quarters + 1 & 3], table[quarters + 2 & 3], table[quarters + 3 & 3]


@inlined
def quarters_to_next(table: Table) -> int:
    return 1 if table[1] != EMPTY else 2 if table[2] != EMPTY else 3


@inlined
def is_rival(packed: PackedRules, table: Table, edge: int) -> bool:
    return table[edge] != EMPTY and not (packed.in_pairs and edge == 2)


@inlined
def step_of(side: int, coin: int) -> int:
    return (side >> 8 * coin & 255) - 1


@inlined
def with_coin_at(packed: PackedRules, side: int, coin: int, to: int) -> int:
    steps, count, waiting = side & KILLED, 0, True
    for other in range(packed.coins):
        if other == coin:
            continue
        step = step_of(side, other)
        if waiting and to <= step:
            steps, count, waiting = steps | to + 1 << 8 * count, count + 1, False
        steps, count = steps | step + 1 << 8 * count, count + 1
    return steps | to + 1 << 8 * count if waiting else steps


@inlined
def coin_on(packed: PackedRules, side: int, step: int) -> int:
    for coin in range(packed.coins):
        if step_of(side, coin) == step:
            return coin
    return -1


@inlined
def entered(packed: PackedRules, side: int, throw: int) -> int:
    """The side once the throw has brought coins on. It is unchanged if the throw goes into the bank."""
    if not BRING_ON[packed.board] >> throw & 1:
        return side
    at_home = 0
    for coin in range(packed.coins):
        at_home += step_of(side, coin) == HOME
    if packed.entry == EXACT and at_home < throw:
        return side
    if packed.entry == ONE_FIVE and throw == 5 and at_home == packed.coins:
        return side
    for _ in range(min(1 if packed.entry == ONE_FIVE else throw // 4 if packed.entry == HIGH else throw, at_home)):
        side = with_coin_at(packed, side, 0, START)
    return side


@inlined
def coins_on(packed: PackedRules, side: int, step: int) -> int:
    count = 0
    for coin in range(packed.coins):
        count += step_of(side, coin) == step
    return count


@inlined
def repeats(side: int, coin: int) -> bool:
    """Whether the coin is on the same step as the one before it."""
    return coin > 0 and step_of(side, coin) == step_of(side, coin - 1)


@inlined
def _has_their_double(packed: PackedRules, table: Table, step: int) -> bool:
    found = False
    for edge in range(1, 1 if step < INNERS[packed.board] or packed.safe >> step & 1 else 4):
        there = TURNED[packed.board, 4 - edge, step]
        found |= is_rival(packed, table, edge) and coins_on(packed, table[edge], there) == 2
    return found


@inlined
def landing(packed: PackedRules, table: Table, coin: int, throw: int) -> int:
    """The second coin of a double stands for the double. Any other coin that `repeats` cannot move."""
    side, inner = table[0], INNERS[packed.board]
    origin, is_double = step_of(side, coin), repeats(side, coin)
    if origin == HOME or (is_double and (packed.safe >> origin & 1 or throw & 1)):
        return BLOCKED
    to = origin + (throw // 2 if is_double else throw)
    if to >= inner and not side & KILLED:
        if not packed.laps:
            return BLOCKED
        to -= inner
    if to > GOALS[packed.board]:
        return BLOCKED
    may_join = packed.doubles and to >= inner and not is_double
    if may_join:
        if packed.doubles == BOUND and not packed.safe >> origin & 1 and coins_on(packed, side, origin) == 2:
            return BLOCKED
        for step in range(origin + 1 if packed.walls else to, to + 1):
            if _has_their_double(packed, table, step):
                return BLOCKED
    if packed.safe >> to & 1:
        return to
    is_partners = packed.in_pairs and coin_on(packed, table[2], TURNED[packed.board, 2, to]) >= 0
    return BLOCKED if is_partners or coins_on(packed, side, to) > (1 if may_join else 0) else to


@inlined
def after_move(packed: PackedRules, table: Table, coin: int, to: int) -> tuple[Table, bool]:
    """The table after a move, and whether the move earned a throw."""
    own, right, opposite, left = with_coin_at(packed, table[0], coin, to), table[1], table[2], table[3]
    if repeats(table[0], coin):
        own = with_coin_at(packed, own, coin - 1, to)
    for edge in range(1, 1 if packed.safe >> to & 1 else 4):
        victim, there = table[edge], TURNED[packed.board, 4 - edge, to]
        for _ in range(coins_on(packed, victim, there)):
            victim = with_coin_at(packed, victim, coin_on(packed, victim, there), RESTS[packed.board])
        if victim != table[edge]:
            opposite |= KILLED if packed.in_pairs and opposite != EMPTY else 0
            right, left = victim if edge == 1 else right, victim if edge == 3 else left
            return (own | KILLED, right, victim if edge == 2 else opposite, left), True
    return (own, right, opposite, left), to == GOALS[packed.board]


@inlined
def result_of(packed: PackedRules, table: Table) -> int:
    """How the game stands once the player has completed a turn."""
    inner, last = INNERS[packed.board], step_of(table[0], 0)
    rivals = kills = 0
    for edge in range(1, 4):
        rivals += is_rival(packed, table, edge)
        kills |= table[edge] & KILLED if is_rival(packed, table, edge) else 0
    is_inside = last >= inner and (not packed.in_pairs or table[2] == EMPTY or step_of(table[2], 0) >= inner)
    if last == GOALS[packed.board] or (is_inside and not kills and (packed.in_pairs or rivals == 1)):
        return WON
    if packed.laps or kills or table[0] & KILLED:
        return UNDECIDED
    for edge in range(4):
        least = 3 * inner // 4 - (table[edge + 3 & 3] == EMPTY) if packed.is_table else inner // 2
        if table[edge] != EMPTY and step_of(table[edge], 0) < least:
            return UNDECIDED
    return DRAWN

"""A Numba copy of the network and its inputs, for one position at a time. A test compares it with NumPy's."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.analysis.cowrie import features
from games.analysis.cowrie.features import COMMON_THROWS, INPUTS, LAGGARDS, LAGGING_CELLS, SIDE, Floats
from games.analysis.cowrie.network import DRAW, LOSS, TABLE, WIN, Network
from games.analysis.cowrie.threats import CELLS, reaches_on, threats_on
from games.rules.cowrie.layout import HOME

from .compiling import compiled, inlined
from .fast_rules import (
    EMPTY,
    EXACT,
    GOALS,
    INNERS,
    KILLED,
    LAYOUTS,
    PackedRules,
    Table,
    coins_on,
    is_rival,
    step_of,
    turned,
)

WIDE, NARROW = 128, 32
MOST_INPUTS = 232
"""No position has more inputs than this that are not zero."""
# These are by `PackedRules.board`.
_THREATS, _REACHES, _BOXES = (
    np.stack(list(map(make, LAYOUTS))) for make in (threats_on, reaches_on, features.boxes_on)
)
_STRIDES = np.array([list(layout.throws)[:COMMON_THROWS] for layout in LAYOUTS])
_CORNERS = np.array([sum(1 << step for step in layout.corners) for layout in LAYOUTS])
_FAMILY_RULES = len(features.FAMILY_RULES)
Chances = tuple[float, float, float, float]
"""By edge, of being the one to win."""


class Scratch(NamedTuple):
    slots: NDArray[np.int64]
    values: Floats
    wide: Floats
    narrow: Floats


def new_scratch() -> Scratch:
    shapes = MOST_INPUTS, WIDE, NARROW
    return Scratch(np.zeros(MOST_INPUTS, np.int64), *(np.zeros(shape, np.float32) for shape in shapes))


@inlined
def _threat(packed: PackedRules, table: Table, step: int) -> float:
    threat = 0.0
    for edge in range(1, 4):
        theirs = table[edge]
        inside, entering = int(theirs & KILLED != 0), int(step_of(theirs, 0) == HOME)
        for hunter in range(packed.coins if is_rival(packed, table, edge) else 0):
            origin = step_of(theirs, hunter)
            if hunter == 0 or origin != step_of(theirs, hunter - 1):
                threat += _THREATS[packed.board, edge, packed.laps, inside, entering, origin + 1, step + 1]
    return threat


@inlined
def _surroundings(packed: PackedRules, table: Table) -> tuple[int, int, int, int, int]:
    """The boxes of prey and of a partner, those in easy reach of rivals and in some, and whether a rival has killed."""
    prey = partners = near = far = rivals_killed = 0
    for edge in range(1, 4):
        theirs, inside = table[edge], int(table[edge] & KILLED != 0)
        for coin in range(packed.coins if theirs != EMPTY else 0):
            cell = step_of(theirs, coin) + 1
            if is_rival(packed, table, edge):
                prey |= _BOXES[packed.board, edge, cell]
                near |= _REACHES[packed.board, edge, packed.laps, inside, cell, 0]
                far |= _REACHES[packed.board, edge, packed.laps, inside, cell, 1]
                rivals_killed |= inside
            else:
                partners |= _BOXES[packed.board, edge, cell]
    return prey & ~packed.safe, partners, near & ~packed.safe, far & ~packed.safe, rivals_killed


@inlined
def _list_side(
    packed: PackedRules, table: Table, block: int, slots: NDArray[np.int64], values: Floats, count: int
) -> int:
    own, goal, inner = table[0], GOALS[packed.board], INNERS[packed.board]
    prey, partners, near, far, rivals_killed = _surroundings(packed, table)
    has_killed = int(own & KILLED != 0)
    kills = 2 * rivals_killed + has_killed
    boxes = at_home = outside = in_goal = progress = 0
    danger = at_stake = 0.0
    for coin in range(packed.coins):
        step = step_of(own, coin)
        shares = coin > 0 and step == step_of(own, coin - 1)
        slots[count], values[count] = block + features.COINS + (2 * kills + shares) * CELLS + step + 1, 1
        count += 1
        if coin < LAGGARDS:
            lagging = (LAGGARDS * kills + coin) * LAGGING_CELLS + min(step + 1, LAGGING_CELLS - 1)
            slots[count], values[count] = block + features.LAGGING + lagging, 1
            count += 1
        boxes |= _BOXES[packed.board, 0, step + 1]
        at_home += step == HOME
        outside += step < inner
        in_goal += step == goal
        progress += step + 1
        if _BOXES[packed.board, 0, step + 1] & ~packed.safe and coins_on(packed, own, step) == 1:
            threat = _threat(packed, table, step)
            slots[count], values[count] = block + features.EXPOSED + step + 1, threat
            count += threat > 0
            danger += threat
            at_stake += threat * (step + 1)
    for index in range(COMMON_THROWS):
        ahead = boxes << _STRIDES[packed.board, index]
        outer = (ahead | ahead >> inner if packed.laps else ahead) & (1 << inner) - 1
        landings = (ahead & (2 << goal) - 1 if has_killed else outer) & ~((boxes | partners) & ~packed.safe)
        for group, holds in (
            (features.STUCK, landings == 0),
            (features.SHELTERS, landings & packed.safe != 0),
            (features.KILLS, landings & prey != 0),
            (features.CORNERED, landings != 0 and landings & ~near == 0),
            (features.CORNERED + COMMON_THROWS, landings != 0 and landings & ~far == 0),
        ):
            slots[count], values[count] = block + group + index, 1
            count += holds
    for slot, value in (
        (features.AT_HOME + at_home, 1.0),
        (features.OUTSIDE + outside, 1.0),
        (features.IN_GOAL + in_goal, 1.0),
        (features.HAS_KILLED, float(has_killed)),
        (features.PROGRESS, progress / goal - packed.coins / 2),
        (features.DANGER, danger),
        (features.AT_STAKE, at_stake / inner),
    ):
        slots[count], values[count] = block + slot, value
        count += value != 0
    return count


@inlined
def _list_inputs(packed: PackedRules, table: Table, slots: NDArray[np.int64], values: Floats) -> int:
    """Lists the inputs that are not zero, and returns how many there are."""
    count = len(slots[:0])
    for edge in range(4):
        if table[edge] != EMPTY:
            block = features.PARTNER if packed.in_pairs and edge == 2 else edge
            start = INPUTS + block * SIDE if packed.is_table else edge // 2 * SIDE
            count = _list_side(packed, turned(table, edge), start, slots, values, count)
        elif packed.is_table:
            slots[count], values[count] = INPUTS + features.EMPTY_EDGES + edge, 1
            count += 1
    start = INPUTS + features.TABLE_RULES if packed.is_table else features.HOUSE_RULES
    for slot, holds in (
        (start + min(6 - packed.coins, 1) + max(4 - packed.coins, 0), 1),
        (start + 4, int(_CORNERS[packed.board] & ~packed.safe != 0)),
        (start + 5, packed.laps),
        (start + 6, int(packed.entry == EXACT)),
        (start + 7, packed.drops),
        (INPUTS + features.IN_PAIRS, packed.in_pairs),
    ):
        slots[count], values[count] = slot, 1
        count += holds
    for index in range(_FAMILY_RULES):
        slots[count], values[count] = features.FAMILY_INPUTS + packed.is_table * _FAMILY_RULES + index, 1
        count += packed.family_rules >> index & 1
    return count


@compiled
def input_rows(positions: NDArray[np.int64]) -> tuple[Floats, NDArray[np.int64], NDArray[np.int64]]:
    """The inputs for each position, as the three arrays of a CSR matrix.

    A position is a row: the side to throw, the side opposite, the fields of PackedRules, and the right and left sides.
    """
    values, slots = np.empty(len(positions) * MOST_INPUTS, np.float32), np.empty(len(positions) * MOST_INPUTS, np.int64)
    ends = np.zeros(len(positions) + 1, np.int64)
    for index in range(len(positions)):
        row, used = positions[index], ends[index]
        packed = PackedRules(
            row[2], row[3], row[4], row[5], row[6], row[7], row[8], row[9], row[10], row[11], row[12], row[13]
        )
        table = (row[0], row[14], row[1], row[15]) if packed.is_table else (row[0], EMPTY, row[1], EMPTY)
        ends[index + 1] = used + _list_inputs(packed, table, slots[used:], values[used:])
    return values[: ends[-1]], slots[: ends[-1]], ends


@inlined
def _layer(out: Floats, weights: Floats, bias: Floats, slots: NDArray[np.int64], values: Floats, count: int) -> None:
    """Computes a layer from its non-zero inputs. Taking four at a time is faster than taking one."""
    for spare in range(count, count + 3):
        slots[spare], values[spare] = 0, 0
    for unit in range(len(bias)):
        out[unit] = bias[unit]
    for entry in range(0, count, 4):
        a, b = np.uint64(slots[entry]), np.uint64(slots[entry + 1])
        c, d = np.uint64(slots[entry + 2]), np.uint64(slots[entry + 3])
        p, q, r, s = values[entry], values[entry + 1], values[entry + 2], values[entry + 3]
        for unit in range(len(bias)):
            out[unit] += p * weights[a, unit] + q * weights[b, unit] + r * weights[c, unit] + s * weights[d, unit]


@inlined
def _list_active(units: Floats, slots: NDArray[np.int64], values: Floats) -> int:
    count = np.uint64(0)
    for unit in range(len(units)):
        slots[count], values[count] = unit, units[unit]
        count += np.uint64(units[unit] > 0)
    return int(np.int64(count))


@inlined
def chances(
    packed: PackedRules, table: Table, strength: int, weight: float, network: Network, scratch: Scratch
) -> Chances:
    """Each edge's chance of winning. In a game for two, the outputs for `strength` count with this `weight`."""
    slots, values, wide, narrow = scratch
    _layer(wide, network.first, network.first_bias, slots, values, _list_inputs(packed, table, slots, values))
    _layer(narrow, network.second, network.second_bias, slots, values, _list_active(wide, slots, values))
    scores = wide
    _layer(scores, network.last, network.last_bias, slots, values, _list_active(narrow, slots, values))
    if packed.is_table:
        own, right = math.exp(scores[TABLE]), math.exp(scores[TABLE + 1]) * (table[1] != EMPTY)
        opposite = math.exp(scores[TABLE + 2]) * (table[2] != EMPTY)
        left = math.exp(scores[TABLE + 3]) * (table[3] != EMPTY)
        total = own + right + opposite + left + math.exp(scores[TABLE + 4])
        return own / total, right / total, opposite / total, left / total
    win = loss = 0.0
    for first, share in ((3 * (strength % 3), weight), (0, 1 - weight)):
        if share:
            won, lost = math.exp(scores[first + WIN]), math.exp(scores[first + LOSS])
            total = won + lost + math.exp(scores[first + DRAW])
            win, loss = win + share * won / total, loss + share * lost / total
    return win, 0.0, loss, 0.0

"""The network's inputs and output for one packed position at a time. A test holds them equal to NumPy's."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.rules.barakatta.board import GOAL, HOME, INNER

from ..barakatta import features
from ..barakatta.features import ALL_BOXES, BOX_AT, BOX_OPPOSITE, LAGGARDS, LAGGING_PLACES, OUTER_BOXES, SIDE, Floats
from ..barakatta.network import EVEN, HOPE, LOSS, WIN, Network
from ..barakatta.threats import IN_REACH, PLACES, THREATS
from .compiling import compiled, lean
from .packed import KILLED, House, step_of

WIDE, NARROW = 128, 32
MOST_INPUTS = 112
"""No position has more inputs than this that are not zero."""


class Scratch(NamedTuple):
    slots: NDArray[np.int64]
    values: Floats
    wide: Floats
    narrow: Floats
    results: Floats


def new_scratch() -> Scratch:
    shapes = MOST_INPUTS, WIDE, NARROW, (3, 3)
    return Scratch(np.zeros(MOST_INPUTS, np.int64), *(np.zeros(shape, np.float32) for shape in shapes))


@lean
def _list_side(
    house: House, own: int, theirs: int, block: int, slots: NDArray[np.int64], values: Floats, count: int
) -> int:
    has_killed, hunts_inside = int(own & KILLED != 0), int(theirs & KILLED != 0)
    entering = int(step_of(theirs, 0) == HOME)
    kills = 2 * hunts_inside + has_killed
    boxes = prey = near = far = at_home = outside = in_goal = progress = 0
    danger = at_stake = 0.0
    for coin in range(house.coins):
        step = step_of(own, coin)
        shares = coin > 0 and step == step_of(own, coin - 1)
        slots[count], values[count] = block + features.COINS + (2 * kills + shares) * PLACES + step + 1, 1
        count += 1
        if coin < LAGGARDS:
            lagging = (LAGGARDS * kills + coin) * LAGGING_PLACES + min(step + 1, LAGGING_PLACES - 1)
            slots[count], values[count] = block + features.LAGGING + lagging, 1
            count += 1
        near |= IN_REACH[house.laps, hunts_inside, step_of(theirs, coin) + 1, 0] & ~house.safe
        far |= IN_REACH[house.laps, hunts_inside, step_of(theirs, coin) + 1, 1] & ~house.safe
        boxes |= BOX_AT[step + 1]
        prey |= BOX_OPPOSITE[step_of(theirs, coin) + 1]
        at_home += step == HOME
        outside += step < INNER
        in_goal += step == GOAL
        progress += step + 1
        if BOX_AT[step + 1] & ~house.safe:
            threat = 0.0
            for hunter in range(house.coins):
                origin = step_of(theirs, hunter)
                if hunter == 0 or origin != step_of(theirs, hunter - 1):
                    threat += THREATS[house.laps, hunts_inside, entering, origin + 1, step + 1]
            slots[count], values[count] = block + features.EXPOSED + step + 1, threat
            count += threat > 0
            danger += threat
            at_stake += threat * (step + 1)
    for index in range(features.COMMON_THROWS):
        ahead = boxes << index + 1
        outer = (ahead | ahead >> INNER if house.laps else ahead) & OUTER_BOXES
        landings = (ahead & ALL_BOXES if has_killed else outer) & ~(boxes & ~house.safe)
        for group, holds in (
            (features.STUCK, landings == 0),
            (features.SHELTERS, landings & house.safe != 0),
            (features.KILLS, landings & prey & ~house.safe != 0),
            (features.CORNERED, landings != 0 and landings & ~near == 0),
            (features.CORNERED + features.COMMON_THROWS, landings != 0 and landings & ~far == 0),
        ):
            slots[count], values[count] = block + group + index, 1
            count += holds
    for slot, value in (
        (features.AT_HOME + at_home, 1.0),
        (features.OUTSIDE + outside, 1.0),
        (features.IN_GOAL + in_goal, 1.0),
        (features.HAS_KILLED, float(has_killed)),
        (features.PROGRESS, progress / GOAL - house.coins / 2),
        (features.DANGER, danger),
        (features.AT_STAKE, at_stake / INNER),
    ):
        slots[count], values[count] = block + slot, value
        count += value != 0
    return count


@lean
def _list_inputs(house: House, own: int, theirs: int, slots: NDArray[np.int64], values: Floats) -> int:
    """Lists the inputs that are not zero, and returns how many there are."""
    count = 0
    for block, side, other in ((0, own, theirs), (SIDE, theirs, own)):
        count = _list_side(house, side, other, block, slots, values, count)
    for index, holds in (
        (min(6 - house.coins, 1) + max(4 - house.coins, 0), 1),
        (4, 1 - (house.safe >> 3 & 1)),
        (5, house.laps),
        (6, house.exact_entry),
        (7, house.drops),
    ):
        slots[count], values[count] = features.HOUSE_RULES + index, 1
        count += holds
    return count


@compiled
def input_rows(positions: NDArray[np.int64]) -> tuple[Floats, NDArray[np.int64], NDArray[np.int64]]:
    """As a sparse matrix takes them. A position is the side to throw, the other, and the five numbers of its House."""
    values, slots = np.empty(len(positions) * MOST_INPUTS, np.float32), np.empty(len(positions) * MOST_INPUTS, np.int64)
    ends = np.zeros(len(positions) + 1, np.int64)
    for index in range(len(positions)):
        row, used = positions[index], ends[index]
        house = House(row[2], row[3], row[4], row[5], row[6])
        ends[index + 1] = used + _list_inputs(house, row[0], row[1], slots[used:], values[used:])
    return values[: ends[-1]], slots[: ends[-1]], ends


@lean
def judge(house: House, own: int, theirs: int, network: Network, scratch: Scratch) -> None:
    """Leaves the chances of the side to throw in `scratch.results`, by edge and then result."""
    slots, values, wide, narrow, results = scratch
    first, first_bias, second, second_bias, last, last_bias = network
    for unit in range(len(wide)):
        wide[unit] = first_bias[unit]
    for entry in range(_list_inputs(house, own, theirs, slots, values)):
        slot, value = np.uint64(slots[entry]), values[entry]
        for unit in range(len(wide)):
            wide[unit] += value * first[slot, unit]
    for unit in range(len(narrow)):
        narrow[unit] = second_bias[unit]
    for source in range(len(wide)):
        value = wide[source]
        if value > 0:
            for unit in range(len(narrow)):
                narrow[unit] += value * second[source, unit]
    for edge in range(3):
        total = 0.0
        for result in range(3):
            score = last_bias[3 * edge + result]
            for unit in range(len(narrow)):
                score += max(narrow[unit], np.float32(0)) * last[unit, 3 * edge + result]
            results[edge, result] = math.exp(score)
            total += results[edge, result]
        for result in range(3):
            results[edge, result] /= total


@lean
def lead(house: House, own: int, theirs: int, edge: int, network: Network, scratch: Scratch) -> float:
    """By how much the side to throw is likelier to win than to lose, as the expert reckons it when choosing."""
    judge(house, own, theirs, network, scratch)
    results = scratch.results
    hoped, even = results[edge, WIN] - results[edge, LOSS], results[EVEN, WIN] - results[EVEN, LOSS]
    return HOPE * hoped + (1 - HOPE) * even  # type: ignore[no-any-return]

"""The network's inputs and output for one packed position at a time. A test holds them equal to NumPy's."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.rules.barakatta.board import GOAL, HOME, INNER

from ..barakatta import features
from ..barakatta.features import ALL_BOXES, BOX_AT, BOX_OPPOSITE, INPUTS, OUTER_BOXES, SIDE, Floats
from ..barakatta.network import Network
from ..barakatta.threats import PLACES, THREATS
from .compiling import compiled
from .packed import KILLED, House, step_of

WIDE, NARROW = 128, 32
MOST_INPUTS = 96
"""No position has more inputs than this that are not zero."""


class Scratch(NamedTuple):
    slots: NDArray[np.int64]
    values: Floats
    wide: Floats
    narrow: Floats


def new_scratch() -> Scratch:
    return Scratch(np.zeros(MOST_INPUTS, np.int64), *(np.zeros(n, np.float32) for n in (MOST_INPUTS, WIDE, NARROW)))


@compiled
def _list_side(
    house: House, own: int, theirs: int, block: int, slots: NDArray[np.int64], values: Floats, count: int
) -> int:
    has_killed, hunts_inside = int(own & KILLED != 0), int(theirs & KILLED != 0)
    entering = int(step_of(theirs, 0) == HOME)
    boxes = prey = at_home = outside = in_goal = progress = 0
    danger = at_stake = 0.0
    for coin in range(house.coins):
        step = step_of(own, coin)
        shares = coin > 0 and step == step_of(own, coin - 1)
        slots[count], values[count] = (
            block + features.COINS + (4 * hunts_inside + 2 * has_killed + shares) * PLACES + step + 1,
            1,
        )
        count += 1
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


@compiled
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
def input_rows(positions: NDArray[np.int64], scratch: Scratch) -> Floats:
    """Each position is a row: the side to throw, the other side, and the five numbers of its House."""
    rows = np.zeros((len(positions), INPUTS), np.float32)
    for index in range(len(positions)):
        row = positions[index]
        house = House(row[2], row[3], row[4], row[5], row[6])
        for entry in range(_list_inputs(house, row[0], row[1], scratch.slots, scratch.values)):
            rows[index, scratch.slots[entry]] += scratch.values[entry]
    return rows


@compiled
def chances(house: House, own: int, theirs: int, network: Network, scratch: Scratch) -> tuple[float, float]:
    """The chances that the side to throw wins, and that it loses."""
    slots, values, wide, narrow = scratch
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
    win, loss, draw = last_bias[0], last_bias[1], last_bias[2]
    for unit in range(len(narrow)):
        value = max(narrow[unit], np.float32(0))
        win, loss, draw = (
            win + value * last[unit, 0],
            loss + value * last[unit, 1],
            draw + value * last[unit, 2],
        )
    top = max(win, loss, draw)
    win, loss, draw = math.exp(win - top), math.exp(loss - top), math.exp(draw - top)
    return win / (win + loss + draw), loss / (win + loss + draw)

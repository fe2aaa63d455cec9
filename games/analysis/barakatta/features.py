"""The network's inputs: one block for the side to throw, one for the other, and the house rules."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from games.rules.barakatta import Barakatta
from games.rules.barakatta.board import GOAL, HOME, INNER, OPPOSITE

from .threats import IN_REACH, PLACES, THREATS

Floats = NDArray[np.float32]

COMMON_THROWS = 5
COUNTS = 7
LAGGARDS, LAGGING_PLACES = 2, INNER + 2
# Where each group of inputs begins within a side's block.
COINS = 0  # by which sides have killed, whether the coin shares its place, and the place
LAGGING = COINS + 8 * PLACES  # by which sides have killed, the place of each hindmost coin, as far as the gate
EXPOSED = LAGGING + 4 * LAGGARDS * LAGGING_PLACES  # by place, the threat to a coin there
AT_HOME = EXPOSED + PLACES  # these three by how many coins
OUTSIDE = AT_HOME + COUNTS
IN_GOAL = OUTSIDE + COUNTS
STUCK = IN_GOAL + COUNTS  # these five by throw, from 1 to 5
SHELTERS = STUCK + COMMON_THROWS
KILLS = SHELTERS + COMMON_THROWS
CORNERED = KILLS + COMMON_THROWS  # it can be played only into easy reach, then only into some
HAS_KILLED = CORNERED + 2 * COMMON_THROWS
PROGRESS = HAS_KILLED + 1
DANGER = PROGRESS + 1
AT_STAKE = DANGER + 1
SIDE = AT_STAKE + 1
HOUSE_RULES = 2 * SIDE
INPUTS = HOUSE_RULES + 8

# Sets of boxes are bit masks, with one bit for each step.
OUTER_BOXES, ALL_BOXES = (1 << INNER) - 1, (1 << GOAL + 1) - 1
BOX_AT = np.array([0] + [1 << step for step in range(GOAL + 1)])
BOX_OPPOSITE = np.array([0] + [1 << OPPOSITE[step] for step in range(GOAL + 1)])
_STRIDES = np.arange(1, COMMON_THROWS + 1)
_TALLIES = np.array([(step == HOME, step < INNER, step == GOAL) for step in range(HOME, GOAL + 1)], np.intp)
_TALLY_STARTS = np.array([AT_HOME, OUTSIDE, IN_GOAL])


def safe_boxes(rules: Barakatta) -> int:
    return sum(1 << step for step in rules.safe)


@cache
def house_inputs(rules: Barakatta) -> Floats:
    sizes = [rules.coins == coins for coins in (6, 4, 3, 2)]
    changes = [
        rules.corners != "safe",
        rules.gate != "wait",
        rules.entry != "up_to",
        rules.unspent != "reverse",
    ]
    return np.array(sizes + changes, np.float32)


def inputs_of(rules: Barakatta, coins: NDArray[np.intp], killed: NDArray[np.intp]) -> Floats:
    """One row for each position. Both arrays go by position, then side, the side to throw first."""
    count, laps, safe = len(coins), int(rules.gate == "lap"), safe_boxes(rules)
    places = coins + 1
    boxes = BOX_AT[places]
    shares = np.zeros(places.shape, np.bool_)
    shares[..., 1:] = places[..., 1:] == places[..., :-1]

    hunters = places[:, ::-1]
    table = (4 * laps + 2 * killed[:, ::-1] + (hunters[..., 0] == 0))[..., None]
    pairs = ((table * PLACES + hunters) * PLACES)[..., None, :] + places[..., None]
    threats = (THREATS.take(pairs) @ ~shares[:, ::-1, :, None])[..., 0] * (boxes & ~safe != 0)

    own = np.bitwise_or.reduce(boxes, axis=2)[..., None]
    prey = np.bitwise_or.reduce(BOX_OPPOSITE[hunters], axis=2)[..., None] & ~safe
    ahead = own << _STRIDES
    outer = (ahead | ahead >> INNER if laps else ahead) & OUTER_BOXES
    landings = np.where(killed[..., None], ahead & ALL_BOXES, outer) & ~(own & ~safe)

    blocks = np.arange(0, 2 * count * SIDE, SIDE).reshape(count, 2, 1)
    kills = (2 * killed[:, ::-1] + killed)[..., None]
    slots = blocks + COINS + (2 * kills + shares) * PLACES + places
    flat = np.bincount(slots.ravel(), minlength=2 * count * SIDE).astype(np.float32)
    lagging = np.minimum(places[..., :LAGGARDS], LAGGING_PLACES - 1)
    flat[blocks + LAGGING + (LAGGARDS * kills + np.arange(LAGGARDS)) * LAGGING_PLACES + lagging] = 1
    flat[blocks + EXPOSED + places] = threats
    flat[blocks + _TALLY_STARTS + _TALLIES[places].sum(axis=2)] = 1
    sides = flat.reshape(count, 2, SIDE)
    sides[..., STUCK:SHELTERS] = landings == 0
    sides[..., SHELTERS:KILLS] = landings & safe != 0
    sides[..., KILLS:CORNERED] = landings & prey != 0
    reach = np.bitwise_or.reduce(IN_REACH[laps, killed[:, ::-1, None], hunters], axis=2)[..., None] & ~safe
    options = landings[:, :, None]
    sides[..., CORNERED:HAS_KILLED] = ((options != 0) & (options & ~reach == 0)).reshape(count, 2, -1)
    sides[..., HAS_KILLED] = killed
    sides[..., PROGRESS] = places.sum(axis=2) / GOAL - rules.coins / 2
    sides[..., DANGER] = threats.sum(axis=2)
    sides[..., AT_STAKE] = (threats * places).sum(axis=2) / INNER

    inputs = np.empty((count, INPUTS), np.float32)
    inputs[:, :HOUSE_RULES] = flat.reshape(count, HOUSE_RULES)
    inputs[:, HOUSE_RULES:] = house_inputs(rules)
    return inputs

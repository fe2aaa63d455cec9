"""The network's inputs: a block for each seat, beginning with the one to throw, and then the house rules.

A game for two has its own inputs. The inputs for three or four players come after them. A coin's cell is its step plus
one.
"""

from functools import cache, lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.rules.barakatta import SEVEN
from games.rules.cowrie import Cowrie
from games.rules.cowrie.layout import Layout

from .threats import CELLS, reaches_on, threats_on

Floats = NDArray[np.float32]

COMMON_THROWS = 5
COUNTS = 7
LAGGARDS, LAGGING_CELLS = 2, SEVEN.inner + 2
# Where each group of inputs begins within a side's block.
COINS = 0  # by which sides have killed, whether the coin shares its cell, and the cell
LAGGING = COINS + 8 * CELLS  # by which sides have killed, the cell of each hindmost coin, as far as the gate
EXPOSED = LAGGING + 4 * LAGGARDS * LAGGING_CELLS  # by cell, the threat to a coin there
AT_HOME = EXPOSED + CELLS  # these three by how many coins
OUTSIDE = AT_HOME + COUNTS
IN_GOAL = OUTSIDE + COUNTS
STUCK = IN_GOAL + COUNTS  # these five by throw, for the lowest five
SHELTERS = STUCK + COMMON_THROWS
KILLS = SHELTERS + COMMON_THROWS
CORNERED = KILLS + COMMON_THROWS  # every move ends in a rival's easy reach; then the same for any reach
HAS_KILLED = CORNERED + 2 * COMMON_THROWS
PROGRESS = HAS_KILLED + 1
DANGER = PROGRESS + 1
AT_STAKE = DANGER + 1
SIDE = AT_STAKE + 1
HOUSE_RULES = 2 * SIDE
INPUTS = HOUSE_RULES + 8
# At a larger table: a block for each edge, and one that a partner takes in place of the third.
PARTNER = 4
TABLE_RULES = 5 * SIDE
EMPTY_EDGES = TABLE_RULES + 8
IN_PAIRS = EMPTY_EDGES + 4
TABLE_INPUTS = IN_PAIRS + 1
FAMILY_RULES = (
    ("dice", "long"),
    ("again", "high"),
    ("entry", "one"),
    ("entry", "one_five"),
    ("entry", "high"),
    ("entry", "none"),
    ("third", "void"),
    ("doubles", "loose"),
    ("doubles", "bound"),
    ("passing", "wall"),
)
"""Only a game's network for family rules has inputs for these. They come last: once for two, and once for more."""
FAMILY_INPUTS = INPUTS + TABLE_INPUTS


@cache
def boxes_on(layout: Layout) -> NDArray[np.int64]:
    """The bit for the box that a coin is on. The indexes are its seat's edge, counted from ours, and its cell."""
    boxes = np.zeros((4, CELLS), np.int64)
    for quarters, turned in enumerate(layout.turned):
        boxes[quarters, [step + 1 for step in turned]] = [1 << box for box in turned.values()]
    return boxes


_TALLY_STARTS = np.array([AT_HOME, OUTSIDE, IN_GOAL])


def safe_boxes(rules: Cowrie) -> int:
    """The safe steps, as a bit mask."""
    return sum(1 << step for step in rules.safe)


@lru_cache(maxsize=512)
def house_inputs(rules: Cowrie) -> Floats:
    """The inputs that say which house rules apply."""
    sizes = [rules.coins == coins for coins in (6, 4, 3, 2)]
    changes = [
        rules.corners != "safe",
        rules.gate != "wait",
        rules.entry == "exact",
        rules.unspent != "reverse",
    ]
    return np.array(sizes + changes, np.float32)


def family_rules_of(rules: Cowrie) -> list[int]:
    """The indexes of those FAMILY_RULES that differ from the game's Standard, and have an effect."""
    standard = type(rules)()
    return [
        index
        for index, (option, value) in enumerate(FAMILY_RULES)
        if getattr(rules, option) == value != getattr(standard, option) and (value != "wall" or rules.doubles != "none")
    ]


def inputs_of(
    rules: Cowrie, coins: NDArray[np.intp], killed: NDArray[np.intp], seated: NDArray[np.bool_] | None = None
) -> Floats:
    """One row for each position. The arrays go by position, then by seat: two, or the four edges."""
    count, seats = killed.shape
    seated = np.ones(killed.shape, np.bool_) if seated is None else seated
    blocks = _blocks(rules, coins + 1, killed, seated)
    if seats == 2:
        return np.hstack([blocks.reshape(count, -1), np.tile(house_inputs(rules), (count, 1))])
    inputs, in_pairs = np.zeros((count, TABLE_INPUTS), np.float32), rules.teams == "pairs"
    for seat, block in enumerate((0, 1, PARTNER if in_pairs else 2, 3)):
        inputs[:, block * SIDE : (block + 1) * SIDE] = blocks[:, seat] * seated[:, seat, None]
    inputs[:, TABLE_RULES:EMPTY_EDGES], inputs[:, EMPTY_EDGES:IN_PAIRS] = house_inputs(rules), ~seated
    inputs[:, IN_PAIRS] = in_pairs
    return inputs


class _Surroundings(NamedTuple):
    """For each seat, where the other seats' coins are and what they threaten."""

    threats: Floats
    prey: NDArray[np.int64]
    partners: NDArray[np.int64]
    reach: NDArray[np.int64]
    rivals_killed: NDArray[np.intp]


def _surroundings(
    rules: Cowrie, cells: NDArray[np.intp], shares: NDArray[np.bool_], killed: Any, seated: Any
) -> _Surroundings:
    layout, laps, seats = rules.layout, int(rules.gate == "lap"), killed.shape[1]
    threats, reach = np.zeros(cells.shape, np.float32), np.zeros((*killed.shape, 2), np.int64)
    prey, partners, rivals_killed = np.zeros((3, *killed.shape), np.int64)
    for offset in range(1, seats):
        order, quarters = (np.arange(seats) + offset) % seats, offset * 4 // seats
        hunters, inside, there = cells[:, order], killed[:, order], seated[:, order]
        boxes = np.bitwise_or.reduce(boxes_on(layout)[quarters][hunters], axis=2) * there
        if rules.side_of(offset) == 0:
            partners |= boxes
            continue
        table = (4 * laps + 2 * inside + (hunters[..., 0] == 0))[..., None]
        pairs = ((table * CELLS + hunters) * CELLS)[..., None, :] + cells[..., None]
        counted = ~shares[:, order] & there[..., None]
        threats += (threats_on(layout)[quarters].take(pairs) @ counted[..., None])[..., 0]
        reaches = reaches_on(layout)[quarters, laps][inside[..., None], hunters]
        reach |= np.bitwise_or.reduce(reaches, axis=2) * there[..., None]
        prey |= boxes
        rivals_killed |= inside
    return _Surroundings(threats, prey, partners, reach, rivals_killed)


def _blocks(rules: Cowrie, cells: NDArray[np.intp], killed: NDArray[np.intp], seated: NDArray[np.bool_]) -> Floats:
    layout, safe, size = rules.layout, safe_boxes(rules), killed.size * SIDE
    boxes, shares = boxes_on(layout)[0][cells], np.zeros(cells.shape, np.bool_)
    shares[..., 1:] = cells[..., 1:] == cells[..., :-1]
    others = _surroundings(rules, cells, shares, killed, seated)
    # No single coin can kill a double.
    threats = others.threats * ((boxes & ~safe != 0) & ~shares & ~np.roll(shares, -1, axis=-1))

    own = np.bitwise_or.reduce(boxes, axis=2)[..., None]
    ahead = own << np.array(list(layout.throws)[:COMMON_THROWS])
    outer = (ahead | ahead >> layout.inner if rules.gate == "lap" else ahead) & (1 << layout.inner) - 1
    landings = np.where(killed[..., None], ahead & (2 << layout.goal) - 1, outer)
    landings &= ~((own | others.partners[..., None]) & ~safe)

    starts = np.arange(0, size, SIDE).reshape(*killed.shape, 1)
    kills = (2 * others.rivals_killed + killed)[..., None]
    flat = np.zeros(size, np.float32)
    np.add.at(flat, starts + COINS + (2 * kills + shares) * CELLS + cells, np.float32(1))
    lagging = np.minimum(cells[..., :LAGGARDS], LAGGING_CELLS - 1)
    flat[starts + LAGGING + (LAGGARDS * kills + np.arange(LAGGARDS)) * LAGGING_CELLS + lagging] = 1
    flat[starts + EXPOSED + cells] = threats
    tallies = np.stack([cells == 0, cells <= layout.inner, cells > layout.goal], axis=-1).sum(axis=2)
    flat[starts + _TALLY_STARTS + tallies] = 1
    sides = flat.reshape(*killed.shape, SIDE)
    sides[..., STUCK:SHELTERS] = landings == 0
    sides[..., SHELTERS:KILLS] = landings & safe != 0
    sides[..., KILLS:CORNERED] = landings & others.prey[..., None] & ~safe != 0
    options, reach = landings[:, :, None], others.reach[..., None] & ~safe
    sides[..., CORNERED:HAS_KILLED] = ((options != 0) & (options & ~reach == 0)).reshape(*killed.shape, -1)
    sides[..., HAS_KILLED] = killed
    sides[..., PROGRESS] = cells.sum(axis=2) / layout.goal - rules.coins / 2
    sides[..., DANGER] = threats.sum(axis=2)
    sides[..., AT_STAKE] = (threats * cells).sum(axis=2) / layout.inner
    return sides

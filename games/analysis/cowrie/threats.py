"""How likely one coin is to be able to land on another in its player's next turn."""

from collections.abc import Iterator
from functools import cache

import numpy as np
from numpy.typing import NDArray

from games.rules.barakatta import SEVEN
from games.rules.cowrie.layout import HOME, Layout

CELLS = SEVEN.goal - HOME + 1
"""A coin's cell is its step plus one, so that home is 0. A smaller board leaves some cells unused."""
LONGEST_RUN = 3


def _banks(layout: Layout, entering: bool, throws_left: int) -> Iterator[tuple[tuple[int, ...], float]]:
    """Each bank that a turn's throws can make, with its chance."""
    for throw, chance in layout.odds.items():
        banked = () if entering and throw in layout.bring_on else (throw,)
        if throw not in layout.throw_again or throws_left == 1:
            yield banked, chance
            continue
        # A 5 or 6 mostly empties the home, and a 1 mostly does not.
        for rest, then in _banks(layout, entering and throw not in (5, 6), throws_left - 1):
            yield banked + rest, chance * then


def _reach(layout: Layout, entering: bool) -> NDArray[np.float64]:
    """For each distance, the chance that some of a turn's throws add up to it."""
    reach = np.zeros(CELLS)
    for bank, chance in _banks(layout, entering, LONGEST_RUN):
        sums = {0}
        for throw in bank:
            sums |= {total + throw for total in sums}
        reach[list(sums - {0})] += chance
    return reach


@cache
def threats_on(layout: Layout) -> NDArray[np.float32]:
    """The chance that one coin, the hunter, can land on another in its next turn.

    The indexes are: the hunter's edge counted from the prey's, whether coins go round again, whether the hunter has
    killed, whether it has coins at home, its cell, and the prey's cell.
    """
    table, hunters = np.zeros((4, 2, 2, 2, CELLS, CELLS), np.float32), np.arange(layout.goal)
    reach = _reach(layout, entering=False), _reach(layout, entering=True)
    entry = sum(layout.odds[throw] for throw in layout.bring_on)
    for quarters, laps, has_killed, entering in np.ndindex(4, 2, 2, 2):
        for step, box in layout.turned[-quarters].items():
            if box < layout.inner or has_killed:
                threats = table[quarters, laps, has_killed, entering, :, step + 1]
                distances = (box - hunters) % layout.inner if laps and not has_killed else box - hunters
                threats[0], threats[hunters + 1] = entry * reach[0][box], reach[entering][distances.clip(0)]
    return table


@cache
def reaches_on(layout: Layout) -> NDArray[np.int64]:
    """Two bit masks of the prey's steps: those that a hunter can easily reach, and those that it might reach.

    The indexes are: the hunter's edge, whether coins go round again, whether it has killed, and its cell.
    """
    threats = threats_on(layout)[:, :, :, 0, :, 1:]
    return np.stack([(threats > least) @ (1 << np.arange(SEVEN.goal + 1)) for least in (0.2, 0.02)], axis=-1)

"""The exact chances of every position with two or three pieces, reachable from the opening or not."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from games.rules.goose import Goose
from games.rules.goose.board import FINISH

from .fast_rules import ROLLS, SQUARES, is_held, lone_steps, resting_pieces, step

MOST_PIECES = 3
UNSETTLED = 1e-7
"""The solver stops when no game has more than this chance of lasting longer. That bounds the error."""
SWEEPS_BETWEEN_CHECKS = 12


class Solution(NamedTuple):
    indexes: list[int]
    """For each piece, its index along an axis of `chances`."""
    chances: NDArray[np.float64]
    """One axis for each piece in turn order. The last has each one's chance of winning, then the draw."""

    def of(self, pieces: list[int]) -> list[float]:
        chances: list[float] = self.chances[tuple(self.indexes[piece] for piece in pieces)].tolist()
        return chances


@lru_cache(maxsize=8)
def solve(rules: Goose, count: int) -> Solution:
    resting = np.array(resting_pieces(rules), np.uint8)
    indexes = np.zeros(len(SQUARES), np.int32)
    indexes[resting] = range(len(resting))
    shape = (len(resting),) * count
    pieces = [resting[axis] for axis in np.indices(shape).reshape(count, -1)]
    states = len(pieces[0])

    _, rolls, ways = np.unique(lone_steps(rules), axis=1, return_index=True, return_counts=True)
    wins, draws = np.zeros(states), np.zeros(states)
    origins, targets, weights = [], [], []
    for roll, chance in zip(rolls.tolist(), ways / len(ROLLS), strict=True):
        after = step(rules, pieces, roll)
        won, drawn = after[-1] == FINISH, np.logical_and.reduce([is_held(piece) for piece in after])
        wins += chance * won
        draws += chance * drawn
        going = np.flatnonzero(~won & ~drawn)
        origins.append(going)
        targets.append(np.ravel_multi_index([indexes[piece[going]] for piece in after], shape))
        weights.append(np.full(len(going), chance))
    coordinates = np.concatenate(origins).astype(np.int32), np.concatenate(targets).astype(np.int32)
    onward = csr_array((np.concatenate(weights), coordinates), shape=(states, states))
    return Solution(indexes.tolist(), _settle(onward, wins, draws, count).reshape(*shape, count + 1))


def _settle(
    onward: csr_array, wins: NDArray[np.float64], draws: NDArray[np.float64], count: int
) -> NDArray[np.float64]:
    """Adds up the chances of ending at each later step. A win n steps from now is the nth piece's."""
    chances = np.zeros((count + 1, len(wins)))
    steps, unsettled = 0, 1.0
    while unsettled > UNSETTLED:
        for _ in range(SWEEPS_BETWEEN_CHECKS):
            chances[steps % count] += wins
            chances[count] += draws
            wins, steps = onward @ wins, steps + 1
            draws = onward @ draws if draws.any() else draws
        unsettled = 1 - chances.sum(axis=0).min()
    return np.ascontiguousarray((chances / chances.sum(axis=0)).T)

"""The chances of positions with too many pieces to solve, from many games played out at once."""

import numpy as np
from numpy.typing import NDArray

from games.rules.goose import Goose
from games.rules.goose.board import FINISH

from .fast_rules import ROLLS, step

AT_ONCE = 100_000
SEED = 63


def simulate(rules: Goose, positions: list[list[int]], games: int) -> NDArray[np.float64]:
    """Each piece's share of the wins from each position. Three pieces or more cannot draw."""
    chance = np.random.default_rng(SEED)
    starts = np.array(positions, np.uint8)
    wins = np.zeros(starts.shape)
    batch = max(1, AT_ONCE // games)
    for first in range(0, len(starts), batch):
        sources = np.repeat(np.arange(first, min(first + batch, len(starts)), dtype=np.int32), games)
        pieces = [column[sources] for column in starts.T]
        while len(sources):
            for rolls in chance.integers(len(ROLLS), size=(len(pieces), len(sources)), dtype=np.uint16):
                pieces = step(rules, pieces, rolls)
            going = np.ones(len(sources), np.bool_)
            for index, piece in enumerate(pieces):
                won = going & (piece == FINISH)
                np.add.at(wins[:, index], sources[won], 1.0)
                going ^= won
            kept = np.flatnonzero(going)
            sources, pieces = sources.take(kept), [piece.take(kept) for piece in pieces]
    return wins / games

"""The value network: from a position at the start of a turn, the chances of the side to throw."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from .features import Floats

WEIGHTS = Path(__file__).with_name("weights.npz")
WIN, LOSS, DRAW = range(3)
EVEN, STRONGER, WEAKER = 0, 1, -1
"""A side's edge: it is an expert against an expert, an expert against the careful player, or the reverse."""
HOPE = 0.9
"""The share of a choice that counts on an edge. When all is nearly lost, only this shows where the chances lie."""


class Network(NamedTuple):
    first: Floats
    first_bias: Floats
    second: Floats
    second_bias: Floats
    last: Floats
    last_bias: Floats

    def layers(self, inputs: Floats) -> tuple[Floats, Floats, Floats]:
        """By position: both hidden layers, then for each edge the chances of a win, a loss and a draw."""
        wide = np.maximum(inputs @ self.first + self.first_bias, 0)
        narrow = np.maximum(wide @ self.second + self.second_bias, 0)
        scores = (narrow @ self.last + self.last_bias).reshape(-1, 3, 3)
        weights = np.exp(scores - scores.max(axis=2, keepdims=True))
        return wide, narrow, weights / weights.sum(axis=2, keepdims=True)

    def save(self, path: Path) -> None:
        """Replaces the file in one step, since a running site may be reading it."""
        draft = path.with_name(path.name + ".part")
        with draft.open("wb") as file:
            np.savez(file, **self._asdict())
        draft.replace(path)


def load(path: Path) -> Network:
    with np.load(path) as arrays:
        return Network(**arrays)


@cache
def trained() -> Network:
    return load(WEIGHTS)

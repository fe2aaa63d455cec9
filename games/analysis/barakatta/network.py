"""The value network: from a position at the start of a turn, the chances of the side to throw."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from .features import Floats

WEIGHTS = Path(__file__).with_name("weights.npz")
WIN, LOSS, DRAW = range(3)


class Network(NamedTuple):
    first: Floats
    first_bias: Floats
    second: Floats
    second_bias: Floats
    last: Floats
    last_bias: Floats

    def layers(self, inputs: Floats) -> tuple[Floats, Floats, Floats]:
        """Both hidden layers, then the chances of a win, a loss and a draw, with a row for each position."""
        wide = np.maximum(inputs @ self.first + self.first_bias, 0)
        narrow = np.maximum(wide @ self.second + self.second_bias, 0)
        scores = narrow @ self.last + self.last_bias
        weights = np.exp(scores - scores.max(axis=1, keepdims=True))
        return wide, narrow, weights / weights.sum(axis=1, keepdims=True)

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

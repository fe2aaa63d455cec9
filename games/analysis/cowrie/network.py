"""The value network, one for each board: from a position at the start of a turn, each seat's chances."""

from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.rules import preset_of
from games.rules.cowrie import Cowrie

from .features import INPUTS, Floats

WEIGHTS = Path(__file__).with_name("weights")
WIN, LOSS, DRAW = range(3)
EVEN, STRONGER, WEAKER = 0, 1, -1
"""A side's edge in a game for two: the expert against itself, against an earlier version, or the reverse."""
HOPE = 0.3
"""The share of a choice that counts on an edge. When all is nearly lost, this shows where the chances lie."""
TABLE, OUTPUTS = 9, 14
"""Three outputs for each edge come first. Then, at a larger table: which of four seats wins, or a draw."""


class Network(NamedTuple):
    first: Floats
    first_bias: Floats
    second: Floats
    second_bias: Floats
    last: Floats
    last_bias: Floats

    def scores(self, inputs: Any, offset: int = 0) -> tuple[Floats, Floats, Floats]:
        """By position: both hidden layers, and every output's score. `offset` is where these inputs begin."""
        wide = np.maximum(inputs @ self.first[offset : offset + inputs.shape[1]] + self.first_bias, 0)
        narrow = np.maximum(wide @ self.second + self.second_bias, 0)
        return wide, narrow, narrow @ self.last + self.last_bias

    def layers(self, inputs: Floats) -> tuple[Floats, Floats, Floats]:
        """In a game for two, by position: both hidden layers, then for each edge a win, a loss and a draw."""
        wide, narrow, scores = self.scores(inputs)
        return wide, narrow, shares(scores[:, :TABLE].reshape(-1, 3, 3))

    def at_a_table(self, inputs: Floats, seated: NDArray[np.bool_]) -> Floats:
        """By position, the chance of each edge that it is the one to win. What is left is the draw's."""
        scores = self.scores(inputs, INPUTS)[-1][:, TABLE:]
        scores[:, :4][~seated] = -np.inf
        return shares(scores)[:, :4]

    def save(self, path: Path) -> None:
        """In half precision. It replaces the file in one step, since a running site may be reading it."""
        draft = path.with_name(path.name + ".part")
        with draft.open("wb") as file:
            arrays: dict[str, Any] = {name: array.astype(np.float16) for name, array in self._asdict().items()}
            np.savez(file, **arrays)
        draft.replace(path)


def shares(scores: Floats) -> Floats:
    weights = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return np.asarray(weights / weights.sum(axis=-1, keepdims=True))


def load(path: Path) -> Network:
    with np.load(path) as arrays:
        return Network(**{name: array.astype(np.float32) for name, array in arrays.items()})


def weights_of(game: str, preset: str = "") -> Path:
    return WEIGHTS / (f"{game}_{preset}.npz" if preset else f"{game}.npz")


@cache
def trained(game: str) -> Network:
    return load(weights_of(game))


@cache
def network_for(rules: Cowrie, is_table: bool) -> Network:
    """A preset may have one of its own, for two."""
    own = weights_of(rules.name, preset_of(rules) or "house_rules")
    return load(own) if own.exists() and not is_table else trained(rules.name)

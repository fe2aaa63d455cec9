"""The value network. It gives each seat's chances at the start of a turn. Each game has its own weights."""

from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.rules import preset_of
from games.rules.cowrie import Cowrie

from .features import FAMILY_INPUTS, FAMILY_RULES, INPUTS, Floats, family_rules_of

WEIGHTS = Path(__file__).with_name("weights")
FAMILIES = "families"
WIN, LOSS, DRAW = range(3)
EVEN, STRONGER, WEAKER = 0, 1, -1
"""A side's strength in a game for two: the expert against itself, against an earlier version, or the reverse."""
STRENGTH_WEIGHT = 0.3
"""How much a choice assumes that the expert is the stronger side. This tells moves apart in a nearly lost game."""
TABLE, OUTPUTS = 9, 14
"""The first nine outputs are a win, a loss and a draw for each strength. The rest are for three or four players."""


class Network(NamedTuple):
    first: Floats
    first_bias: Floats
    second: Floats
    second_bias: Floats
    last: Floats
    last_bias: Floats

    def scores(self, inputs: Any, offset: int = 0) -> tuple[Floats, Floats, Floats]:
        """For each position, both hidden layers and the raw outputs. `offset` is the index of the first input."""
        wide = np.maximum(inputs @ self.first[offset : offset + inputs.shape[1]] + self.first_bias, 0)
        narrow = np.maximum(wide @ self.second + self.second_bias, 0)
        return wide, narrow, narrow @ self.last + self.last_bias

    def for_two(self, inputs: Floats) -> Floats:
        """For each position of a game for two: a win, a loss and a draw for each strength."""
        scores = self.scores(inputs)[-1]
        return softmax(scores[:, :TABLE].reshape(-1, 3, 3))

    def at_a_table(self, inputs: Floats, seated: NDArray[np.bool_]) -> Floats:
        """For each position of a game for three or four, each edge's chance of winning. The rest is a draw."""
        scores = self.scores(inputs, INPUTS)[-1][:, TABLE:]
        scores[:, :4][~seated] = -np.inf
        return softmax(scores)[:, :4]

    def save(self, path: Path) -> None:
        """Saves in half precision. The file is replaced in one step, because a running site may be reading it."""
        draft = path.with_name(path.name + ".part")
        with draft.open("wb") as file:
            arrays: dict[str, Any] = {name: array.astype(np.float16) for name, array in self._asdict().items()}
            np.savez_compressed(file, **arrays)
        draft.replace(path)


def softmax(scores: Floats) -> Floats:
    weights = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return np.asarray(weights / weights.sum(axis=-1, keepdims=True))


def load(path: Path) -> Network:
    with np.load(path) as arrays:
        return Network(**{name: array.astype(np.float32) for name, array in arrays.items()})


def weights_of(game: str, preset: str = "") -> Path:
    return WEIGHTS / (f"{game}_{preset}.npz" if preset else f"{game}.npz")


@cache
def trained(game: str, kind: str = "") -> Network:
    return load(weights_of(game, kind))


@lru_cache(maxsize=512)
def network_for(rules: Cowrie, is_table: bool) -> Network:
    """The network for family rules, if any apply. Otherwise the preset's own, in a game for two, or the game's."""
    if family_rules := family_rules_of(rules):
        network = trained(rules.name, FAMILIES)
        # Those inputs are the same in every position, so they are added to the bias.
        rows = network.first[FAMILY_INPUTS + is_table * len(FAMILY_RULES) :][family_rules]
        return network._replace(first_bias=network.first_bias + rows.sum(axis=0))
    preset = preset_of(replace(rules, places="first", passing="free")) or "house_rules"
    return (
        trained(rules.name, preset) if weights_of(rules.name, preset).exists() and not is_table else trained(rules.name)
    )

"""Trains the network in rounds: it plays some games, and then takes gradient steps towards their results."""

from collections.abc import Callable
from itertools import pairwise
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from games.analysis.cowrie.network import FAMILIES, OUTPUTS, TABLE, Network, softmax

from ..cowrie.features import FAMILY_RULES, INPUTS, TABLE_INPUTS, Floats
from .compiling import compiled
from .fast_network import NARROW, WIDE, input_rows, new_scratch
from .fast_rules import EMPTY, LAYOUTS, PackedRules
from .openings import opening
from .schedules import FAMILY_SCHEDULES
from .selfplay import STRENGTH, play_out
from .turns import Integers, falls_of, new_nodes

ROUND = 200
"""The number of games in one round."""
BATCH = 512
DICE = 4096
FIRST_RATE, REFINING_RATE, LAST_RATE = 1e-3, 4e-4, 1e-5
FIRST_DECAY, LAST_DECAY = 0.8, 0.4
VERSIONS = 20
"""How many earlier versions are kept along the way, to play against."""
_IS_TABLE = 2 + PackedRules._fields.index("is_table")


def train(games: int, seed: int, on_round: Callable[[int], object], game: str) -> Network:
    """Trains a new network. After each round, `on_round` is called with the number of games in it."""
    chance = np.random.default_rng(seed)
    return _learn(untrained(chance), games, chance, on_round, game, "")


def refine(
    network: Network, games: int, seed: int, on_round: Callable[[int], object], game: str, preset: str
) -> Network:
    """Trains a copy of a game's network further, on one preset for two players. The copy suits only that preset.

    If `preset` is FAMILIES, the copy gets the inputs for family rules, and learns those for any number of players.
    """
    more = np.zeros((2 * len(FAMILY_RULES), WIDE), np.float32)
    first = np.vstack([network.first, more]) if preset == FAMILIES else network.first[:INPUTS]
    copy = Network(*(array.copy() for array in network._replace(first=first)))
    _learn(copy, games, np.random.default_rng(seed), on_round, game, preset)
    if preset == FAMILIES and games >= FAMILY_SCHEDULES[game].games:
        # These inputs never occur on this board. As zeros, their weights take no room in the file.
        copy.first[(copy.first == first).all(axis=1)] = 0
    return copy


def _learn(
    network: Network, games: int, chance: np.random.Generator, on_round: Callable[[int], object], game: str, preset: str
) -> Network:
    versions = list[Network]()
    first_rate, first_decay = (REFINING_RATE, LAST_DECAY) if preset else (FIRST_RATE, FIRST_DECAY)
    optimiser, scratch, nodes = Adam(network), new_scratch(), new_nodes()
    for played in range(0, games, ROUND):
        left = 1 - played / games
        if len(versions) <= VERSIONS * (1 - left):
            versions.append(Network(*(array.copy() for array in network)))
        # The first version knows nothing, and is left out once there is another.
        earlier = versions[chance.integers(min(1, len(versions) - 1), len(versions))]
        decay = LAST_DECAY + (first_decay - LAST_DECAY) * left**4
        openings = [opening(chance, game, preset) for _ in range(min(ROUND, games - played))]
        dice = [chance.choice(falls_of(LAYOUTS[each.packed.board]), DICE) for each in openings]
        results = [
            play_out(*each, decay, network, earlier, scratch, nodes) for each in zip(openings, dice, strict=True)
        ]
        positions, targets = (np.concatenate(part) for part in zip(*results, strict=True))
        wanted, order = _wanted_outputs(positions, targets), chance.permutation(len(positions))
        for batch in np.array_split(order, max(1, len(order) // BATCH)):
            inputs = csr_array(input_rows(positions[batch]), (len(batch), len(network.first)))
            optimiser.step(gradients(network, inputs, wanted[batch]), LAST_RATE + (first_rate - LAST_RATE) * left**2)
        on_round(len(results))
    return network


def untrained(chance: np.random.Generator) -> Network:
    arrays, sizes = [], (INPUTS + TABLE_INPUTS, WIDE, NARROW, OUTPUTS)
    for (rows, columns), spread in zip(pairwise(sizes), (0.05, 0.12, 0.05), strict=True):
        arrays += [chance.normal(0, spread, (rows, columns)), np.zeros(columns)]
    return Network(*(array.astype(np.float32) for array in arrays))


def _wanted_outputs(positions: Integers, targets: Floats) -> Floats:
    """The target for each output, with NaN for the outputs that a position does not train."""
    draws = 1 - targets.sum(axis=1, keepdims=True)
    wanted = _for_strengths(positions[:, STRENGTH], np.hstack([targets[:, ::2], draws]))
    at_table = positions[:, _IS_TABLE] == 1
    is_empty = positions[:, [0, -3, 1, -2]] == EMPTY
    wanted[at_table, :TABLE] = np.nan
    wanted[at_table, TABLE:] = np.hstack([np.where(is_empty, np.nan, targets), draws])[at_table]
    return wanted


def _for_strengths(strengths: Integers, targets: Floats) -> Floats:
    wanted = np.full((len(strengths), OUTPUTS), np.nan, targets.dtype)
    np.put_along_axis(wanted, 3 * (strengths[:, None] % 3) + np.arange(3), targets, axis=1)
    return wanted


def gradients(network: Network, inputs: Any, wanted: Floats) -> Network:
    """The gradient of the mean cross-entropy for each weight."""
    wide, narrow, scores = network.scores(inputs)
    is_taught = ~np.isnan(wanted)
    at_last: Any = np.where(is_taught, softmax(np.where(is_taught, scores, -np.inf)) - wanted, 0) / len(wanted)
    at_second = at_last @ network.last.T * (narrow > 0)
    at_first = at_second @ network.second.T * (wide > 0)
    layers = (inputs, at_first), (wide, at_second), (narrow, at_last)
    return Network(*(slope for fed, error in layers for slope in (fed.T @ error, error.sum(axis=0))))


class Adam:
    """The Adam optimiser. It changes the network's own arrays."""

    def __init__(self, network: Network) -> None:
        self.network, self.steps = network, 0
        self.means = [np.zeros_like(weights) for weights in network]
        self.squares = [np.zeros_like(weights) for weights in network]

    def step(self, slopes: Network, rate: float) -> None:
        self.steps += 1
        rate *= (1 - 0.999**self.steps) ** 0.5 / (1 - 0.9**self.steps)
        for arrays in zip(self.network, slopes, self.means, self.squares, strict=True):
            weights, slope, mean, square = (np.atleast_2d(array) for array in arrays)
            _descend(weights, slope, mean, square, rate)


@compiled
def _descend(weights: Floats, slopes: Floats, means: Floats, squares: Floats, rate: float) -> None:
    """A row that had no part in the batch is left as it is."""
    single = np.float32
    for row in range(len(weights)):
        size = single(0)
        for at in range(weights.shape[1]):
            size += abs(slopes[row, at])
        for at in range(weights.shape[1] if size else 0):
            # Without this, the averages of idle units shrink to subnormal floats, which are slow.
            slope = slopes[row, at] + single(1e-15)
            means[row, at] += single(0.1) * (slope - means[row, at])
            squares[row, at] += single(0.001) * (slope * slope - squares[row, at])
            weights[row, at] -= single(rate) * means[row, at] / (np.sqrt(squares[row, at]) + single(1e-7))

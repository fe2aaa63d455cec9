"""Rounds of games, each followed by gradient steps towards what the games showed."""

from collections.abc import Callable
from itertools import pairwise
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from ..barakatta.features import INPUTS, Floats
from ..barakatta.network import Network
from .compiling import lean
from .judging import NARROW, WIDE, input_rows, new_scratch
from .openings import opening
from .selfplay import EDGE, play_game
from .turns import SHELLS, Integers, new_nodes

ROUND = 100
"""Games between one bout of learning and the next."""
BATCH = 512
DICE = 2048
FIRST_RATE, LAST_RATE = 1e-3, 1e-5
FIRST_DECAY, LAST_DECAY = 0.8, 0.4


def train(games: int, seed: int, report: Callable[[int], object]) -> Network:
    """After each round, `report` is told how many games it had."""
    chance = np.random.default_rng(seed)
    network = untrained(chance)
    optimiser, scratch, nodes = Adam(network), new_scratch(), new_nodes()
    for played in range(0, games, ROUND):
        left = 1 - played / games
        decay = LAST_DECAY + (FIRST_DECAY - LAST_DECAY) * left**4
        results = [
            play_game(opening(chance), dice, decay, network, scratch, nodes)
            for dice in chance.choice(SHELLS, (min(ROUND, games - played), DICE))
        ]
        positions, targets = (np.concatenate(part) for part in zip(*results, strict=True))
        order = chance.permutation(len(positions))
        for batch in np.array_split(order, max(1, len(order) // BATCH)):
            inputs = csr_array(input_rows(positions[batch]), (len(batch), INPUTS))
            slopes = gradients(network, inputs, positions[batch, EDGE], targets[batch])
            optimiser.step(slopes, LAST_RATE + (FIRST_RATE - LAST_RATE) * left**2)
        report(len(results))
    return network


def untrained(chance: np.random.Generator) -> Network:
    arrays = []
    for (rows, columns), spread in zip(pairwise((INPUTS, WIDE, NARROW, 9)), (0.05, 0.12, 0.05), strict=True):
        arrays += [chance.normal(0, spread, (rows, columns)), np.zeros(columns)]
    return Network(*(array.astype(np.float32) for array in arrays))


def gradients(network: Network, inputs: Any, edges: Integers, targets: Floats) -> Network:
    """The slope of the mean cross-entropy along each weight. A position teaches only the outputs of its edge."""
    wide, narrow, chances = network.layers(inputs)
    rows, errors = np.arange(len(edges)), np.zeros_like(chances)
    errors[rows, edges] = (chances[rows, edges] - targets) / len(edges)
    at_last = errors.reshape(len(edges), -1)
    at_second = at_last @ network.last.T * (narrow > 0)
    at_first = at_second @ network.second.T * (wide > 0)
    layers = (inputs, at_first), (wide, at_second), (narrow, at_last)
    return Network(*(slope for fed, error in layers for slope in (fed.T @ error, error.sum(axis=0))))


class Adam:
    """Changes a network in place."""

    def __init__(self, network: Network) -> None:
        self.network, self.steps = network, 0
        self.means = [np.zeros_like(weights) for weights in network]
        self.squares = [np.zeros_like(weights) for weights in network]

    def step(self, slopes: Network, rate: float) -> None:
        self.steps += 1
        rate *= (1 - 0.999**self.steps) ** 0.5 / (1 - 0.9**self.steps)
        for arrays in zip(self.network, slopes, self.means, self.squares, strict=True):
            weights, slope, mean, square = (array.reshape(-1) for array in arrays)
            _descend(weights, slope, mean, square, rate)


@lean
def _descend(weights: Floats, slopes: Floats, means: Floats, squares: Floats, rate: float) -> None:
    single = np.float32
    for at in range(len(weights)):
        # Without this, the averages of unused inputs shrink to subnormal floats, which are slow.
        slope = slopes[at] + single(1e-15)
        means[at] += single(0.1) * (slope - means[at])
        squares[at] += single(0.001) * (slope * slope - squares[at])
        weights[at] -= single(rate) * means[at] / (np.sqrt(squares[at]) + single(1e-7))

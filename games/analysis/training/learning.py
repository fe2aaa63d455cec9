"""Rounds of self-play, each followed by gradient steps towards what the games showed."""

from collections.abc import Callable
from itertools import pairwise

import numpy as np

from ..barakatta.features import INPUTS, Floats
from ..barakatta.network import Network
from .judging import NARROW, WIDE, input_rows, new_scratch
from .openings import opening
from .selfplay import SHELLS, new_nodes, play_game

ROUND = 100
"""Games between one bout of learning and the next."""
BATCH = 512
DICE = 2048
FIRST_RATE, LAST_RATE = 1e-3, 1e-5
FIRST_DECAY, LAST_DECAY = 0.9, 0.65


def train(games: int, seed: int, report: Callable[[int], object]) -> Network:
    """After each round, `report` is told how many games it had."""
    chance = np.random.default_rng(seed)
    network = untrained(chance)
    optimiser, scratch, nodes = Adam(network), new_scratch(), new_nodes()
    for played in range(0, games, ROUND):
        left = 1 - played / games
        decay = LAST_DECAY + (FIRST_DECAY - LAST_DECAY) * left**4
        results = [
            play_game(*opening(chance), chance.choice(SHELLS, DICE), decay, network, scratch, nodes)
            for _ in range(min(ROUND, games - played))
        ]
        positions, targets = (np.concatenate(part) for part in zip(*results, strict=True))
        order = chance.permutation(len(positions))
        for batch in np.array_split(order, max(1, len(order) // BATCH)):
            slopes = gradients(network, input_rows(positions[batch], scratch), targets[batch])
            optimiser.step(slopes, LAST_RATE + (FIRST_RATE - LAST_RATE) * left**2)
        report(len(results))
    return network


def untrained(chance: np.random.Generator) -> Network:
    arrays = []
    for (rows, columns), spread in zip(pairwise((INPUTS, WIDE, NARROW, 3)), (0.05, 0.12, 0.05), strict=True):
        arrays += [chance.normal(0, spread, (rows, columns)), np.zeros(columns)]
    return Network(*(array.astype(np.float32) for array in arrays))


def gradients(network: Network, inputs: Floats, targets: Floats) -> Network:
    """The slope of the mean cross-entropy along each weight."""
    wide, narrow, chances = network.layers(inputs)
    at_last = (chances - targets) / len(inputs)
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
        for weights, slope, mean, square in zip(self.network, slopes, self.means, self.squares, strict=True):
            # Without this, the averages of unused inputs shrink to subnormal floats, which are slow.
            slope += 1e-15
            mean += 0.1 * (slope - mean)
            square += 0.001 * (slope * slope - square)
            weights -= rate * mean / (np.sqrt(square) + 1e-7)

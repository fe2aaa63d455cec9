"""How likely one coin is to be able to land on another in its player's next turn."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from games.rules.barakatta.board import BRING_ON, GATE, GOAL, HOME, INNER, OPPOSITE, THROW_AGAIN, THROWS

PLACES = GOAL - HOME + 1
"""Tables count places from home, so a coin's place is its step plus one."""
ODDS = {throw: ways / sum(THROWS.values()) for throw, ways in THROWS.items()}
LONGEST_RUN = 3


def _banks(entering: bool, throws_left: int) -> Iterator[tuple[tuple[int, ...], float]]:
    for throw, chance in ODDS.items():
        banked = () if entering and throw in BRING_ON else (throw,)
        if throw not in THROW_AGAIN or throws_left == 1:
            yield banked, chance
            continue
        # A 5 or 6 mostly empties the home, and a 1 mostly does not.
        for rest, then in _banks(entering and throw not in (5, 6), throws_left - 1):
            yield banked + rest, chance * then


def _reach(entering: bool) -> list[float]:
    """For each distance, the chance that some of a turn's throws add up to it."""
    reach = [0.0] * PLACES
    for bank, chance in _banks(entering, LONGEST_RUN):
        sums = {0}
        for throw in bank:
            sums |= {total + throw for total in sums}
        for distance in sums - {0}:
            reach[distance] += chance
    return reach


def _threats() -> NDArray[np.float32]:
    table = np.zeros((2, 2, 2, PLACES, PLACES), np.float32)
    reach = _reach(entering=False), _reach(entering=True)
    entry = sum(ODDS[throw] for throw in BRING_ON)
    for laps, has_killed, entering in np.ndindex(2, 2, 2):
        for step, box in OPPOSITE.items():
            if box > GATE and not has_killed:
                continue
            threats = table[laps, has_killed, entering, :, step + 1]
            threats[0] = entry * reach[0][box]
            for hunter in range(GOAL):
                distance = (box - hunter) % INNER if laps and not has_killed else box - hunter
                threats[hunter + 1] = reach[entering][max(distance, 0)]
    return table


THREATS = _threats()
"""By whether coins lap, whether the hunter has killed and has coins at home, its place, and its prey's."""
IN_REACH = np.stack([(THREATS[:, :, 0, :, 1:] > least) @ (1 << np.arange(GOAL + 1)) for least in (0.2, 0.02)], axis=-1)
"""By whether coins lap, whether the hunter has killed, and its place: the prey's steps that it can easily reach,
and those that it might, each as a bit mask."""

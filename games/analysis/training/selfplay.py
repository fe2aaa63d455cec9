"""A training game, and what each position in it turned out to be worth."""

from typing import NamedTuple

import numpy as np

from ..barakatta.features import Floats
from ..barakatta.network import DRAW, LOSS, WEAKER, WIN, Network
from .compiling import compiled
from .judging import Scratch, judge
from .packed import DRAWN, UNDECIDED, House
from .turns import Integers, play_turn

MOST_TURNS = 1000
EDGE = -1
"""The column of a position that holds the edge of the side to throw."""
SETTLED = 0.97


class Game(NamedTuple):
    house: House
    own: int
    theirs: int
    edge: int
    """Of the side that throws first."""
    is_played_out: bool
    """Otherwise it stops once the result is nearly settled."""


@compiled
def play_game(
    game: Game, dice: Integers, decay: float, network: Network, scratch: Scratch, nodes: Integers
) -> tuple[Integers, Floats]:
    """The start of each turn, as `input_rows` takes it, and its TD(λ) target. λ is `decay`."""
    house, own, theirs, edge, is_played_out = game
    positions, targets = np.empty((MOST_TURNS, 8), np.int64), np.empty((MOST_TURNS, 3), np.float32)
    # Numba would compile everything twice over for a literal 0.
    used = turns = len(dice[:0])
    result = UNDECIDED
    while result == UNDECIDED:
        judge(house, own, theirs, network, scratch)
        loss, win = scratch.results[edge, WIN], scratch.results[edge, LOSS]
        if turns == MOST_TURNS or (turns and not is_played_out and max(win, loss) > SETTLED):
            break
        positions[turns, 0], positions[turns, 1], positions[turns, EDGE] = own, theirs, edge
        for column in range(len(house)):
            positions[turns, 2 + column] = house[column]
        targets[turns, WIN], targets[turns, LOSS] = loss, win
        theirs, own, result, used = play_turn(house, own, theirs, dice, used, edge == WEAKER, network, scratch, nodes)
        turns, edge = turns + 1, -edge
    # From here on, the chances are those of the side that has just played.
    if result != UNDECIDED:
        win, loss = 0.0 if result == DRAWN else 1.0, 0.0
    for turn in range(turns - 1, -1, -1):
        hoped, feared = targets[turn, WIN], targets[turn, LOSS]
        targets[turn, WIN], targets[turn, LOSS], targets[turn, DRAW] = win, loss, 1 - win - loss
        win, loss = decay * loss + (1 - decay) * feared, decay * win + (1 - decay) * hoped
    return positions[:turns], targets[:turns]

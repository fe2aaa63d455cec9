"""Plays one training game, and gives a training target for each turn in it."""

from typing import NamedTuple

import numpy as np

from ..cowrie.features import Floats
from ..cowrie.network import EVEN, WEAKER, Network
from .compiling import compiled
from .fast_network import Scratch, chances
from .fast_rules import EMPTY, UNDECIDED, WON, PackedRules, quarters_to_next, turned
from .turns import Integers, take_turn

MOST_TURNS = 3000
STRENGTH = -1
"""The column of a position that holds the strength of the side to throw."""
SETTLED = 0.97


class Game(NamedTuple):
    packed: PackedRules
    own: int
    theirs: int
    strength: int
    """The strength of the side that throws first."""
    is_played_out: bool
    """If False, the game stops once one side's chance passes SETTLED."""
    right: int = EMPTY
    left: int = EMPTY


@compiled
def play_out(
    game: Game, dice: Integers, decay: float, network: Network, earlier: Network, scratch: Scratch, nodes: Integers
) -> tuple[Integers, Floats]:
    """The start of each turn, as `input_rows` takes it, and its TD(λ) target, by edge. λ is `decay`.

    The weaker side, if there is one, plays by the `earlier` network.
    """
    packed, strength, table = game.packed, game.strength, (game.own, game.right, game.theirs, game.left)
    positions, targets = np.empty((MOST_TURNS, 17), np.int64), np.empty((MOST_TURNS + 1, 4), np.float32)
    passed = np.empty(MOST_TURNS, np.int64)
    # Numba would compile everything twice over for a literal 0.
    used = turns = len(dice[:0])
    result = UNDECIDED
    while result == UNDECIDED:
        targets[turns] = found = chances(packed, table, strength, 1.0 * (strength != EVEN), network, scratch)
        if turns == MOST_TURNS or (turns and not game.is_played_out and max(found) > SETTLED):
            break
        positions[turns] = (table[0], table[2], *packed[:], table[1], table[3], strength)
        table, result, used = take_turn(
            packed, table, dice, used, earlier if strength == WEAKER else network, scratch, nodes
        )
        passed[turns] = quarters_to_next(table)
        table, turns, strength = turned(table, passed[turns]), turns + 1, -strength
    if result != UNDECIDED:
        targets[turns] = 0
        targets[turns, -passed[turns - 1] & 3] = result == WON
    # The result runs backwards. Before it passes a turn, it is mixed with what the network thought there.
    later, target = targets[turns].copy(), np.empty(4, np.float32)
    for turn in range(turns - 1, -1, -1):
        for seat in range(4):
            target[seat] = later[seat - passed[turn] & 3]
        for seat in range(4):
            later[seat] = decay * target[seat] + (1 - decay) * targets[turn, seat]
            targets[turn, seat] = target[seat]
    return positions[:turns], targets[:turns]

"""Games of the network against itself, and what each position in them turned out to be worth."""

import numpy as np
from numpy.typing import NDArray

from games.rules.barakatta.board import GOAL, THROWS

from ..barakatta.expert import SLIGHT_RISK
from ..barakatta.features import Floats
from ..barakatta.network import Network
from .compiling import compiled
from .judging import Scratch, chances
from .packed import BLOCKED, DRAWN, UNDECIDED, WON, House, ending, entered, landing, moved, step_of

Integers = NDArray[np.int64]

SHELLS = np.array([throw for throw, ways in THROWS.items() for _ in range(ways)])
KINDS = np.array(sorted(THROWS))
ODDS = np.bincount(SHELLS) / len(SHELLS)
MOST_TURNS = 1000
MOST_NODES = 400
# A bank is one integer, with four bits to count each throw. A node of the search is a row of these:
OWN, THEIRS, BANK, PAUSE = range(4)
"""PAUSE is the first node on the way there that earned a throw, or 0."""
REVERSE = -1


def new_nodes() -> Integers:
    """Room for the nodes, and in a last column for the stack of those still to be looked at."""
    return np.zeros((MOST_NODES, 5), np.int64)


@compiled
def owed_a_throw(
    house: House, own: int, theirs: int, reversal: tuple[int, int], network: Network, scratch: Scratch
) -> tuple[float, float]:
    """As at the start of a turn, except that a throw that cannot be played now undoes more."""
    win, loss = chances(house, own, theirs, network, scratch)
    risk = 0.0
    for throw in KINDS:
        playable = house.drops or entered(house, own, throw) != own
        for coin in range(house.coins):
            playable = playable or landing(house, own, coin, throw) != BLOCKED
        risk += 0.0 if playable else float(ODDS[throw])
    if risk < SLIGHT_RISK:
        return win, loss
    kept_loss, kept_win = chances(house, theirs, own, network, scratch)
    undone_loss, undone_win = chances(house, reversal[1], reversal[0], network, scratch)
    return win + risk * (undone_win - kept_win), loss + risk * (undone_loss - kept_loss)


@compiled
def _best_node(house: House, nodes: Integers, reversal: tuple[int, int], network: Network, scratch: Scratch) -> int:
    """Tries each way to spend the bank of node 0. Returns where to throw again or stop, or REVERSE."""
    count, stacked, best, best_worth, may_reverse = 1, 1, REVERSE, -2.0, False
    nodes[0, -1] = 0
    while stacked:
        stacked -= 1
        node = nodes[stacked, -1]
        own, theirs, bank, pause = (
            nodes[node, OWN],
            nodes[node, THEIRS],
            nodes[node, BANK],
            nodes[node, PAUSE],
        )
        if step_of(own, 0) == GOAL:
            return int(node)
        stuck = True
        for throw in KINDS:
            if not bank >> 4 * throw & 15:
                continue
            playable, rest = False, bank - (1 << 4 * throw)
            for coin in range(house.coins):
                to = landing(house, own, coin, throw)
                if to == BLOCKED:
                    continue
                playable, stuck = True, False
                after, prey, earned = moved(house, own, theirs, coin, to)
                known = count == MOST_NODES
                for other in range(count):
                    known |= nodes[other, OWN] == after and nodes[other, THEIRS] == prey and nodes[other, BANK] == rest
                if not known:
                    nodes[count, OWN], nodes[count, THEIRS], nodes[count, BANK] = after, prey, rest
                    nodes[count, PAUSE] = pause if pause or not earned else count
                    nodes[stacked, -1] = count
                    count, stacked = count + 1, stacked + 1
            may_reverse |= not playable and not house.drops
        if not stuck or (bank and not house.drops):
            continue
        result = ending(house, own, theirs)
        if pause:
            win, loss = owed_a_throw(house, own, theirs, reversal, network, scratch)
        elif result == UNDECIDED and count > 2 - may_reverse:
            loss, win = chances(house, theirs, own, network, scratch)
        else:
            win, loss = 1.0 if result == WON else 0.0, 0.0
        if win - loss > best_worth:
            best, best_worth = pause if pause else node, win - loss
    if may_reverse and best != REVERSE:
        loss, win = chances(house, reversal[1], reversal[0], network, scratch)
        if win - loss > best_worth:
            return REVERSE
    return best


@compiled
def play_turn(
    house: House,
    own: int,
    theirs: int,
    dice: Integers,
    used: int,
    network: Network,
    scratch: Scratch,
    nodes: Integers,
) -> tuple[int, int, int, int]:
    """Both sides after the turn, how the game stands, and how many of the dice have now been used."""
    before, bank = (own, theirs), 0
    while True:
        throw = dice[used % len(dice)]
        used += 1
        after = entered(house, own, throw)
        if after == own:
            bank += 1 << 4 * throw
        own = after
        if not 2 <= throw <= 4:
            continue
        nodes[0, OWN], nodes[0, THEIRS], nodes[0, BANK], nodes[0, PAUSE] = own, theirs, bank, 0
        node = _best_node(house, nodes, before, network, scratch)
        if node == REVERSE:
            return before[0], before[1], UNDECIDED, used
        own, theirs, bank = nodes[node, OWN], nodes[node, THEIRS], nodes[node, BANK]
        if step_of(own, 0) == GOAL or not nodes[node, PAUSE]:
            return own, theirs, ending(house, own, theirs), used


@compiled
def play_game(
    house: House,
    own: int,
    theirs: int,
    dice: Integers,
    decay: float,
    network: Network,
    scratch: Scratch,
    nodes: Integers,
) -> tuple[Integers, Floats]:
    """The start of each turn, as `input_rows` takes it, and its TD(λ) target. λ is `decay`."""
    positions = np.empty((MOST_TURNS, 7), np.int64)
    # Numba would compile everything twice over for a literal 0.
    used = turns = len(dice[:0])
    result = UNDECIDED
    while result == UNDECIDED and turns < MOST_TURNS:
        positions[turns, 0], positions[turns, 1] = own, theirs
        for column in range(len(house)):
            positions[turns, 2 + column] = house[column]
        theirs, own, result, used = play_turn(house, own, theirs, dice, used, network, scratch, nodes)
        turns += 1
    loss, win = chances(house, own, theirs, network, scratch)
    if result != UNDECIDED:
        win, loss = 0.0 if result == DRAWN else 1.0, 0.0
    targets = np.empty((turns, 3), np.float32)
    for turn in range(turns - 1, -1, -1):
        targets[turn, 0], targets[turn, 1], targets[turn, 2] = win, loss, 1 - win - loss
        hoped, feared = chances(house, positions[turn, 0], positions[turn, 1], network, scratch)
        win, loss = decay * loss + (1 - decay) * feared, decay * win + (1 - decay) * hoped
    return positions[:turns], targets

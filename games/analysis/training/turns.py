"""One turn of a training game, as the expert plays it at a glance, or as the careful player does."""

import numpy as np
from numpy.typing import NDArray

from games.rules.barakatta.board import GOAL, THROWS

from ..barakatta.expert import SLIGHT_RISK
from ..barakatta.network import STRONGER, WEAKER, Network
from .compiling import lean
from .judging import Scratch, lead
from .packed import BLOCKED, UNDECIDED, WON, House, ending, entered, landing, moved, step_of
from .sparring import careful_worth

Integers = NDArray[np.int64]

SHELLS = np.array([throw for throw, ways in THROWS.items() for _ in range(ways)])
KINDS = np.array(sorted(THROWS))
ODDS = np.bincount(SHELLS) / len(SHELLS)
MOST_NODES = 400
# A bank is one integer, with four bits to count each throw. A node of the search is a row of these:
OWN, THEIRS, BANK, OWED, PAUSE = range(5)
"""PAUSE is the first node on the way there that earned a throw, or 0."""
REVERSE = -1


def new_nodes() -> Integers:
    """Room for the nodes, and in a last column for the stack of those still to be looked at."""
    return np.zeros((MOST_NODES, 6), np.int64)


@lean
def _owed_a_throw(
    house: House, own: int, theirs: int, reversal: tuple[int, int], network: Network, scratch: Scratch
) -> float:
    """As at the start of a turn, except that a throw that cannot be played now undoes more."""
    hoped, risk = lead(house, own, theirs, STRONGER, network, scratch), 0.0
    for throw in KINDS:
        playable = house.drops or entered(house, own, throw) != own
        for coin in range(house.coins):
            playable = playable or landing(house, own, coin, throw) != BLOCKED
        risk += 0.0 if playable else float(ODDS[throw])
    if risk < SLIGHT_RISK:
        return hoped
    kept = -lead(house, theirs, own, WEAKER, network, scratch)
    undone = -lead(house, reversal[1], reversal[0], WEAKER, network, scratch)
    return hoped + risk * (undone - kept)


@lean
def _best_node(
    house: House, nodes: Integers, reversal: tuple[int, int], is_careful: bool, network: Network, scratch: Scratch
) -> int:
    """Tries each way to spend the bank of node 0. Returns where to throw again or stop, or REVERSE."""
    count, stacked, best, best_worth, may_reverse = 1, 1, REVERSE, -1e9, False
    nodes[0, -1] = 0
    while stacked:
        stacked -= 1
        node = nodes[stacked, -1]
        own, theirs, bank, pause = nodes[node, OWN], nodes[node, THEIRS], nodes[node, BANK], nodes[node, PAUSE]
        if step_of(own, 0) == GOAL:
            return int(node)
        stuck = True
        # Last to first, so that they come off the stack in the real players' order, which settles ties.
        for kind in range(len(KINDS) - 1, -1, -1):
            throw = KINDS[kind]
            if not bank >> 4 * throw & 15:
                continue
            playable, rest = False, bank - (1 << 4 * throw)
            for coin in range(house.coins - 1, -1, -1):
                to = landing(house, own, coin, throw)
                if to == BLOCKED or (coin and step_of(own, coin) == step_of(own, coin - 1)):
                    continue
                playable, stuck = True, False
                after, prey, earned = moved(house, own, theirs, coin, to)
                known = count == MOST_NODES
                for other in range(count):
                    known |= nodes[other, OWN] == after and nodes[other, THEIRS] == prey and nodes[other, BANK] == rest
                if not known:
                    nodes[count, OWN], nodes[count, THEIRS], nodes[count, BANK] = after, prey, rest
                    nodes[count, OWED] = nodes[node, OWED] + earned
                    nodes[count, PAUSE] = pause if pause or not earned else count
                    nodes[stacked, -1] = count
                    count, stacked = count + 1, stacked + 1
            may_reverse |= not playable and not house.drops
        if not stuck or (bank and not house.drops):
            continue
        result = ending(house, own, theirs)
        if is_careful:
            worth = careful_worth(house, own, theirs, nodes[node, OWED])
        elif pause:
            worth = _owed_a_throw(house, own, theirs, reversal, network, scratch)
        elif result == UNDECIDED and count > 2 - may_reverse:
            worth = -lead(house, theirs, own, WEAKER, network, scratch)
        else:
            worth = 1.0 if result == WON else 0.0
        if worth > best_worth:
            best, best_worth = pause if pause else node, worth
    if may_reverse and best != REVERSE and not is_careful:
        return REVERSE if -lead(house, reversal[1], reversal[0], WEAKER, network, scratch) > best_worth else best
    return best


@lean
def play_turn(
    house: House,
    own: int,
    theirs: int,
    dice: Integers,
    used: int,
    is_careful: bool,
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
        nodes[0, OWN], nodes[0, THEIRS], nodes[0, BANK] = own, theirs, bank
        node = _best_node(house, nodes, before, is_careful, network, scratch)
        if node == REVERSE:
            return before[0], before[1], UNDECIDED, used
        own, theirs, bank = nodes[node, OWN], nodes[node, THEIRS], nodes[node, BANK]
        if step_of(own, 0) == GOAL or not nodes[node, PAUSE]:
            return own, theirs, ending(house, own, theirs), used

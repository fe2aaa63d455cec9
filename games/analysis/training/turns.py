"""One turn of a training game, as the expert plays it at a glance."""

import numpy as np
from numpy.typing import NDArray

from games.rules.cowrie.layout import Layout

from ..cowrie.expert import SLIGHT_RISK
from ..cowrie.network import HOPE, STRONGER, WEAKER, Network
from .compiling import lean
from .fast_network import Scratch, chances
from .fast_rules import (
    AGAIN,
    BLOCKED,
    DRAWN,
    GOALS,
    LAYOUTS,
    UNDECIDED,
    WON,
    House,
    Table,
    after_move,
    entered,
    landing,
    quarters_to_next,
    result_of,
    step_of,
    turned,
)

Integers = NDArray[np.int64]


def falls_of(layout: Layout) -> Integers:
    """The throw for each way in which the dice can fall, lowest first."""
    return np.array(sorted(layout.dice.falls))


KINDS = np.array(sorted({throw for layout in LAYOUTS for throw in layout.throws}))
_ODDS = np.array([[layout.odds.get(throw, 0.0) for throw in range(KINDS[-1] + 1)] for layout in LAYOUTS])
MOST_NODES = 400
# A bank is one integer, with four bits to count each throw. A node of the search is a row of these:
OWN, THEIRS, BANK, OWED, PAUSE, RIGHT, LEFT = range(7)
"""PAUSE is the first node on the way there that earned a throw, or 0."""
REVERSE = -1


def new_nodes() -> Integers:
    """Room for the nodes, and in a last column for the stack of those still to be looked at."""
    return np.zeros((MOST_NODES, 8), np.int64)


@lean
def _table_at(nodes: Integers, node: int) -> Table:
    return nodes[node, OWN], nodes[node, RIGHT], nodes[node, THEIRS], nodes[node, LEFT]


@lean
def _keep(nodes: Integers, node: int, table: Table, bank: int) -> None:
    nodes[node, OWN], nodes[node, RIGHT], nodes[node, THEIRS], nodes[node, LEFT] = table
    nodes[node, BANK] = bank


@lean
def _worth(house: House, table: Table, is_over: bool, network: Network, scratch: Scratch) -> float:
    """By how much the player's side is likelier to win than to lose, with a throw owed or with the turn over."""
    back = quarters_to_next(table) if is_over else 0
    found = chances(house, turned(table, back), WEAKER if is_over else STRONGER, HOPE, network, scratch)
    own = found[-back & 3] + (found[2 - back & 3] if house.in_pairs else 0.0)
    return 2 * own - (found[0] + found[1] + found[2] + found[3])


@lean
def _owed_a_throw(house: House, table: Table, reversal: Table, network: Network, scratch: Scratch) -> float:
    """As at the start of a turn, except that a throw that cannot be played now undoes more."""
    own, risk = table[0], 0.0
    for throw in KINDS:
        playable = house.drops or entered(house, own, throw) != own
        for coin in range(house.coins):
            playable = playable or landing(house, own, coin, throw, table[2]) != BLOCKED
        risk += 0.0 if playable else _ODDS[house.board, throw]
    hoped = _worth(house, table, False, network, scratch)
    if risk < SLIGHT_RISK:
        return hoped
    kept, undone = _worth(house, table, True, network, scratch), _worth(house, reversal, True, network, scratch)
    return hoped + risk * (undone - kept)


@lean
def _best_node(house: House, nodes: Integers, reversal: Table, network: Network, scratch: Scratch) -> int:
    """Tries each way to spend the bank of node 0. Returns where to throw again or stop, or REVERSE."""
    count, stacked, best, best_worth, may_reverse = 1, 1, REVERSE, -1e9, False
    nodes[0, -1] = 0
    while stacked:
        stacked -= 1
        node = nodes[stacked, -1]
        table, bank, pause = _table_at(nodes, node), nodes[node, BANK], nodes[node, PAUSE]
        own, stuck = table[0], True
        if step_of(own, 0) == GOALS[house.board]:
            return int(node)
        for throw in KINDS:
            if not bank >> 4 * throw & 15:
                continue
            playable, rest = False, bank - (1 << 4 * throw)
            for coin in range(house.coins):
                to = landing(house, own, coin, throw, table[2])
                if to == BLOCKED or (coin and step_of(own, coin) == step_of(own, coin - 1)):
                    continue
                playable, stuck = True, False
                after, earned = after_move(house, table, coin, to)
                known = count == MOST_NODES
                for other in range(count):
                    known |= nodes[other, BANK] == rest and _table_at(nodes, other) == after
                if not known:
                    _keep(nodes, count, after, rest)
                    nodes[count, PAUSE] = pause if pause or not earned else count
                    nodes[stacked, -1] = count
                    count, stacked = count + 1, stacked + 1
            may_reverse |= not playable and not house.drops
        if not stuck or (bank and not house.drops):
            continue
        result = result_of(house, table)
        if pause:
            worth = _owed_a_throw(house, table, reversal, network, scratch)
        elif result == UNDECIDED and count > 2 - may_reverse:
            worth = _worth(house, table, True, network, scratch)
        else:
            worth = 1.0 if result == WON else 0.0
        if worth > best_worth:
            best, best_worth = pause if pause else node, worth
    if may_reverse and best != REVERSE and _worth(house, reversal, True, network, scratch) > best_worth:
        return REVERSE
    return best


@lean
def take_turn(
    house: House, table: Table, dice: Integers, used: int, network: Network, scratch: Scratch, nodes: Integers
) -> tuple[Table, int, int]:
    """The table after the turn, how the game stands, and how many of the dice have now been used."""
    before, bank = table, 0
    while True:
        throw = dice[used % len(dice)]
        used += 1
        own = entered(house, table[0], throw)
        bank += (own == table[0]) << 4 * throw
        table = (own, table[1], table[2], table[3])
        if AGAIN[house.board] >> throw & 1:
            continue
        _keep(nodes, 0, table, bank)
        node = _best_node(house, nodes, before, network, scratch)
        if node == REVERSE:
            return before, DRAWN if result_of(house, before) == DRAWN else UNDECIDED, used
        table, bank = _table_at(nodes, node), nodes[node, BANK]
        if step_of(table[0], 0) == GOALS[house.board] or not nodes[node, PAUSE]:
            return table, result_of(house, table), used

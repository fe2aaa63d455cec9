"""Plays one turn of a training game, as the expert would with no look at the next throw."""

import numpy as np
from numpy.typing import NDArray

from games.analysis.cowrie.network import STRENGTH_WEIGHT, STRONGER, WEAKER, Network
from games.rules.cowrie.layout import Layout

from ..cowrie.expert import SLIGHT_RISK
from .compiling import inlined
from .fast_network import Scratch, chances
from .fast_rules import (
    AGAIN,
    BLOCKED,
    DRAWN,
    GOALS,
    LAYOUTS,
    UNDECIDED,
    WON,
    PackedRules,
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
OWN, THEIRS, BANK, PAUSE, RIGHT, LEFT = range(6)
"""PAUSE is the first node on the way there that earned a throw, or 0."""
REVERSE = -1


def new_nodes() -> Integers:
    """Room for the nodes, and in a last column for the stack of those still to be looked at."""
    return np.zeros((MOST_NODES, 7), np.int64)


@inlined
def _table_at(nodes: Integers, node: int) -> Table:
    return nodes[node, OWN], nodes[node, RIGHT], nodes[node, THEIRS], nodes[node, LEFT]


@inlined
def _keep(nodes: Integers, node: int, table: Table, bank: int) -> None:
    nodes[node, OWN], nodes[node, RIGHT], nodes[node, THEIRS], nodes[node, LEFT] = table
    nodes[node, BANK] = bank


@inlined
def _worth(packed: PackedRules, table: Table, is_over: bool, network: Network, scratch: Scratch) -> float:
    """By how much the player's side is likelier to win than to lose, with a throw owed or with the turn over."""
    back = quarters_to_next(table) if is_over else 0
    found = chances(packed, turned(table, back), WEAKER if is_over else STRONGER, STRENGTH_WEIGHT, network, scratch)
    own = found[-back & 3] + (found[2 - back & 3] if packed.in_pairs else 0.0)
    return 2 * own - (found[0] + found[1] + found[2] + found[3])


@inlined
def _owed_a_throw(packed: PackedRules, table: Table, reversal: Table, network: Network, scratch: Scratch) -> float:
    """Scores a table on which a throw is owed, allowing for the risk that the throw reverses the turn."""
    own, risk = table[0], 0.0
    for throw in KINDS:
        playable = packed.drops or entered(packed, own, throw) != own
        for coin in range(packed.coins):
            playable = playable or landing(packed, table, coin, throw) != BLOCKED
        risk += 0.0 if playable else _ODDS[packed.board, throw]
    hoped = _worth(packed, table, False, network, scratch)
    if risk < SLIGHT_RISK:
        return hoped
    kept, undone = _worth(packed, table, True, network, scratch), _worth(packed, reversal, True, network, scratch)
    return hoped + risk * (undone - kept)


@inlined
def _best_node(packed: PackedRules, nodes: Integers, reversal: Table, network: Network, scratch: Scratch) -> int:
    """Tries each way to spend the bank of node 0. Returns where to throw again or stop, or REVERSE."""
    count, stacked, best, best_worth, may_reverse = 1, 1, REVERSE, -1e9, False
    nodes[0, -1] = 0
    while stacked:
        stacked -= 1
        node = nodes[stacked, -1]
        table, bank, pause = _table_at(nodes, node), nodes[node, BANK], nodes[node, PAUSE]
        own, stuck = table[0], True
        if step_of(own, 0) == GOALS[packed.board]:
            return int(node)
        for throw in KINDS:
            if not bank >> 4 * throw & 15:
                continue
            playable, rest = False, bank - (1 << 4 * throw)
            for coin in range(packed.coins):
                to = landing(packed, table, coin, throw)
                if to == BLOCKED:
                    continue
                playable, stuck = True, False
                after, earned = after_move(packed, table, coin, to)
                known = count == MOST_NODES
                for other in range(count):
                    known |= nodes[other, BANK] == rest and _table_at(nodes, other) == after
                if not known:
                    _keep(nodes, count, after, rest)
                    nodes[count, PAUSE] = pause if pause or not earned else count
                    nodes[stacked, -1] = count
                    count, stacked = count + 1, stacked + 1
            may_reverse |= not playable and not packed.drops
        if not stuck or (bank and not packed.drops):
            continue
        result = result_of(packed, table)
        if pause:
            worth = _owed_a_throw(packed, table, reversal, network, scratch)
        elif result == UNDECIDED and count > 2 - may_reverse:
            worth = _worth(packed, table, True, network, scratch)
        else:
            worth = 1.0 if result == WON else 0.0
        if worth > best_worth:
            best, best_worth = pause if pause else node, worth
    if may_reverse and best != REVERSE and _worth(packed, reversal, True, network, scratch) > best_worth:
        return REVERSE
    return best


@inlined
def take_turn(
    packed: PackedRules, table: Table, dice: Integers, used: int, network: Network, scratch: Scratch, nodes: Integers
) -> tuple[Table, int, int]:
    """The table after the turn, how the game stands, and how many of the dice have now been used."""
    before, bank, run = table, 0, 0
    while True:
        throw = dice[used % len(dice)]
        used += 1
        own = entered(packed, table[0], throw)
        bank += (own == table[0]) << 4 * throw
        table = (own, table[1], table[2], table[3])
        run = run + 1 if AGAIN[packed.board] >> throw & 1 else 0
        is_void = packed.third_is_void and run == 3
        if run and not is_void:
            continue
        _keep(nodes, 0, table, bank)
        node = REVERSE if is_void else _best_node(packed, nodes, before, network, scratch)
        if node == REVERSE:
            return before, DRAWN if result_of(packed, before) == DRAWN else UNDECIDED, used
        table, bank = _table_at(nodes, node), nodes[node, BANK]
        if step_of(table[0], 0) == GOALS[packed.board] or not nodes[node, PAUSE]:
            return table, result_of(packed, table), used

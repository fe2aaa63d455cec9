"""Moves that are made for a player: when there is no real choice, and when their time has run out."""

from games.rules.cowrie import Cowrie, CowriePosition
from games.rules.cowrie.board import Move

from .bank import plans_for
from .reversals import wastes_a_throw
from .states import states_of

LARGEST_FORCED_BANK = 3


def forced_move(rules: Cowrie, position: CowriePosition) -> str | None:
    """The action to make if every way to spend the bank has the same result, or else None."""
    if position.throws_owed:
        return None
    if len(legal := rules.legal(position)) == 1:
        return legal[0]
    if len(position.throws) > LARGEST_FORCED_BANK:
        return None
    (plan, *others), are_all = plans_for(rules, *states_of(position), lambda states: [0.0] * len(states))
    return plan.action if are_all and not (others or plan.pause or plan.moves[0].is_forfeit) else None


def clock_choice(rules: Cowrie, position: CowriePosition) -> str:
    """Throws if a throw is owed. Otherwise it prefers to use the whole bank, then to kill, then the leading coin."""
    if position.throws_owed:
        return rules.chance

    def merit(move: Move) -> tuple[bool, bool, int]:
        kills = any(event.kind == "killed" for event in rules.apply(position, move.action)[1])
        return not wastes_a_throw(rules, position, move.action), kills, move.origin

    moves = (move for throw in dict.fromkeys(position.throws) for move in rules.moves_in(position, throw))
    return max(moves, key=merit).action

"""The reason that is given with a hint."""

from games.rules.cowrie import Cowrie, CowriePosition
from games.rules.cowrie.layout import HOME, quarters_between

from . import reversals
from .bots import LARGEST_CHECKED_BANK
from .heuristics import danger
from .states import states_of
from .winning import winning_action

REASON_BY_EVENT = {"gate_opened": "first_kill", "killed": "kill", "scored": "goal"}
REAL_DANGER = 0.05
STRIKING_DISTANCE = 5


def hint_reason(rules: Cowrie, position: CowriePosition, action: str) -> str:
    """One word that says why the action is good. The page has a sentence for each word."""
    if action == "throw":
        return "throw"
    now = states_of(position)[0]
    if action == winning_action(rules, now):
        return "win"
    can_check = len(position.throws) <= LARGEST_CHECKED_BANK
    if can_check and reversals.will_be_reversed(rules, position):
        return "lost"
    if action.startswith("forfeit") or (can_check and reversals.loses_turn(rules, position, action)):
        return "forfeit"
    events = rules.apply(position, action)[1]
    for kind, prize in REASON_BY_EVENT.items():
        if any(event.kind == kind for event in events):
            return prize
    if can_check and _order_matters(rules, position, action):
        return "order"
    origin, to = events[0].origin, events[0].to
    if danger(rules, now, origin) > REAL_DANGER > danger(rules, now, to):
        return "escape"
    if origin < rules.layout.inner <= to:
        return "inside"
    if to in rules.safe:
        return "safe"
    rivals = {
        rules.layout.turned[quarters_between(len(now.coins), 0, rival)][step]
        for rival in rules.rivals(now.coins, 0)
        for step in now.coins[rival]
        if step != HOME
    }
    if any(0 < box - to <= STRIKING_DISTANCE and (now.killed[0] or box < rules.layout.inner) for box in rivals):
        return "chase"
    return "advance"


def _order_matters(rules: Cowrie, position: CowriePosition, action: str) -> bool:
    moves = (move.action for throw in set(position.throws) for move in rules.moves_in(position, throw))
    return not reversals.wastes_a_throw(rules, position, action) and any(
        reversals.wastes_a_throw(rules, position, move) for move in moves
    )

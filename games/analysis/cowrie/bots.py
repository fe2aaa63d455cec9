"""What each level does in a Barakatta position."""

from collections.abc import Callable, Sequence
from functools import partial

from games.rules.cowrie import Cowrie, CowriePosition

from . import reversals
from .bank import Plan, Stand, plans_for, stands_of
from .expert import best_plan, expert_worths
from .heuristics import careful_worths, casual_worths, easy_worths
from .winning import winning_action

WORTHS: dict[str, Callable[[Cowrie, Sequence[Stand]], list[float]]] = {
    "easy": easy_worths,
    "casual": casual_worths,
    "careful": careful_worths,
    "expert": expert_worths,
}
LARGEST_CHECKED_BANK = 40


def choose(rules: Cowrie, position: CowriePosition, level: str) -> str:
    if not position.throws:
        return "throw"
    now, before = stands_of(position)
    if action := winning_action(rules, now):
        return action
    # Whatever could be played before a throw can be played after it, knowing more.
    if now.owed:
        return "throw"
    weigh = partial(WORTHS[level], rules)
    plans, are_all = plans_for(rules, now, before, weigh)
    if not are_all:
        plans = _that_keep_the_turn(rules, position, plans)
    if len({plan.action for plan in plans}) == 1:
        return plans[0].action
    if level == "expert":
        return best_plan(rules, plans, before).action
    weighed = zip(weigh([plan.end for plan in plans]), plans, strict=True)
    return max(weighed, key=lambda pair: (not pair[1].gives_up, not pair[1].is_reversed, pair[0]))[1].action


def _that_keep_the_turn(rules: Cowrie, position: CowriePosition, plans: list[Plan]) -> list[Plan]:
    """A search that was cut short may have dropped every order that works, so a dead end proves nothing."""
    if complete := [plan for plan in plans if not plan.is_reversed and not plan.end.bank]:
        return complete
    hopeful = [plan for plan in plans if not plan.gives_up] or plans
    if len(position.throws) > LARGEST_CHECKED_BANK or reversals.is_lost(rules, position):
        return hopeful
    for action in dict.fromkeys([*(plan.action for plan in hopeful), *reversed(rules.legal(position))]):
        if not reversals.loses_turn(rules, position, action):
            return [hopeful[0]._replace(action=action)]
    return hopeful

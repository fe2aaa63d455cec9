"""What each level of bot does in a position of a cowrie game."""

from collections.abc import Callable, Sequence
from functools import partial

from games.rules.cowrie import Cowrie, CowriePosition

from .bank import PLAN_LIMIT, Way, plans_for
from .expert import best_plan, expert_scores
from .heuristics import careful_scores, casual_scores, easy_scores
from .reversals import loses_turn, will_be_reversed
from .states import State, states_of
from .winning import winning_action

SCORERS: dict[str, Callable[[Cowrie, Sequence[State]], list[float]]] = {
    "easy": easy_scores,
    "casual": casual_scores,
    "careful": careful_scores,
    "expert": expert_scores,
}
LARGEST_CHECKED_BANK = 40
"""With a larger bank, bots and hints do not check whether a move loses the turn."""


def choose(rules: Cowrie, position: CowriePosition, level: str, limit: int = PLAN_LIMIT) -> str:
    if not position.throws:
        return rules.chance
    now, before = states_of(position)
    if action := winning_action(rules, now):
        return action
    # Any move that is legal before a throw is still legal after it, and the player then knows more.
    if now.owed:
        return rules.chance
    score = partial(SCORERS[level], rules)
    plans, are_all = plans_for(rules, now, before, score, limit)
    if not are_all:
        complete = [plan for plan in plans if not plan.is_reversed and not plan.end.bank]
        plans = complete or [plan for plan in plans if not plan.gives_up] or plans
        if not complete and (action := _action_that_keeps_the_turn(rules, position, plans)):
            return action
    if len({plan.action for plan in plans}) == 1:
        return plans[0].action
    if level == "expert":
        return best_plan(rules, plans, before).action
    scored = zip(score([plan.end for plan in plans]), plans, strict=True)
    return max(scored, key=lambda pair: (not pair[1].gives_up, not pair[1].is_reversed, pair[0]))[1].action


def _action_that_keeps_the_turn(rules: Cowrie, position: CowriePosition, plans: list[Way]) -> str | None:
    """For a search that was cut short. It may have left out every plan that completes the turn."""
    if len(position.throws) > LARGEST_CHECKED_BANK or will_be_reversed(rules, position):
        return None
    actions = dict.fromkeys([*(plan.action for plan in plans), *reversed(rules.legal(position))])
    return next((action for action in actions if not loses_turn(rules, position, action)), None)

"""The expert: it scores plans with the network, and looks at the next throws when the scores are close."""

from collections.abc import Sequence
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np

from games.rules.cowrie import Cowrie
from games.rules.cowrie.board import Coins
from games.rules.cowrie.layout import HOME

from .bank import PLAN_LIMIT, Way, plans_for
from .features import Floats, inputs_of
from .network import DRAW, EVEN, STRENGTH_WEIGHT, STRONGER, network_for
from .states import State, after_throw, has_won, is_drawn

SHORTLIST = 3
"""The most plans that get a look at the next throw."""
CLOSE = 0.01
"""A plan whose score is this close to the best gets a look at the next throw."""
VERY_CLOSE = 0.005
"""A plan that is then still this close gets a look at the throw after that."""
RARE_THROW = 0.02
"""The expert does not look past a throw with this chance or less."""
GIVE_UP_PENALTY = 0.005
"""The expert gives up a turn only if that scores this much more than playing it."""
REPLY_LIMIT = 200
"""The search limit for spending a throw that has not been made yet."""
SLIGHT_RISK = 0.05
"""A smaller chance of an unplayable throw is ignored."""


class Chances(NamedTuple):
    """The chances of winning for the player, and for the seats opposite (`loss`), on the right and on the left.

    In pairs, `win` is the chance of the player's pair, and `right` is that of the other pair.
    """

    win: float
    loss: float
    right: float = 0.0
    left: float = 0.0

    @classmethod
    def of(cls, rules: Cowrie, by_edge: Sequence[float]) -> "Chances":
        own, right, opposite, left = by_edge
        return cls(own + opposite, 0.0, right + left) if rules.teams == "pairs" else cls(own, opposite, right, left)

    @property
    def by_edge(self) -> tuple[float, ...]:
        return self.win, self.right, self.loss, self.left

    @property
    def score(self) -> float:
        """A draw counts as half a win."""
        return (1 + self.win - self.loss - self.right - self.left) / 2

    def seen_from_earlier_seat(self, rules: Cowrie, quarters: int) -> "Chances":
        """The same chances, as seen by the seat that is `quarters` edges before this one."""
        return Chances.of(rules, self.by_edge[-quarters:] + self.by_edge[:-quarters])


StatePair = tuple[State, State]
"""A state, and the one that a reversal would restore."""


def evaluate(rules: Cowrie, ends: Sequence[State], strength: int = EVEN) -> list[Chances]:
    """The network's chances for states with an empty bank. One with a throw owed counts as the start of a turn."""
    starts = [end if end.owed else end.next_turn() for end in ends]
    rows = _by_edge(rules, starts, [strength if end.owed else -strength for end in ends]).tolist()
    chances = []
    for end, row in zip(ends, rows, strict=True):
        if has_won(rules, end):
            chances.append(Chances(1.0, 0.0))
        elif is_drawn(rules, end):
            chances.append(Chances(0.0, 0.0))
        else:
            back = 0 if end.owed else end.quarters_to_next
            chances.append(Chances.of(rules, row[-back:] + row[:-back]))
    return chances


def _by_edge(rules: Cowrie, starts: Sequence[State], strengths: Sequence[int]) -> Floats:
    network, nobody = network_for(rules, starts[0].is_table), (HOME,) * rules.coins
    coins = np.array([[own or nobody for own in start.coins] for start in starts])
    killed = np.array([start.killed for start in starts], np.intp)
    if starts[0].is_table:
        seated = np.array([list(map(bool, start.coins)) for start in starts])
        return network.at_a_table(inputs_of(rules, coins, killed, seated), seated)
    rows, by_edge = network.for_two(inputs_of(rules, coins, killed)), np.zeros((len(starts), 4), np.float32)
    mixed = STRENGTH_WEIGHT * rows[range(len(starts)), strengths] + (1 - STRENGTH_WEIGHT) * rows[:, EVEN]
    by_edge[:, ::2] = mixed[:, :DRAW]
    return by_edge


def expert_scores(rules: Cowrie, states: Sequence[State]) -> list[float]:
    return [chances.score for chances in evaluate(rules, states)]


def evaluate_with_risk(rules: Cowrie, pairs: Sequence[StatePair], strength: int) -> list[Chances]:
    """Like `evaluate`, but allows for the risk that an earned throw cannot be played and reverses the turn."""
    reverses = rules.unspent == "reverse"
    risks = [_chance_of_no_move(rules, end.coins, end.killed) if end.owed and reverses else 0.0 for end, _ in pairs]
    states = dict.fromkeys(end for end, _ in pairs)
    for (end, before), risk in zip(pairs, risks, strict=True):
        if risk:
            states[_turn_ended(end)] = states[before] = None
    judged = dict(zip(states, evaluate(rules, list(states), strength), strict=True))
    chances = [judged[end] for end, _ in pairs]
    for index, ((end, before), risk) in enumerate(zip(pairs, risks, strict=True)):
        if risk:
            sides = zip(judged[end], judged[before], judged[_turn_ended(end)], strict=True)
            chances[index] = Chances(*(max(0.0, hoped + risk * (undone - kept)) for hoped, undone, kept in sides))
    return chances


def _turn_ended(end: State) -> State:
    return end._replace(bank=(), owed=0)


@lru_cache(maxsize=8192)
def _chance_of_no_move(rules: Cowrie, coins: tuple[Coins, ...], killed: tuple[bool, ...]) -> float:
    """The chance that seat 0 cannot play its next throw, or 0 if that chance is slight."""
    risk = sum(
        chance
        for throw, chance in rules.layout.odds.items()
        if not (rules.entering(coins[0].count(HOME), throw) or any(rules.moves(coins, killed, 0, throw)))
    )
    return risk if risk >= SLIGHT_RISK and coins[0][0] != rules.layout.goal else 0.0


def quick_chances(rules: Cowrie, pairs: Sequence[StatePair], limit: int) -> list[Chances]:
    """The chances of the player in turn, after the best way to spend the bank."""
    return [chances for _, chances in _best_plans(rules, pairs, limit, EVEN)]


def _best_plans(rules: Cowrie, pairs: Sequence[StatePair], limit: int, strength: int) -> list[tuple[Way, Chances]]:
    score_states = partial(expert_scores, rules)
    groups = [(plans_for(rules, now, before, score_states, limit).found, before) for now, before in pairs]
    ends = [(plan.end, before) for plans, before in groups for plan in plans]
    chances = iter(evaluate_with_risk(rules, ends, strength))
    return [max(zip(plans, chances, strict=False), key=lambda pair: pair[1].score) for plans, _ in groups]


def average_over_throws(
    rules: Cowrie, pairs: Sequence[StatePair], strength: int = EVEN, depth: int = 1
) -> list[Chances]:
    """The chances of a player who is owed a throw, averaged over what it could be.

    With a `depth` of 2, the best reply to each is in turn averaged over the throw after it.
    """
    odds = rules.layout.odds
    thrown = [(after_throw(rules, now, throw), before) for now, before in pairs for throw in odds]
    replies = _best_plans(rules, thrown, REPLY_LIMIT, strength)
    results = np.array([chances for _, chances in replies])
    if depth > 1:
        likely = [index for index, chance in enumerate([*odds.values()] * len(pairs)) if chance > RARE_THROW]
        deeper = _look_ahead(rules, [(replies[index][0], thrown[index][1]) for index in likely], strength, depth - 1)
        # Each depth overrates the player who moved last in it, so the two are averaged.
        results[likely] = (results[likely] + deeper) / 2
    by_throw = results.reshape(len(pairs), len(odds), -1)
    return [Chances(*row) for row in (np.array(list(odds.values())) @ by_throw).tolist()]


def _look_ahead(rules: Cowrie, plans: Sequence[tuple[Way, State]], strength: int, depth: int) -> list[Chances]:
    """Each plan's chances, averaged over the next throw, whoever makes it. One batch is faster than many calls."""
    found, own, theirs = {}, {}, {}
    for index, (plan, before) in enumerate(plans):
        if pause := plan.pause or (plan.end if plan.end.owed else None):
            own[index] = pause, before
        elif has_won(rules, plan.end) or is_drawn(rules, plan.end):
            found[index] = Chances(float(has_won(rules, plan.end)), 0.0)
        else:
            theirs[index] = (handed := plan.end.next_turn()), handed._replace(owed=0)
    if own:
        found.update(zip(own, average_over_throws(rules, list(own.values()), strength, depth), strict=True))
    if theirs:
        replies = average_over_throws(rules, list(theirs.values()), -strength, depth)
        for index, chances in zip(theirs, replies, strict=True):
            found[index] = chances.seen_from_earlier_seat(rules, plans[index][0].end.quarters_to_next)
    return [found[index] for index in range(len(plans))]


def shortlist(rules: Cowrie, plans: Sequence[Way], before: State, strength: int = STRONGER) -> dict[Way, float]:
    """The best plan by the network's score, then those close to it, each with its score."""
    judged = evaluate_with_risk(rules, [(plan.end, before) for plan in plans], strength)
    scores = {
        plan: chances.score - GIVE_UP_PENALTY * plan.gives_up for chances, plan in zip(judged, plans, strict=True)
    }
    ranked = sorted(scores, key=scores.__getitem__, reverse=True)
    distinct: dict[State, Way] = {}
    for plan in ranked:
        if scores[plan] < scores[ranked[0]] - CLOSE or len(distinct) == SHORTLIST:
            break
        distinct.setdefault(plan.pause or plan.end, plan)
    return {plan: scores[plan] for plan in distinct.values()}


def best_plan(rules: Cowrie, plans: Sequence[Way], before: State) -> Way:
    """Chooses a plan. While the choice is close, it looks one throw further, up to two throws."""
    close = shortlist(rules, plans, before)
    for depth in (1, 2):
        if len({plan.action for plan in close}) == 1:
            break
        looks = _look_ahead(rules, [(plan, before) for plan in close], STRONGER, depth)
        # At depth 1 the first score counts for half: it expects a likely reply, and the look expects the best one.
        scores = {
            plan: (close[plan] + look.score) / 2 if depth == 1 else look.score - GIVE_UP_PENALTY * plan.gives_up / 2
            for plan, look in zip(close, looks, strict=True)
        }
        close = {plan: score for plan, score in scores.items() if score >= max(scores.values()) - VERY_CLOSE}
    return max(close, key=close.__getitem__)


def deep_chances(rules: Cowrie, now: State, before: State) -> Chances:
    """The chances of the player in turn against an equal player, with a look at the next throw."""
    if now.owed:
        return average_over_throws(rules, [(now, before)])[0]
    plans = plans_for(rules, now, before, partial(expert_scores, rules), PLAN_LIMIT).found
    deeper = (_look_ahead(rules, [(plan, before)], EVEN, 1)[0] for plan in shortlist(rules, plans, before, EVEN))
    return max(deeper, key=lambda chances: chances.score)

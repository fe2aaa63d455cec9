"""The network's view of plans and positions, with a look at the throws that could come next."""

from collections.abc import Sequence
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np

from games.rules.cowrie import Cowrie
from games.rules.cowrie.board import Coins
from games.rules.cowrie.layout import HOME

from .bank import PLAN_LIMIT, Way, plans_for
from .features import Floats, inputs_of
from .network import DRAW, EVEN, HOPE, STRONGER, network_for
from .states import State, after_throw, has_won, is_drawn

SHORTLIST = 3
CLOSE = 0.01
"""Plans within this of the best get a second, deeper look."""
VERY_CLOSE = 0.005
"""And those that are then within this, a look at the throw after that."""
RARE = 0.02
"""A throw as rare as this is not followed by another."""
RELUCTANCE = 0.005
"""What giving a turn up must gain over playing it."""
REPLY_LIMIT = 200
SLIGHT_RISK = 0.05


class Chances(NamedTuple):
    """Of the player, and of the seats opposite, on the right and on the left. The other pair's are all `right`."""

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

    def seen_from_before(self, rules: Cowrie, quarters: int) -> "Chances":
        """By the seat that is so many quarters further back."""
        return Chances.of(rules, self.by_edge[-quarters:] + self.by_edge[:-quarters])


Moment = tuple[State, State]
"""A position, and the one that a reversal would restore."""


def judge(rules: Cowrie, ends: Sequence[State], edge: int = EVEN) -> list[Chances]:
    """With the bank spent: a player who is owed a throw is judged as if at the start of a turn."""
    starts = [end if end.owed else end.next_turn() for end in ends]
    rows = _by_edge(rules, starts, [edge if end.owed else -edge for end in ends]).tolist()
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


def _by_edge(rules: Cowrie, starts: Sequence[State], edges: Sequence[int]) -> Floats:
    network, nobody = network_for(rules, starts[0].is_table), (HOME,) * rules.coins
    coins = np.array([[own or nobody for own in start.coins] for start in starts])
    killed = np.array([start.killed for start in starts], np.intp)
    if starts[0].is_table:
        seated = np.array([list(map(bool, start.coins)) for start in starts])
        return network.at_a_table(inputs_of(rules, coins, killed, seated), seated)
    rows, by_edge = network.layers(inputs_of(rules, coins, killed))[-1], np.zeros((len(starts), 4), np.float32)
    by_edge[:, ::2] = (HOPE * rows[range(len(starts)), edges] + (1 - HOPE) * rows[:, EVEN])[:, :DRAW]
    return by_edge


def expert_scores(rules: Cowrie, states: Sequence[State]) -> list[float]:
    return [chances.score for chances in judge(rules, states)]


def judge_ends(rules: Cowrie, moments: Sequence[Moment], edge: int) -> list[Chances]:
    """Like `judge`, but it knows that an earned throw that cannot be played undoes the whole turn."""
    reverses = rules.unspent == "reverse"
    risks = [_risk(rules, end.coins, end.killed) if end.owed and reverses else 0.0 for end, _ in moments]
    states = dict.fromkeys(end for end, _ in moments)
    for (end, before), risk in zip(moments, risks, strict=True):
        if risk:
            states[_turn_ended(end)] = states[before] = None
    judged = dict(zip(states, judge(rules, list(states), edge), strict=True))
    chances = [judged[end] for end, _ in moments]
    for index, ((end, before), risk) in enumerate(zip(moments, risks, strict=True)):
        if risk:
            sides = zip(judged[end], judged[before], judged[_turn_ended(end)], strict=True)
            chances[index] = Chances(*(max(0.0, hoped + risk * (undone - kept)) for hoped, undone, kept in sides))
    return chances


def _turn_ended(end: State) -> State:
    return end._replace(bank=(), owed=0)


@lru_cache(maxsize=8192)
def _risk(rules: Cowrie, coins: tuple[Coins, ...], killed: tuple[bool, ...]) -> float:
    """The chance that seat 0 cannot play its next throw, or 0 if that chance is slight."""
    risk = sum(
        chance
        for throw, chance in rules.layout.odds.items()
        if not (rules.entering(coins[0].count(HOME), throw) or rules.moves(coins, killed, 0, throw))
    )
    return risk if risk >= SLIGHT_RISK and coins[0][0] != rules.layout.goal else 0.0


def at_a_glance(rules: Cowrie, moments: Sequence[Moment], limit: int, edge: int = EVEN) -> list[Chances]:
    """The chances of the player in turn, after the best way to spend the bank."""
    return [chances for _, chances in _best_at_a_glance(rules, moments, limit, edge)]


def _best_at_a_glance(rules: Cowrie, moments: Sequence[Moment], limit: int, edge: int) -> list[tuple[Way, Chances]]:
    weigh = partial(expert_scores, rules)
    groups = [(plans_for(rules, now, before, weigh, limit).found, before) for now, before in moments]
    chances = iter(judge_ends(rules, [(plan.end, before) for plans, before in groups for plan in plans], edge))
    return [max(zip(plans, chances, strict=False), key=lambda pair: pair[1].score) for plans, _ in groups]


def over_throws(rules: Cowrie, moments: Sequence[Moment], edge: int = EVEN, depth: int = 1) -> list[Chances]:
    """The chances of a player who is owed a throw, averaged over what it could be.

    With a `depth` of 2, the best reply to each is in turn averaged over the throw after it.
    """
    odds = rules.layout.odds
    thrown = [(after_throw(rules, now, throw), before) for now, before in moments for throw in odds]
    replies = _best_at_a_glance(rules, thrown, REPLY_LIMIT, edge)
    results = np.array([chances for _, chances in replies])
    if depth > 1:
        likely = [index for index, chance in enumerate([*odds.values()] * len(moments)) if chance > RARE]
        deeper = _looked_into(rules, [(replies[index][0], thrown[index][1]) for index in likely], edge, depth - 1)
        # Each look errs in favour of whoever moved last in it, so both count.
        results[likely] = (results[likely] + deeper) / 2
    by_throw = results.reshape(len(moments), len(odds), -1)
    return [Chances(*row) for row in (np.array(list(odds.values())) @ by_throw).tolist()]


def looked_into(rules: Cowrie, plan: Way, before: State, edge: int) -> Chances:
    """A plan's chances over the next throw, whoever makes it."""
    return _looked_into(rules, [(plan, before)], edge, 1)[0]


def _looked_into(rules: Cowrie, plans: Sequence[tuple[Way, State]], edge: int, depth: int) -> list[Chances]:
    """Many at once, which the network takes much faster."""
    found, own, theirs = {}, {}, {}
    for index, (plan, before) in enumerate(plans):
        if pause := plan.pause or (plan.end if plan.end.owed else None):
            own[index] = pause, before
        elif has_won(rules, plan.end) or is_drawn(rules, plan.end):
            found[index] = Chances(float(has_won(rules, plan.end)), 0.0)
        else:
            theirs[index] = (handed := plan.end.next_turn()), handed._replace(owed=0)
    if own:
        found.update(zip(own, over_throws(rules, list(own.values()), edge, depth), strict=True))
    if theirs:
        for index, chances in zip(theirs, over_throws(rules, list(theirs.values()), -edge, depth), strict=True):
            found[index] = chances.seen_from_before(rules, plans[index][0].end.quarters_to_next)
    return [found[index] for index in range(len(plans))]


def shortlist(rules: Cowrie, plans: Sequence[Way], before: State, edge: int = STRONGER) -> dict[Way, float]:
    """The best plan at a glance, then those close to it, each with its score."""
    judged = judge_ends(rules, [(plan.end, before) for plan in plans], edge)
    worths = {plan: chances.score - RELUCTANCE * plan.gives_up for chances, plan in zip(judged, plans, strict=True)}
    ranked = sorted(worths, key=worths.__getitem__, reverse=True)
    distinct: dict[State, Way] = {}
    for plan in ranked:
        if worths[plan] < worths[ranked[0]] - CLOSE or len(distinct) == SHORTLIST:
            break
        distinct.setdefault(plan.pause or plan.end, plan)
    return {plan: worths[plan] for plan in distinct.values()}


def best_plan(rules: Cowrie, plans: Sequence[Way], before: State) -> Way:
    """It looks one throw further, and then another, for as long as the choice is close."""
    close = shortlist(rules, plans, before)
    for depth in (1, 2):
        if len({plan.action for plan in close}) == 1:
            break
        looks = _looked_into(rules, [(plan, before) for plan in close], STRONGER, depth)
        # After one throw the glance counts as much, since it expects a likely reply and the look the best one.
        worths = {
            plan: (close[plan] + look.score) / 2 if depth == 1 else look.score - RELUCTANCE * plan.gives_up / 2
            for plan, look in zip(close, looks, strict=True)
        }
        close = {plan: worth for plan, worth in worths.items() if worth >= max(worths.values()) - VERY_CLOSE}
    return max(close, key=close.__getitem__)


def in_depth(rules: Cowrie, now: State, before: State) -> Chances:
    """The chances of the player in turn, against an equal."""
    if now.owed:
        return over_throws(rules, [(now, before)])[0]
    plans = plans_for(rules, now, before, partial(expert_scores, rules), PLAN_LIMIT).found
    deeper = (looked_into(rules, plan, before, EVEN) for plan in shortlist(rules, plans, before, EVEN))
    return max(deeper, key=lambda chances: chances.score)

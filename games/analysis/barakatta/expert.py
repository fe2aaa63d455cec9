"""The network's view of plans and positions, with a look at every throw that could come next."""

from collections.abc import Sequence
from functools import lru_cache, partial
from itertools import islice
from typing import NamedTuple

import numpy as np

from games.rules.barakatta import Barakatta
from games.rules.barakatta.board import HOME, Coins

from .features import Floats, inputs_of
from .network import DRAW, EVEN, HOPE, STRONGER, trained
from .plans import EFFORT, Plan, Stand, after_throw, has_won, is_drawn, plans_for

SHORTLIST = 3
CLOSE = 0.01
"""Plans within this of the best get a second, deeper look."""
RELUCTANCE = 0.005
"""What giving a turn up must gain over playing it."""
THROW_EFFORT = 200
SLIGHT_RISK = 0.05


class Chances(NamedTuple):
    """Of the player, and of the seats opposite, on the right and on the left. The other pair's are all `right`."""

    win: float
    loss: float
    right: float = 0.0
    left: float = 0.0

    @classmethod
    def of(cls, rules: Barakatta, by_edge: Sequence[float]) -> "Chances":
        own, right, opposite, left = by_edge
        return cls(own + opposite, 0.0, right + left) if rules.teams == "pairs" else cls(own, opposite, right, left)

    @property
    def by_edge(self) -> tuple[float, ...]:
        return self.win, self.right, self.loss, self.left

    @property
    def score(self) -> float:
        """A draw counts as half a win."""
        return (1 + self.win - self.loss - self.right - self.left) / 2

    def seen_from_before(self, rules: Barakatta, quarters: int) -> "Chances":
        """By the seat that is so many quarters further back."""
        return Chances.of(rules, self.by_edge[-quarters:] + self.by_edge[:-quarters])


Moment = tuple[Stand, Stand]
"""A position, and the one that a reversal would restore."""


def judge(rules: Barakatta, ends: Sequence[Stand], edge: int = EVEN) -> list[Chances]:
    """With the bank spent: a player who is owed a throw is judged as if at the start of a turn."""
    starts = [end if end.owed else end.handed_over() for end in ends]
    rows = _by_edge(rules, starts, [edge if end.owed else -edge for end in ends]).tolist()
    chances = []
    for end, row in zip(ends, rows, strict=True):
        if has_won(end, rules):
            chances.append(Chances(1.0, 0.0))
        elif is_drawn(rules, end):
            chances.append(Chances(0.0, 0.0))
        else:
            back = 0 if end.owed else end.quarters_to_next
            chances.append(Chances.of(rules, row[-back:] + row[:-back]))
    return chances


def _by_edge(rules: Barakatta, starts: Sequence[Stand], edges: Sequence[int]) -> Floats:
    network, nobody = trained(rules.name), (HOME,) * rules.coins
    coins = np.array([[own or nobody for own in start.coins] for start in starts])
    killed = np.array([start.kills for start in starts], np.intp)
    if starts[0].flanks:
        seated = np.array([list(map(bool, start.coins)) for start in starts])
        return network.at_a_table(inputs_of(rules, coins, killed, seated), seated)
    rows, by_edge = network.layers(inputs_of(rules, coins, killed))[-1], np.zeros((len(starts), 4), np.float32)
    by_edge[:, ::2] = (HOPE * rows[range(len(starts)), edges] + (1 - HOPE) * rows[:, EVEN])[:, :DRAW]
    return by_edge


def expert_worths(rules: Barakatta, stands: Sequence[Stand]) -> list[float]:
    return [chances.score for chances in judge(rules, stands)]


def judge_ends(rules: Barakatta, moments: Sequence[Moment], edge: int) -> list[Chances]:
    """Like `judge`, but it knows that an earned throw that cannot be played undoes the whole turn."""
    reverses = rules.unspent == "reverse"
    risks = [_risk(rules, end.coins, end.killed) if end.owed and reverses else 0.0 for end, _ in moments]
    stands = dict.fromkeys(end for end, _ in moments)
    for (end, before), risk in zip(moments, risks, strict=True):
        if risk:
            stands[_turn_ended(end)] = stands[before] = None
    judged = dict(zip(stands, judge(rules, list(stands), edge), strict=True))
    chances = [judged[end] for end, _ in moments]
    for index, ((end, before), risk) in enumerate(zip(moments, risks, strict=True)):
        if risk:
            sides = zip(judged[end], judged[before], judged[_turn_ended(end)], strict=True)
            chances[index] = Chances(*(max(0.0, hoped + risk * (undone - kept)) for hoped, undone, kept in sides))
    return chances


def _turn_ended(end: Stand) -> Stand:
    return end._replace(bank=(), owed=0)


@lru_cache(maxsize=8192)
def _risk(rules: Barakatta, coins: tuple[Coins, ...], has_killed: bool) -> float:
    """The chance that the next throw cannot be played, or 0 if it is slight."""
    risk, own, blocked = 0.0, coins[0], rules.blocked(coins, 0)
    for throw, chance in rules.layout.odds.items():
        if not (rules.entering(own.count(HOME), throw) or rules.moves(own, has_killed, throw, blocked)):
            risk += chance
    return risk if risk >= SLIGHT_RISK and own[0] != rules.layout.goal else 0.0


def at_a_glance(rules: Barakatta, moments: Sequence[Moment], effort: int, edge: int = EVEN) -> list[Chances]:
    """The chances of the player in turn, after the best way to spend the bank."""
    weigh = partial(expert_worths, rules)
    groups = [
        [(plan.end, before) for plan in plans_for(rules, now, before, weigh, effort).found] for now, before in moments
    ]
    chances = iter(judge_ends(rules, [end for group in groups for end in group], edge))
    return [max(islice(chances, len(group)), key=lambda one: one.score) for group in groups]


def over_throws(rules: Barakatta, moments: Sequence[Moment], edge: int = EVEN) -> list[Chances]:
    """The chances of a player who is owed a throw, averaged over what it could be."""
    odds = rules.layout.odds
    thrown = [(after_throw(rules, now, throw), before) for now, before in moments for throw in odds]
    results = np.array(at_a_glance(rules, thrown, THROW_EFFORT, edge)).reshape(len(moments), len(odds), -1)
    return [Chances(*row) for row in (np.array(list(odds.values())) @ results).tolist()]


def looked_into(rules: Barakatta, plan: Plan, before: Stand, edge: int) -> Chances:
    """A plan's chances over the next throw, whoever makes it."""
    if plan.pause:
        return over_throws(rules, [(plan.pause, before)], edge)[0]
    if has_won(plan.end, rules) or is_drawn(rules, plan.end):
        return Chances(float(has_won(plan.end, rules)), 0.0)
    handed = plan.end.handed_over()
    theirs = over_throws(rules, [(handed, handed._replace(owed=0))], -edge)[0]
    return theirs.seen_from_before(rules, plan.end.quarters_to_next)


def shortlist(rules: Barakatta, plans: Sequence[Plan], before: Stand, edge: int = STRONGER) -> dict[Plan, float]:
    """The best plan at a glance, then those close to it, each with its score."""
    judged = judge_ends(rules, [(plan.end, before) for plan in plans], edge)
    worths = {plan: chances.score - RELUCTANCE * plan.gives_up for chances, plan in zip(judged, plans, strict=True)}
    ranked = sorted(worths, key=worths.__getitem__, reverse=True)
    distinct: dict[Stand, Plan] = {}
    for plan in ranked:
        if worths[plan] < worths[ranked[0]] - CLOSE or len(distinct) == SHORTLIST:
            break
        distinct.setdefault(plan.pause or plan.end, plan)
    return {plan: worths[plan] for plan in distinct.values()}


def best_plan(rules: Barakatta, plans: Sequence[Plan], before: Stand) -> Plan:
    """Both looks count alike: the deeper one expects the best reply, and the glance a likely one."""
    close = shortlist(rules, plans, before)
    if len({plan.action for plan in close}) == 1:
        return next(iter(close))
    return max(close, key=lambda plan: close[plan] + looked_into(rules, plan, before, STRONGER).score)


def in_depth(rules: Barakatta, now: Stand, before: Stand) -> Chances:
    """The chances of the player in turn, against an equal."""
    if now.owed:
        return over_throws(rules, [(now, before)])[0]
    plans = plans_for(rules, now, before, partial(expert_worths, rules), EFFORT).found
    deeper = (looked_into(rules, plan, before, EVEN) for plan in shortlist(rules, plans, before, EVEN))
    return max(deeper, key=lambda chances: chances.score)

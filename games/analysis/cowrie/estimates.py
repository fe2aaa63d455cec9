"""The expert's estimate of each seat's chances."""

from collections.abc import Sequence

from games.rules.cowrie import Cowrie, CowriePosition
from games.rules.cowrie.layout import quarters_between

from ..chances import Odds, final_odds, is_decided
from .bank import PLAN_LIMIT
from .expert import Chances, average_over_throws, deep_chances, quick_chances
from .states import states_of
from .winning import winning_action

QUICK_LIMIT = 60


def estimate(rules: Cowrie, position: CowriePosition) -> Odds:
    return estimates(rules, [position])[0]


def estimates(rules: Cowrie, positions: Sequence[CowriePosition], rough: bool = False) -> list[Odds]:
    """The odds in each position. A `rough` estimate ignores the next throw, and tries few ways to spend the bank."""
    pairs = {position: states_of(position) for position in positions if not is_decided(rules, position)}
    chances: dict[CowriePosition, Chances] = {}
    if not rough:
        chances = {at: Chances(1.0, 0.0) for at, (now, _) in pairs.items() if winning_action(rules, now)}
        if throwing := [at for at in pairs if at.throws_owed and at not in chances]:
            chances.update(zip(throwing, average_over_throws(rules, [pairs[at] for at in throwing]), strict=True))
    if rest := [at for at in pairs if at not in chances]:
        quick = quick_chances(rules, [pairs[at] for at in rest], QUICK_LIMIT if rough else PLAN_LIMIT)
        chances.update(zip(rest, quick, strict=True))
    return [
        final_odds(rules, at, len(at.coins)) if at not in pairs else _by_seat(rules, at, chances[at])
        for at in positions
    ]


def scores_at(rules: Cowrie, seat: int, positions: Sequence[CowriePosition], rough: bool) -> list[float]:
    """The seat's chance of winning in each position. A draw counts as half a win."""
    pairs = {at: states_of(at) for at in positions if not is_decided(rules, at)}
    if rough:
        found = quick_chances(rules, list(pairs.values()), QUICK_LIMIT) if pairs else []
    else:
        found = [
            Chances(1.0, 0.0) if winning_action(rules, each[0]) else deep_chances(rules, *each)
            for each in pairs.values()
        ]
    chances = dict(zip(pairs, found, strict=True))

    def score(at: CowriePosition) -> float:
        if at.turn is None or at not in pairs:
            return float(seat in rules.winners(at)) if rules.winners(at) else 0.5
        return chances[at].seen_from_earlier_seat(rules, quarters_between(len(at.coins), seat, at.turn)).score

    return list(map(score, positions))


def _by_seat(rules: Cowrie, position: CowriePosition, chances: Chances) -> Odds:
    assert position.turn is not None
    # In single precision, the chances can add up to slightly more than 1.
    by_edge, players = [chance / max(1.0, sum(chances)) for chance in chances.by_edge], len(position.coins)
    edges = (rules.side_of(quarters_between(players, position.turn, seat)) for seat in range(players))
    wins = tuple(by_edge[edge] if own else 0.0 for edge, own in zip(edges, position.coins, strict=True))
    return Odds(wins, max(0.0, 1 - sum(by_edge)), False, 0.0)

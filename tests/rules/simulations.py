"""Many seeded games, summed up."""

from collections import Counter
from random import Random
from typing import NamedTuple

from games.rules import rules_for

from .players import erratic, play_out, random_mover


class Summary(NamedTuple):
    turns: int
    reversals: int
    reason: str


def goose_shares(options, seats, games):
    """The share of games that each seat wins, then the share drawn. Seat 0 rolls first."""
    rules, chance = rules_for("goose", options), Random(1)
    winners = Counter(winner_of(play_out(rules, [erratic] * seats, chance)) for _ in range(games))
    return [winners[winner] / games for winner in (*range(seats), None)]


def random_barakatta(games):
    rules, chance, summaries = rules_for("barakatta"), Random(1), []
    for game in range(games):
        plies = list(play_out(rules, [random_mover] * 2, chance, game % 2))
        kinds = Counter(event.kind for ply in plies for event in ply.events)
        summaries.append(Summary(kinds["turn"] + 1, kinds["reversed"], plies[-1].after.outcome.reason))
    return summaries


def winner_of(plies):
    *_, last = plies
    return last.after.outcome.winner

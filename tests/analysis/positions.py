"""Positions and records for the tests of analysis."""

import random
from dataclasses import replace
from itertools import product

from games.analysis.bots import choose
from games.records import Record
from games.rules import GAMES, rules_for
from tests.rules.players import play_out

STANDARD = rules_for("barakatta")
HOME = (-1,) * 6
# Between them, each house rule of Barakatta at each of its values.
VARIANTS = [
    {},
    {"coins": 3, "gate": "lap", "unspent": "lose"},
    {"coins": 4, "corners": "plain", "entry": "exact"},
    {"coins": 2, "gate": "lap", "entry": "exact"},
    {"coins": 2, "corners": "plain", "unspent": "lose"},
]


def every_rules(game):
    options = GAMES[game].house_rules
    return [rules_for(game, dict(zip(options, values, strict=True))) for values in product(*options.values())]


def holding(own, bank, theirs=HOME, killed=(True, True), owed=0, rules=STANDARD):
    """Seat 0, with throws in the bank and nothing moved yet."""
    start = rules.from_start(2, {"coins": [list(own), list(theirs)], "killed": list(killed), "turn": 0})
    return replace(start, throws=tuple(sorted(bank)), throws_owed=owed)


def bot(level):
    return lambda rules, position, chance: choose(rules, position, level)


def roller(rules, position, chance):
    return rules.chance


def played(rules, players, seed):
    """The record of a whole game."""
    actions = tuple(ply.action for ply in play_out(rules, players, random.Random(seed)))
    return Record(rules, ("asha", "ben", "chitra", "dev")[: len(players)], 0, actions)


def rest_of_turn(rules, position, level):
    """The position and every event, once the bot has played until it must throw or the turn is over."""
    seat, events = position.turn, []
    while position.turn == seat and (action := choose(rules, position, level)) != "throw":
        position, caused = rules.apply(position, action)
        events += [event.kind for event in caused]
    return position, events

"""Positions and records for the tests of analysis."""

import random
from dataclasses import replace
from functools import cache
from itertools import product

from games.analysis.bots import choose
from games.records import Record
from games.rules import GAMES, options_of, rules_for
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
    """For two players."""
    return [rules for rules, players in every_table(game) if players == 2]


def every_table(game):
    """Each set of house rules, with each number of players that it allows."""
    options = GAMES[game].house_rules
    mixes = (dict(zip(options, values, strict=True)) for values in product(*options.values()))
    every = (rules_for(game, mix) for mix in mixes if (mix.get("teams"), mix["places"]) != ("pairs", "all"))
    return [(rules, players) for rules in every for players in rules.table_sizes]


@cache
def some_tables():
    """Of both cowrie games. Every value of every house rule is among them, at every size of table."""
    chance = random.Random(1)
    tables = [table for game in ("barakatta", "ashta_chamma") for table in every_table(game)]
    chance.shuffle(tables)
    chosen, seen = [], set()
    for rules, players in tables:
        traits = {(rules.name, players, rules.teams, *option) for option in options_of(rules).items()}
        if traits - seen:
            chosen.append((rules, players))
            seen |= traits
    return chosen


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

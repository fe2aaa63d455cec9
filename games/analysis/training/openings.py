"""The house rules, the players and the position that each training game begins with."""

import numpy as np

from games.rules import ImpossibleStart, Options, rules_for
from games.rules.barakatta import Barakatta, BarakattaPosition
from games.rules.barakatta.board import GATE, GOAL, HOME

from ..barakatta.network import EVEN, STRONGER, WEAKER
from .packed import house_of, pack
from .selfplay import Game

STANDARD_SHARE, QUICK_SHARE = 0.85, 0.04
SPARRING_SHARE = 0.7
PLAYED_OUT_SHARE = 0.4
SCATTERED_SHARE = 0.15
"""Good play mostly ends in a shutout, so games from the opening alone would teach little about the race."""


def opening(chance: np.random.Generator) -> Game:
    rules = rules_for(Barakatta.name, _options(chance))
    assert isinstance(rules, Barakatta)
    is_scattered = chance.random() < SCATTERED_SHARE
    position = _scattered(rules, chance) if is_scattered else rules.initial(2, 0)
    own, theirs = map(pack, position.coins, position.killed)
    edge = (STRONGER, WEAKER)[chance.integers(2)] if chance.random() < SPARRING_SHARE else EVEN
    return Game(house_of(rules), own, theirs, edge, is_scattered or chance.random() < PLAYED_OUT_SHARE)


def _options(chance: np.random.Generator) -> Options:
    lot = chance.random()
    if lot < STANDARD_SHARE + QUICK_SHARE:
        return Barakatta.presets["standard" if lot < STANDARD_SHARE else "quick"]
    return {name: values[chance.integers(len(values))] for name, values in Barakatta.house_rules.items()}


def _scattered(rules: Barakatta, chance: np.random.Generator) -> BarakattaPosition:
    killed = (chance.random(2) < 0.85).tolist()
    while True:
        coins = [_coins(rules, has_killed, chance) for has_killed in killed]
        try:
            return rules.from_start(2, {"coins": coins, "killed": killed, "turn": 0})
        except ImpossibleStart:
            continue


def _coins(rules: Barakatta, has_killed: bool, chance: np.random.Generator) -> list[int]:
    in_goal = int(chance.integers(rules.coins)) if has_killed else 0
    steps = range(HOME, GOAL if has_killed else GATE + 1)
    likely = [*steps, *[step for step in steps if step in rules.safe or step == HOME] * 3]
    return [GOAL] * in_goal + [likely[index] for index in chance.integers(len(likely), size=rules.coins - in_goal)]

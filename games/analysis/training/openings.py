"""The house rules, the players and the position that each training game begins with."""

from typing import Any

import numpy as np

from games.rules import GAMES, ImpossibleStart, rules_for
from games.rules.cowrie import Cowrie, CowriePosition

from ..cowrie.features import FAMILY_RULES, family_rules_of
from ..cowrie.network import EVEN, FAMILIES, STRONGER, WEAKER
from .fast_rules import pack_rules, table_of
from .schedules import FAMILY_SCHEDULES, SCHEDULES, Kind
from .selfplay import Game

SPARRING_SHARE = 0.2
"""The share of games for two that are played against an earlier version."""
PLAYED_OUT_SHARE = 0.25
SCATTERED_SHARE = 0.12
"""Good play mostly ends in a shutout, so games from the opening alone would teach little about the race."""
LEFT_SHARE = 0.3
"""The chance that a seat has left, in a scattered game for more than two."""


def opening(chance: np.random.Generator, game: str, preset: str = "") -> Game:
    """Draws the start of one game. With a `preset` other than FAMILIES, the game is always that preset, for two."""
    for_families = preset == FAMILIES
    shares = (FAMILY_SCHEDULES if for_families else SCHEDULES)[game].shares
    lots = np.cumsum(list(shares.values()))
    is_mixed = for_families or not preset
    kind = list(shares)[np.searchsorted(lots, chance.random() * lots[-1])] if is_mixed else Kind(preset, 2)
    rules, is_scattered = _rules(game, kind, for_families, chance), chance.random() < SCATTERED_SHARE
    position = _scattered(rules, kind.players, chance) if is_scattered else rules.initial(kind.players, 0)
    first = 0 if is_scattered else int(chance.integers(kind.players))
    own, right, opposite, left = table_of(position.coins, position.killed, first)
    is_sparring = kind.players == 2 and chance.random() < SPARRING_SHARE
    strength = (STRONGER, WEAKER)[chance.integers(2)] if is_sparring else EVEN
    is_played_out = is_scattered or chance.random() < PLAYED_OUT_SHARE
    return Game(pack_rules(rules, kind.players), own, opposite, strength, is_played_out, right, left)


def _rules(game: str, kind: Kind, for_families: bool, chance: np.random.Generator) -> Any:
    """Rules that are drawn at random have some of the family rules, or none. `places` changes nobody's chances."""
    fixed = {"teams": "pairs" if kind.in_pairs else "none", "places": "first"}
    if kind.preset:
        return rules_for(game, {**GAMES[game].presets[kind.preset], **fixed})
    while True:
        options = {name: values[chance.integers(len(values))] for name, values in GAMES[game].house_rules.items()}
        if not for_families:
            options = {name: value for name, value in options.items() if (name, value) not in FAMILY_RULES}
        rules: Any = rules_for(game, options | fixed)
        if bool(family_rules_of(rules)) == for_families:
            return rules


def _scattered(rules: Cowrie, players: int, chance: np.random.Generator) -> CowriePosition:
    while True:
        sides = (chance.random(players) < 0.85).tolist()
        killed = [sides[rules.side_of(seat)] for seat in range(players)]
        have_left = chance.random(players) < LEFT_SHARE * (players > 2)
        coins = [None if left else _coins(rules, kills, chance) for kills, left in zip(killed, have_left, strict=True)]
        try:
            return rules.from_start(players, {"coins": coins, "killed": killed, "turn": 0})
        except ImpossibleStart:
            continue


def _coins(rules: Cowrie, has_killed: bool, chance: np.random.Generator) -> list[int]:
    layout, in_goal = rules.layout, int(chance.integers(rules.coins)) if has_killed else 0
    steps = range(layout.rest, layout.goal if has_killed else layout.inner)
    likely = [*steps, *[step for step in steps if step in rules.safe or step == layout.rest] * 3]
    scattered = [likely[index] for index in chance.integers(len(likely), size=rules.coins - in_goal)]
    return [layout.goal] * in_goal + scattered

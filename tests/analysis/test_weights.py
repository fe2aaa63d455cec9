"""The shipped weights agree with the rules, and other weights would not.

A good estimate of a position is close to the average of the estimates after the next throw. An estimate that never
changes would pass that too, so the estimates must also differ between positions. `python -m benchmarks.strength`
measures how well the expert plays.
"""

import random
from functools import cache

import numpy as np
import pytest

from games.analysis.cowrie import expert, network
from games.analysis.cowrie.states import states_of
from games.rules import GAMES, rules_for
from tests.rules.players import play_out

from .positions import bot

LARGEST_GAP, LEAST_SPREAD = 0.012, 0.07
LARGEST_GAP_WITH_DOUBLES = 0.018
"""The network has no input for a threat to or from a double."""
tables = pytest.mark.parametrize(
    ("game", "preset", "players"),
    [
        ("barakatta", "standard", 2),
        ("barakatta", "open", 2),
        ("barakatta", "short", 2),
        ("barakatta", "short", 4),
        ("ashta_chamma", "standard", 2),
        ("ashta_chamma", "standard", 4),
        ("barakatta", "thayam", 2),
        ("ashta_chamma", "gatti", 2),
    ],
)


@cache
def turn_starts(rules, players):
    chance = random.Random(1)
    plies = (ply for _ in range(4) for ply in play_out(rules, [bot("careful")] * players, chance))
    return list(map(states_of, chance.sample([ply.after for ply in plies if ply.events[-1].kind == "turn"], 80)))


def fits_the_rules(game, preset, players):
    rules = rules_for(game, GAMES[game].presets[preset])
    starts = turn_starts(rules, players)
    now = np.array([chances.win for chances in expert.evaluate(rules, [state for state, _ in starts])])
    after_a_throw = np.array([chances.win for chances in expert.average_over_throws(rules, starts)])
    largest = LARGEST_GAP if rules.doubles == "none" else LARGEST_GAP_WITH_DOUBLES
    return np.abs(now - after_a_throw).mean() < largest and now.std() > LEAST_SPREAD


@tables
def test_the_shipped_weights_fit_the_rules(game, preset, players):
    assert fits_the_rules(game, preset, players)


@tables
@pytest.mark.parametrize("damage", ["shuffled", "zeroed", "of the other game"])
@pytest.mark.slow
def test_wrong_weights_do_not_fit_the_rules(monkeypatch, game, preset, players, damage):
    own = network.trained(game)
    wrong = {
        "shuffled": own._replace(first=np.random.default_rng(1).permutation(own.first)),
        "zeroed": own._replace(first=np.zeros_like(own.first)),
        "of the other game": network.trained("barakatta" if game == "ashta_chamma" else "ashta_chamma"),
    }
    monkeypatch.setattr(expert, "network_for", lambda rules, is_table: wrong[damage])
    assert not fits_the_rules(game, preset, players)


@pytest.mark.parametrize("preset", ["standard", "open"])
def test_a_preset_with_its_own_weights_uses_them_only_for_two(preset):
    rules = rules_for("barakatta", GAMES["barakatta"].presets[preset])
    own = network.load(network.weights_of("barakatta", preset))
    assert np.array_equal(network.network_for(rules, is_table=False).first, own.first)
    assert network.network_for(rules, is_table=True) is network.trained("barakatta")


def test_the_weights_are_small():
    assert 0 < sum(file.stat().st_size for file in network.WEIGHTS.glob("*.npz")) < 5_000_000

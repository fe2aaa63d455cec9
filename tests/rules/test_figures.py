"""Seeded games reproduce the known figures of each game, to within three standard errors."""

from collections import Counter
from math import sqrt
from random import Random
from statistics import mean, median, stdev

import pytest

from games.rules import GAMES, rules_for

from .players import play_out, random_mover
from .simulations import goose_shares, random_barakatta

pytestmark = pytest.mark.slow

GOOSE_GAMES, BARAKATTA_GAMES = 2_500, 250
SHORT = GAMES["barakatta"].presets["short"]
MCRL2 = {"last_goose": 59, "maze_to": 30, "death_to": 0, "occupied": "return"}


def about(chance, games):
    return pytest.approx(chance, abs=3 * sqrt(chance * (1 - chance) / games))


@pytest.mark.parametrize(
    ("options", "wins", "draw"),
    [
        ({}, [0.401650, 0.391089], 0.207261),
        ({}, [0.341924, 0.333257, 0.324819], 0),
        (MCRL2, [0.393625, 0.379985], 0.226390),
    ],
    ids=["standard-2", "standard-3", "mcrl2-2"],
)
def test_goose_is_won_and_drawn_as_often_as_the_exact_chances_say(options, wins, draw):
    expected = [about(chance, GOOSE_GAMES) for chance in (*wins, draw)]
    assert goose_shares(options, len(wins), GOOSE_GAMES) == expected


def test_random_barakatta_has_the_known_length_reversals_and_shutouts():
    games = random_barakatta(BARAKATTA_GAMES)
    turns = [game.turns for game in games]
    # A median's standard error is about 1.25 times a mean's.
    assert median(turns) == pytest.approx(209, abs=3 * 1.25 * stdev(turns) / sqrt(len(games)))

    # Reversals come in runs, so the error is taken over games and not over turns.
    share = sum(game.reversals for game in games) / sum(turns)
    error = stdev(game.reversals - share * game.turns for game in games) / mean(turns) / sqrt(len(games))
    assert share == pytest.approx(0.087, abs=3 * error)

    assert mean(game.reason == "shutout" for game in games) == about(0.04, len(games))


@pytest.mark.parametrize(
    ("game", "options", "seats", "turns", "kills"),
    [
        ("barakatta", SHORT, 2, 95, 4),
        ("barakatta", SHORT, 4, 204, 23),
        ("barakatta", {**SHORT, "teams": "pairs"}, 4, 187, 16),
        ("ashta_chamma", {}, 2, 79, 9),
        ("ashta_chamma", {}, 4, 169, 59),
    ],
)
def test_random_games_at_each_table_have_the_known_turns_and_kills(game, options, seats, turns, kills):
    rules, chance = rules_for(game, options), Random(1)
    games = [
        Counter(event.kind for ply in play_out(rules, [random_mover] * seats, chance) for event in ply.events)
        for _ in range(120)
    ]
    for known, counts in ((turns, [each["turn"] + 1 for each in games]), (kills, [each["killed"] for each in games])):
        # The known medians are whole numbers.
        assert median(counts) == pytest.approx(known, abs=0.5 + 3 * 1.25 * stdev(counts) / sqrt(len(games)))

import random

import numpy as np
import pytest

from games.analysis.goose import fast_rules
from games.analysis.goose.simulation import simulate
from games.analysis.odds import odds
from games.rules import ImpossibleStart, rules_for
from games.rules.goose import Goose

from .positions import every_rules

pytestmark = pytest.mark.slow

STANDARD = rules_for("goose")
MCRL2 = {"last_goose": 59, "maze_to": 30, "death_to": 0, "occupied": "return"}


def any_start(rules, players, chance):
    """Pieces crowd the squares where something happens, whether or not a game could get there."""
    while True:
        squares = chance.choices([0, 1, 12, 19, 19, 25, 31, 31, 46, 52, 52, 60, 62], k=players)
        start = {
            "squares": squares,
            "held": [square in (31, 52) and chance.random() < 0.6 * (rules.traps == "hold") for square in squares],
            "waits": [chance.randint(0, rules.turns_lost_on(square)) for square in squares],
            "turn": chance.randrange(players),
        }
        try:
            return rules.from_start(players, start)
        except ImpossibleStart:
            continue


def pieces_of(position):
    return [fast_rules.piece_of(position, seat) for seat in fast_rules.seats_from_turn(position)]


@pytest.mark.parametrize(
    ("options", "wins", "draw"),
    [
        ({}, (0.401650, 0.391089), 0.207261),
        ({}, (0.341924, 0.333257, 0.324819), 0),
        (MCRL2, (0.393625, 0.379985), 0.226390),
        ({"traps": "miss"}, (0.507945, 0.492055), 0),
        ({"traps": "miss", "finish": "reach"}, (0.553624, 0.446376), 0),
    ],
)
def test_the_opening_has_its_known_chances(options, wins, draw):
    rules = rules_for("goose", options)
    found = odds(rules, rules.initial(len(wins), 0))
    assert (*found.wins, found.draw) == pytest.approx((*wins, draw), abs=1e-6)
    assert (found.exact, found.error) == (True, 0)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_fast_rules_are_the_real_ones(players):
    chance = random.Random(players)
    # The odds are of winning, so they are solved only as far as the first winner.
    for rules in [each for each in every_rules("goose") if each.places == "first"][players::13]:
        for _ in range(3):
            position = any_start(rules, players, chance)
            for roll, (first, second) in enumerate(fast_rules.ROLLS):
                real = rules.apply(position, f"roll {first} {second}")[0]
                fast = fast_rules.step(rules, [np.array([one], np.uint8) for one in pieces_of(position)], roll)
                assert (fast[-1][0] == 63) == (real.outcome is not None and real.outcome.winner is not None)
                assert fast_rules.is_held(np.array(fast)).all() == (real.outcome == (None, "deadlock"))
                if not real.outcome:
                    while fast[0][0] > 63:
                        fast = fast_rules.step(rules, fast, 0)
                    assert [piece[0] for piece in fast] == pieces_of(real)


@pytest.mark.parametrize(
    ("options", "players"),
    [
        ({}, 3),
        (MCRL2, 2),
        (Goose.presets["old_board"], 2),
        ({"hotel_turns": 3, "occupied": "swap"}, 2),
        ({"traps": "miss", "finish": "reach", "occupied": "swap"}, 3),
    ],
)
def test_the_chances_of_any_start_are_the_average_over_its_rolls(options, players):
    rules, chance = rules_for("goose", options), random.Random(1)
    for _ in range(40):
        position = any_start(rules, players, chance)
        results = [odds(rules, rules.apply(position, rules.draw(roll))[0]) for roll in range(36)]
        average = np.mean([(*result.wins, result.draw) for result in results], axis=0)
        found = odds(rules, position)
        assert (*found.wins, found.draw) == pytest.approx(average, abs=1e-6)


def test_four_players_are_simulated_with_a_stated_error():
    found = odds(STANDARD, STANDARD.initial(4, 2))
    assert not found.exact
    assert 0.002 < found.error < 0.003
    assert sum(found.wins) == pytest.approx(1)
    assert found.wins[2] > found.wins[3] > found.wins[0] > found.wins[1]


def test_the_simulation_agrees_with_the_solver():
    chance = random.Random(2)
    positions = [any_start(STANDARD, 3, chance) for _ in range(6)]
    shares = simulate(STANDARD, [pieces_of(position) for position in positions], 40_000)
    for position, found in zip(positions, shares, strict=True):
        exact = odds(STANDARD, position).wins
        assert found == pytest.approx([exact[seat] for seat in fast_rules.seats_from_turn(position)], abs=0.01)


def test_once_seats_have_left_the_rest_are_solved():
    position = STANDARD.from_start(4, {"squares": [None, 0, None, 0], "turn": 3})
    found = odds(STANDARD, position)
    assert found.exact
    assert found.wins == pytest.approx((0, 0.391089, 0, 0.401650), abs=1e-6)


@pytest.mark.parametrize(("action", "wins", "draw"), [("resign 0", (0, 1), 0), ("abort", (0, 0), 1)])
def test_a_finished_game_is_certain(action, wins, draw):
    assert odds(STANDARD, STANDARD.apply(STANDARD.initial(2, 0), action)[0]) == (wins, draw, True, 0)

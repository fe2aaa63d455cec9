"""Which positions a game may start from."""

import pytest

from games.rules import ImpossibleStart, describe, rules_for

from .tables import barakatta, goose

GOOSE = {"squares": [3, 4, 7], "turn": 0}
BARAKATTA = {"coins": [[-1, 0], [4, 5]], "killed": [False, False], "turn": 0}


def test_a_goose_start_has_nobody_held_or_waiting_unless_it_says_so():
    rules = rules_for("goose")
    seen = describe(rules, rules.from_start(3, {"squares": [19, 31, None], "turn": 1}))
    assert (seen["squares"], seen["turn"]) == ([19, 31, None], 1)
    assert (seen["waits"], seen["held"]) == ([0, 0, 0], [False, False, False])


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"squares": [3, 4]}, '"squares" must be a list with one entry for each of the 3'),
        ({"squares": None}, '"squares" must be a list'),
        ({"waits": [0, 0, 0, 0]}, '"waits" must be a list'),
        ({"held": [False]}, '"held" must be a list'),
        ({"held": [0, 0, 0]}, "only true and false"),
        ({"turn": None}, '"turn" must be a whole number from 0 to 2'),
        ({"turn": 3}, '"turn" must be'),
        ({"turn": True}, '"turn" must be'),
        ({"squares": [3, 63, 7]}, "already won"),
        ({"squares": [3, None, None]}, "already won"),
        ({"squares": [31, 52, None], "held": [True, True, False]}, "is held"),
        ({"squares": [3, -1, 7]}, "seat 1's square must be a whole number from 0 to 63"),
        ({"squares": [3, 64, 7]}, "seat 1's square"),
        ({"squares": [3, 4.5, 7]}, "seat 1's square"),
        ({"held": [False, True, False]}, "seat 1 is held, but is not in the Well or the Prison"),
        ({"squares": [3, None, 7], "held": [False, True, False]}, "seat 1 is held, but"),
        ({"squares": [3, 31, 31], "held": [False, True, True]}, "two pieces are held on square 31"),
        ({"squares": [3, 52, 52], "held": [False, True, True]}, "two pieces are held on square 52"),
        ({"waits": [0, 0, 1]}, "seat 2 has turns to miss, but is not at the Hotel"),
        ({"squares": [3, 4, 19], "waits": [0, 0, 2]}, "turns to miss must be a whole number from 0 to 1"),
        ({"squares": [3, 4, 19], "waits": [0, 0, -1]}, "turns to miss must be"),
        ({"squares": [None, 4, 7]}, "seat 0 is in turn, but has left"),
        ({"squares": [31, 4, 7], "held": [True, False, False]}, "seat 0 is in turn, but is held"),
        ({"squares": [19, 4, 7], "waits": [1, 0, 0]}, "seat 0 is in turn, but has turns to miss"),
    ],
)
def test_an_impossible_goose_start_is_refused_with_its_cause(change, cause):
    with pytest.raises(ImpossibleStart, match=cause):
        rules_for("goose").from_start(3, GOOSE | change)


@pytest.mark.parametrize("square", [5, 9, 14, 18, 23, 27, 32, 36, 41, 45, 50, 54, 56, 6, 42, 58])
def test_no_piece_starts_on_a_square_that_would_move_it_on(square):
    with pytest.raises(ImpossibleStart, match=f"seat 1 is on square {square}, where no piece can stay"):
        goose(0, square)


def test_a_goose_start_is_judged_by_the_house_rules():
    assert goose(56, 19, waits=[0, 3], last_goose=59, hotel_turns=3).waits == [0, 3]
    with pytest.raises(ImpossibleStart, match="square 59"):
        goose(59, 0, last_goose=59)


def test_a_barakatta_start_has_its_coins_sorted_and_one_throw_owed():
    table = barakatta([9, -1, 48, 0, 9, 4], turn=1, killed=[0])
    assert (table.coins[0], table.turn, table.throws_owed, table.throws) == ([-1, 0, 4, 9, 9, 48], 1, 1, [])


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"coins": [[0, 0]]}, '"coins" must be a list with one entry for each of the 2'),
        ({"killed": None}, '"killed" must be a list'),
        ({"killed": [False] * 3}, '"killed" must be a list'),
        ({"killed": ["no", "no"]}, "only true and false"),
        ({"turn": 2}, '"turn" must be a whole number from 0 to 1'),
        ({"coins": [[0, 0], [0]]}, "seat 1 must have a list of 2 coins"),
        ({"coins": [[0, 0, 0], [0, 0]]}, "seat 0 must have a list of 2 coins"),
        ({"coins": [0, 0]}, "seat 0 must have a list"),
        ({"coins": [[-2, 0], [0, 0]]}, "from -1 to 48, not -2"),
        ({"coins": [[0, 49], [0, 0]], "killed": [True, True]}, "from -1 to 48, not 49"),
        ({"coins": [[0, None], [0, 0]]}, "not null"),
        ({"coins": [[0, 0], [7, 7]]}, "two coins are on one plain box, seat 1's step 7"),
        ({"coins": [[0, 2], [0, 14]]}, "two coins are on one plain box"),
        ({"coins": [[0, 25], [0, 33]], "killed": [True, True]}, "two coins are on one plain box"),
        ({"coins": [[0, 0], [0, 24]], "killed": [True, False]}, "seat 1 has a coin past the gate without"),
        ({"coins": [[0, 0], [48, 48]], "killed": [True, True]}, "already won, by seat 1"),
        ({"coins": [[24, 30], [0, 0]], "killed": [True, False], "turn": 1}, "already won, by seat 0"),
        ({"coins": [[12, 13], [12, 23]]}, "already drawn"),
    ],
)
def test_an_impossible_barakatta_start_is_refused_with_its_cause(change, cause):
    with pytest.raises(ImpossibleStart, match=cause):
        rules_for("barakatta", {"coins": 2}).from_start(2, BARAKATTA | change)


def test_a_barakatta_start_is_judged_by_the_house_rules():
    assert not barakatta([12, 13], [12, 23], coins=2, gate="lap").over
    with pytest.raises(ImpossibleStart, match="one plain box"):
        barakatta([3, 3], corners="plain")

"""Where a roll takes a piece under the standard rules."""

import pytest

from games.rules import Event, describe, rules_for

from .tables import goose


def test_a_new_game_has_every_piece_off_the_board():
    rules = rules_for("goose")
    assert describe(rules, rules.initial(3, 2)) == {
        "squares": [0, 0, 0],
        "waits": [0, 0, 0],
        "held": [False, False, False],
        "turn": 2,
        "over": False,
        "winner": None,
        "reason": None,
        "legal": ["roll"],
    }


def test_a_piece_moves_by_the_sum_of_the_dice():
    table = goose(2, 13, turn=1).play("roll 5 2")
    assert table.squares == [2, 20]
    assert table.events == [Event("rolled", 1, numbers=(5, 2)), Event("walked", 1, 13, 20), Event("turn", 0)]


@pytest.mark.parametrize(
    ("square", "ends_on"),
    [
        (5, 7),
        (9, 11),
        (14, 16),
        (18, 20),
        (23, 25),
        (27, 29),
        (32, 34),
        (36, 38),
        (41, 43),
        (45, 47),
        (50, 52),
    ],
)
def test_a_goose_repeats_the_roll(square, ends_on):
    assert goose(square - 2, 0).play("roll 1 1").squares[0] == ends_on


@pytest.mark.parametrize(("square", "ends_on"), [(51, 57), (53, 59)])
def test_the_last_two_geese_are_54_and_56_and_59_is_none(square, ends_on):
    assert goose(square, 0).play("roll 2 1").squares[0] == ends_on


def test_geese_carry_a_piece_as_often_as_it_lands_on_one():
    table = goose(10, 0).play("roll 3 1")
    assert table.squares == [22, 0]
    assert table.events[1:-1] == [
        Event("walked", 0, 10, 14),
        Event("hopped", 0, 14, 18),
        Event("hopped", 0, 18, 22),
    ]


def test_a_goose_works_on_the_first_roll():
    assert goose(0, 0).play("roll 4 1").squares == [10, 0]


@pytest.mark.parametrize(("dice", "square"), [("6 3", 26), ("3 6", 26), ("5 4", 53), ("4 5", 53)])
def test_a_nine_from_off_the_board_leaps_ahead(dice, square):
    table = goose(8, 0, turn=1).play(f"roll {dice}")
    assert table.squares == [8, square]
    assert table.events[1:-1] == [Event("opening", 1, 0, square)]


@pytest.mark.parametrize("dice", ["3 6", "5 4"])
@pytest.mark.parametrize("square", [1, 2])
def test_a_nine_on_the_board_is_an_ordinary_roll(square, dice):
    assert goose(square, 0).play(f"roll {dice}").squares[0] == square + 9


@pytest.mark.parametrize(
    ("square", "dice", "kind", "lands_on", "ends_on"),
    [
        (0, "2 4", "bridge", 6, 12),
        (2, "3 1", "bridge", 6, 12),
        (35, "6 1", "maze", 42, 39),
        (55, "1 2", "death", 58, 1),
    ],
)
def test_the_bridge_the_maze_and_death_send_a_piece_elsewhere(square, dice, kind, lands_on, ends_on):
    table = goose(square, 0).play(f"roll {dice}")
    assert table.squares == [ends_on, 0]
    assert table.events[-2] == Event(kind, 0, lands_on, ends_on)


def test_geese_can_carry_a_piece_to_death():
    table = goose(46, 0).play("roll 2 2")
    assert table.squares == [1, 0]
    assert table.kinds == ["rolled", "walked", "hopped", "hopped", "death", "turn"]


def test_passing_over_a_square_does_nothing():
    table = goose(49, 0).play("roll 6 5")
    assert (table.squares, table.held) == ([60, 0], [False, False])


def test_landing_exactly_on_63_wins():
    table = goose(4, 57, turn=1).play("roll 2 4")
    assert (table.squares, table.result) == ([4, 63], (1, "goal"))
    assert (table.turn, table.legal) == (None, [])
    assert table.kinds == ["rolled", "walked"]


def test_a_goose_can_carry_a_piece_to_the_win():
    assert goose(37, 49, turn=1).play("roll 6 1").result == (1, "goal")


def test_the_excess_is_counted_back_from_63():
    table = goose(60, 0).play("roll 1 4")
    assert (table.squares, table.over) == ([61, 0], False)
    assert table.events[1:-1] == [Event("walked", 0, 60, 63), Event("bounced", 0, 63, 61)]


def test_a_goose_met_on_the_way_back_sends_the_piece_further_back():
    table = goose(61, 0).play("roll 5 4")
    assert table.squares == [47, 0]
    assert table.events[2:-1] == [Event("bounced", 0, 63, 56), Event("hopped", 0, 56, 47)]


def test_a_hop_past_63_is_counted_back():
    table = goose(48, 0).play("roll 5 3")
    assert table.squares == [62, 0]
    assert table.kinds == ["rolled", "walked", "hopped", "bounced", "turn"]


def test_death_acts_on_the_way_back():
    assert goose(59, 0).play("roll 6 3").squares == [1, 0]


def test_the_maze_acts_on_the_way_back():
    table = goose(60, 0).play("roll 6 6")
    assert table.squares == [39, 0]
    assert table.kinds == ["rolled", "walked", "bounced", "hopped", "maze", "turn"]


def test_the_prison_acts_on_the_way_back():
    table = goose(7, 62, turn=1).play("roll 6 6")
    assert (table.squares, table.held) == ([7, 52], [False, True])


def test_any_number_of_pieces_share_a_square():
    assert goose(21, 25, 25, 25).play("roll 2 2").squares == [25, 25, 25, 25]

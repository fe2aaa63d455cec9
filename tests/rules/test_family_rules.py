"""Long dice, extra throws, ways of coming on, the third throw, doubles, walls, and playing on for second place."""

from collections import Counter

import pytest

from games.rules import BadOption, IllegalAction, ImpossibleStart, rules_for

from .tables import barakatta, cowries, goose


def ashta(*coins, killed=(0, 1), **options):
    return cowries(*coins, game="ashta_chamma", killed=killed, **options)


def step_seen_by_seat_1(step):
    return rules_for("ashta_chamma").layout.turned[2][step]


def test_long_dice_have_sixteen_equal_falls():
    rules = rules_for("barakatta", {"dice": "long"})
    falls = Counter(int(rules.draw(number).split()[1]) for number in range(16))
    assert falls == {1: 2, 2: 3, 3: 4, 4: 3, 5: 2, 6: 1, 12: 1}


@pytest.mark.parametrize(("again", "extra"), [("usual", {1, 5, 6, 12}), ("high", {6, 12})])
def test_which_throws_give_another(again, extra):
    start = barakatta([0], again=again)
    after = {throw: start.play(f"throw {throw}") for throw in (1, 2, 3, 4, 5, 6, 12)}
    assert {throw for throw, table in after.items() if table.turn == 0 and table.throws_owed} == extra


@pytest.mark.parametrize(
    ("game", "entry", "own", "throw", "on_the_board"),
    [
        ("barakatta", "one", [-1, -1, -1], 1, 1),
        ("barakatta", "one", [-1, -1, 3], 5, 1),
        ("barakatta", "one_five", [-1, -1, -1], 5, 0),
        ("barakatta", "one_five", [-1, -1, 3], 5, 2),
        ("barakatta", "one_five", [-1, -1, 3], 6, 1),
        ("ashta_chamma", "high", [-1, -1, -1], 4, 1),
        ("ashta_chamma", "high", [-1, -1, -1], 8, 2),
        ("ashta_chamma", "high", [-1, 2, 3], 8, 3),
        ("ashta_chamma", "one", [-1, -1, 3], 4, 1),
    ],
)
def test_how_many_coins_a_throw_brings_on(game, entry, own, throw, on_the_board):
    after = cowries(own, [-1] * 3, game=game, entry=entry).play(f"throw {throw}")
    assert sum(step >= 0 for step in after.coins[0]) == on_the_board
    assert after.throws == ([] if after.coins[0] != own else [throw])


@pytest.mark.parametrize(("entry", "rest"), [("none", 0), ("one", -1)])
def test_a_killed_coin_goes_back_to_where_coins_begin(entry, rest):
    after = ashta([1, 4], [4, step_seen_by_seat_1(3)], entry=entry).play("throw 2", "move 2 from 1")
    assert after.coins[1] == [rest, 4]


@pytest.mark.parametrize(("third", "turn", "own"), [("void", 1, [0, 1]), ("counts", 0, [1, 4])])
def test_a_third_high_throw_in_a_row_with_a_move_between(third, turn, own):
    after = ashta([0, 1], [0, 0], third=third).play("throw 4", "move 4 from 0", "throw 8", "throw 4")
    assert (after.turn, after.coins[0]) == (turn, own)


def test_two_coins_join_only_inside_and_never_as_three():
    legal = ashta([1, 3, 16, 18], [0] * 4, doubles="loose").play("throw 2").legal
    assert ("move 2 from 16" in legal, "move 2 from 1" in legal) == (True, False)
    assert "move 2 from 16" not in ashta([1, 16, 18, 18], [0] * 4, doubles="loose").play("throw 2").legal


@pytest.mark.parametrize(
    ("doubles", "throw", "legal"),
    [
        ("loose", 2, {"move 2 from 17", "double 2 from 17"}),
        ("bound", 2, {"double 2 from 17"}),
        ("loose", 3, {"move 3 from 17"}),
    ],
)
def test_how_a_double_may_move(doubles, throw, legal):
    assert set(ashta([17, 17], [0, 0], doubles=doubles).play(f"throw {throw}").legal) == legal


def test_a_double_goes_half_the_throw_and_kills_a_double_for_one_extra_throw():
    theirs = [step_seen_by_seat_1(18)] * 2
    after = ashta([17, 17], theirs, doubles="bound").play("throw 2", "double 2 from 17")
    assert (after.coins, after.turn, after.throws_owed) == ([[18, 18], [0, 0]], 0, 1)


@pytest.mark.parametrize(
    ("passing", "throw", "refusal"), [("free", 1, "cannot end on"), ("free", 2, None), ("wall", 2, "cannot pass")]
)
def test_a_single_coin_at_an_opposing_double(passing, throw, refusal):
    table = ashta([1, 17], [step_seen_by_seat_1(18)] * 2, doubles="bound", passing=passing).play(f"throw {throw}")
    if refusal:
        with pytest.raises(IllegalAction, match=refusal):
            table.play(f"move {throw} from 17")
    else:
        assert table.play(f"move {throw} from 17").coins[0] == [1, 19]


@pytest.mark.parametrize(("own", "doubles"), [([17, 17], "none"), ([3, 3], "loose"), ([17, 17, 17], "bound")])
def test_a_start_has_a_double_only_where_the_rules_allow_it(own, doubles):
    with pytest.raises(ImpossibleStart):
        ashta(own, [0] * len(own), doubles=doubles)


def test_the_others_play_on_after_the_winner_and_the_last_part_gives_second_place():
    table = goose(60, 57, 10, places="all").play("roll 1 2")
    assert (table.finished, table.winner, table.over, table.turn, table.squares[0]) == ([0], 0, False, 1, None)
    table = table.play("roll 3 3")
    assert (table.finished, table.winner, table.over) == ([0, 1], 0, True)
    assert table.rules.ranks(table.position) == {0: 1, 1: 2, 2: 3}


def test_those_who_left_come_after_those_who_remain():
    table = goose(60, 57, 10, 11, places="all").play("roll 1 2", "resign 2", "roll 3 3")
    assert table.rules.ranks(table.position) == {0: 1, 1: 2, 3: 3, 2: 4}


@pytest.mark.parametrize("game", ["barakatta", "ashta_chamma"])
def test_pairs_cannot_play_on_for_second_place(game):
    with pytest.raises(BadOption, match="one pair wins, and the other is second"):
        rules_for(game, {"teams": "pairs", "places": "all"})

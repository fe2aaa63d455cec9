"""Barakatta for three and four and in pairs, and Ashta Chamma."""

import pytest

from games.rules import IllegalAction, ImpossibleStart

from .tables import cowries, goose

HOME = [-1, -1]


@pytest.mark.parametrize(("seats", "victim", "their_step"), [(3, 1, 4), (3, 2, 22), (4, 1, 4), (4, 2, 22), (4, 3, 16)])
def test_a_move_kills_on_whichever_edge_the_rival_sits(seats, victim, their_step):
    others = [[-1, their_step] if seat == victim else HOME for seat in range(1, seats)]
    table = cowries([-1, 7], *others).play("throw 3", "move 3 from 7")
    assert (table.coins[victim], table.killed[0], table.throws_owed) == (HOME, True, 1)


def test_turns_go_round_and_pass_over_a_seat_that_has_left():
    table = cowries(HOME, None, HOME, HOME, turn=3)
    assert [table.play(*["throw 2"] * turns).turn for turns in (1, 2, 3)] == [0, 2, 3]
    with pytest.raises(IllegalAction, match="already left"):
        table.play("resign 1")


def test_a_shutout_waits_until_only_two_sides_remain():
    table = cowries([21, 30], [0, 0], [0, 0], killed=[0]).play("throw 4")
    assert table.play("move 4 from 21").result is None
    assert table.play("resign 2").result is None
    assert table.play("resign 2", "move 4 from 21").result == (0, "shutout")


@pytest.mark.parametrize(("before", "result"), [([18, 20], None), (None, (None, "deadlock"))])
def test_step_17_is_out_of_reach_only_with_nobody_on_the_edge_before(before, result):
    assert cowries([13, 19], [18, 18], [18, 18], before).play("throw 4", "move 4 from 13").result == result


def test_a_reversal_gives_back_a_kill_but_not_a_leavers_coins():
    table = cowries([7, 22], [-1, 4], [0, 0], [0, 0]).play(
        "throw 3", "move 3 from 7", "timeout 2", "throw 12", "throw 12"
    )
    table = table.play("throw 12", "throw 12", "throw 12", "throw 2", "move 12 from 22", "move 12 from 34")
    table = table.play("move 12 from 10", "move 12 from 22", "move 2 from 46", "throw 4", "move 4 from 34")
    assert "reversed" in table.kinds
    assert (table.coins, table.killed, table.turn) == ([[7, 22], [-1, 4], None, [0, 0]], [False] * 4, 1)


def test_partners_block_each_other_share_a_kill_and_win_together():
    table = cowries([7, 8], [-1, 5], [-1, 22], HOME, teams="pairs").play("throw 3")
    assert table.legal == ["move 3 from 8"]
    assert table.play("move 3 from 8").killed == [True, False, True, False]
    ending = cowries([0, 0], [0, 0], [0, 0], [45, 48], killed=range(4), turn=3, teams="pairs").play("throw 3")
    assert (ending.play("move 3 from 45").winners, ending.play("move 3 from 45").winner) == ([1, 3], 1)
    assert ending.play("resign 1", "move 3 from 45").winners == [3]
    assert ending.play("resign 0", "timeout 2").result == (1, "timeout")


@pytest.mark.parametrize(
    ("coins", "more", "message"),
    [
        ([[0, 0]] * 4, {"teams": "pairs", "killed": [0]}, "partner differ"),
        ([[0, 10], [0, 0], [0, 22], [0, 0]], {"teams": "pairs"}, "two coins are on one plain box"),
        ([[0, 0], None, [0, 0], None], {"teams": "pairs"}, "already won"),
        ([None, [0, 0], [0, 0]], {}, "has left"),
        ([[-1, 0], [0, 0]], {"game": "ashta_chamma"}, "from 0 to 24"),
        ([[0, 16], [0, 0]], {"game": "ashta_chamma"}, "past the gate"),
    ],
)
def test_an_impossible_start_is_refused(coins, more, message):
    with pytest.raises(ImpossibleStart, match=message):
        cowries(*coins, **more)


def test_ashta_chamma_has_four_shells_no_home_and_goes_round_again():
    table = cowries([5, 15], [0, 15], game="ashta_chamma")
    assert sorted(int(table.rules.draw(entropy).split()[1]) for entropy in range(16)) == [
        *[1] * 4,
        *[2] * 6,
        *[3] * 4,
        4,
        8,
    ]
    assert [table.play(f"throw {throw}").throws_owed for throw in (1, 2, 3, 4, 8)] == [0, 0, 0, 1, 1]
    assert table.play("throw 2", "move 2 from 15").coins == [[1, 5], [0, 15]]
    assert table.play("throw 2", "move 2 from 5").coins == [[7, 15], [0, 0]]
    with pytest.raises(IllegalAction, match="1, 2, 3, 4 or 8"):
        table.play("throw 5")


def test_in_goose_a_trap_can_cost_two_turns_and_a_newcomer_lets_one_off():
    table = goose(28, 25, 0, traps="miss").play("roll 1 2")
    assert (table.waits, table.held) == ([2, 0, 0], [False] * 3)
    assert table.play("roll 3 3").waits == [0, 2, 0]
    with pytest.raises(ImpossibleStart, match="nobody is"):
        goose(0, 31, held=[1], traps="miss")


def test_in_goose_passing_63_can_win():
    assert goose(60, 0, finish="reach").play("roll 6 6").result == (0, "goal")

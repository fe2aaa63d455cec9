"""How a turn and a game of Barakatta end under the standard rules."""

import pytest

from games.rules import Event

from .tables import barakatta, with_rest_at_home

INSIDE = [26, 32, 32, 36, 36]


def assert_reversed(table, start):
    assert (table.coins, table.killed) == (start.coins, start.killed)
    assert (table.turn, table.throws_owed, table.throws) == (1 - start.turn, 1, [])


def test_with_no_coin_on_the_board_the_turn_passes():
    start = barakatta(turn=1)
    table = start.play("throw 12", "throw 4")
    assert_reversed(table, start)
    assert table.events[1:] == [Event("reversed", 1, numbers=(4, 12)), Event("turn", 0)]


def test_a_coin_waiting_at_the_gate_loses_the_throw():
    start = barakatta([21], [3])
    assert_reversed(start.play("throw 3"), start)


def test_an_unplayable_throw_waits_while_another_is_owed_or_playable():
    table = barakatta([16]).play("throw 12")
    assert table.legal == ["throw", "forfeit 12"]
    assert table.play("throw 2").legal == ["move 2 from 16", "forfeit 12"]


def test_a_throw_left_unplayable_takes_back_the_moves_before_it():
    start = barakatta([10])
    table = start.play("throw 12", "throw 4", "move 4 from 10")
    assert_reversed(table, start)
    assert table.events[1:] == [
        Event("reversed", 0, numbers=(12,)),
        Event("rewound", 0, 14, 10),
        Event("turn", 1),
    ]


def test_a_reversal_sends_coins_that_came_on_back_home():
    start = barakatta([18] * 5)
    table = start.play("throw 12", "throw 12", "throw 6", "throw 3", "move 12 from 0", "forfeit 12")
    assert_reversed(table, start)
    assert Event("rewound", 0, 12, -1) in table.events


def test_a_reversal_brings_back_a_killed_coin_and_shuts_the_gate():
    start = barakatta([16], [8])
    table = start.play("throw 12", "throw 12", "throw 12", "throw 4", "move 4 from 16")
    assert (table.killed, table.coins[1]) == ([True, False], [-1] * 6)
    table = table.play("move 12 from 20", "move 12 from 32", "forfeit 12")
    assert_reversed(table, start)
    assert table.events[1:3] == [Event("rewound", 0, 44, 16), Event("rewound", 1, -1, 8)]


def test_a_reversal_keeps_what_earlier_turns_did():
    start = barakatta([16], [8]).play("throw 4", "move 4 from 16", "throw 2", "move 2 from 20")
    table = start.play("throw 3")
    assert_reversed(table, start)
    assert table.killed == [True, False]


def test_the_throw_earned_at_the_goal_can_undo_the_goal():
    start = barakatta([45, 46, 48, 48, 48, 48], killed=[0, 1])
    assert_reversed(start.play("throw 3", "move 3 from 45", "throw 4"), start)


def test_with_the_last_coin_five_away_the_5_wins_and_the_12_gives_up_the_turn():
    start = barakatta([7], [43] + [48] * 5, turn=1, killed=[0, 1])
    table = start.play("throw 1", "throw 5", "throw 12", "throw 6")
    assert table.legal == ["throw", "move 1 from 43", "move 5 from 43", "forfeit 6", "forfeit 12"]
    assert_reversed(table.play("forfeit 12"), start)

    won = table.play("move 5 from 43")
    assert won.result == (1, "goal")
    assert (won.turn, won.throws_owed, won.throws, won.legal) == (None, 0, [], [])


@pytest.mark.parametrize("seat", [0, 1])
def test_all_coins_inside_against_a_player_without_a_kill_is_a_shutout(seat):
    sides = [[20, *INSIDE], [4]]
    table = barakatta(*(sides[::-1] if seat else sides), turn=seat, killed=[seat])
    table = table.play("throw 4", "move 4 from 20")
    assert (table.result, table.turn, table.kinds) == ((seat, "shutout"), None, ["moved"])


def test_coins_in_the_goal_count_towards_a_shutout():
    table = barakatta([23] + [48] * 5, killed=[0]).play("throw 2", "move 2 from 23")
    assert table.result == (0, "shutout")


def test_a_shutout_waits_for_the_bank_to_be_spent():
    table = barakatta([20, *INSIDE], killed=[0]).play("throw 5", "move 5 from 20", "throw 2")
    assert (table.over, table.turn) == (False, 0)
    assert table.play("move 2 from 32").result == (0, "shutout")


def test_a_reversal_takes_a_shutout_away():
    start = barakatta([23] + [48] * 5, killed=[0])
    table = start.play("throw 12", "throw 12", "throw 3", "move 12 from 23", "move 3 from 35")
    assert_reversed(table, start)


def test_an_opponent_with_a_kill_cannot_be_shut_out():
    table = barakatta([20, *INSIDE], killed=[0, 1]).play("throw 4", "move 4 from 20")
    assert (table.over, table.turn) == (False, 1)


@pytest.mark.parametrize("straggler", [-1, 23])
def test_one_coin_outside_prevents_a_shutout(straggler):
    assert not barakatta([straggler, *INSIDE], killed=[0]).play("throw 3", "move 3 from 26").over


def test_the_game_is_drawn_once_no_kill_can_ever_happen():
    table = barakatta([8] + [15] * 5, [12] * 6).play("throw 4", "move 4 from 8")
    assert (table.result, table.turn, table.legal) == ((None, "deadlock"), None, [])


def test_a_draw_waits_for_the_turn_to_be_complete():
    table = barakatta([8] + [15] * 5, [12] * 6).play("throw 5", "move 5 from 8")
    assert not table.over
    assert table.play("throw 2", "move 2 from 15").result == (None, "deadlock")


@pytest.mark.parametrize(("rearmost", "killed"), [(11, []), (-1, []), (12, [0]), (12, [1])])
def test_a_kill_or_a_coin_short_of_halfway_keeps_the_game_going(rearmost, killed):
    table = barakatta([8] + [15] * 5, [rearmost] + [12] * 5, killed=killed).play("throw 4", "move 4 from 8")
    assert (table.over, table.turn) == (False, 1)


@pytest.mark.parametrize("how", ["resign", "timeout"])
@pytest.mark.parametrize("seat", [0, 1])
def test_leaving_in_the_middle_of_a_turn_loses_and_reverses_nothing(how, seat):
    table = barakatta([1], [17]).play("throw 12", "throw 4", "move 4 from 1", f"{how} {seat}")
    assert table.result == (1 - seat, how)
    assert (table.coins, table.killed) == ([with_rest_at_home(5), [-1] * 6], [True, False])
    assert (table.throws_owed, table.throws, table.events) == (0, [], [Event(how, seat)])


def test_an_aborted_game_keeps_its_coins_and_has_no_winner():
    table = barakatta().play("throw 1", "abort")
    assert (table.coins[0], table.result) == (with_rest_at_home(0), (None, "abort"))
    assert table.events == [Event("abort")]

"""Throws, moves and kills under the standard rules."""

import pytest

from games.rules import Event, describe, rules_for
from games.rules.barakatta import SEVEN

from .tables import barakatta, with_rest_at_home


def test_a_new_game_has_every_coin_at_home_and_one_throw_owed():
    rules = rules_for("barakatta")
    assert describe(rules, rules.initial(2, 1)) == {
        "coins": [[-1] * 6, [-1] * 6],
        "killed": [False, False],
        "turn": 1,
        "throws_owed": 1,
        "throws": [],
        "over": False,
        "winner": None,
        "reason": None,
        "legal": ["throw"],
    }


def test_the_path_visits_every_box_and_only_the_gate_is_diagonal():
    assert sorted(SEVEN.boxes) == list(range(49))
    assert (SEVEN.boxes[0], SEVEN.boxes[1], SEVEN.boxes[48]) == ((6, 3), (6, 4), (3, 3))
    strides = {
        step: sorted(abs(here - there) for here, there in zip(SEVEN.boxes[step], SEVEN.boxes[step + 1], strict=True))
        for step in range(48)
    }
    assert {step: stride for step, stride in strides.items() if stride != [0, 1]} == {23: [1, 1]}


def test_a_route_lists_every_step_even_round_the_lap():
    assert SEVEN.route(22, 25) == [22, 23, 24, 25]
    assert SEVEN.route(22, 1) == [22, 23, 0, 1]


@pytest.mark.parametrize(("throw", "owed"), [(1, 1), (2, 0), (3, 0), (4, 0), (5, 1), (6, 1), (12, 1)])
def test_a_throw_is_banked_and_some_earn_another(throw, owed):
    table = barakatta([0] * 6).play(f"throw {throw}")
    assert (table.throws, table.throws_owed) == ([throw], owed)
    assert table.events == [Event("threw", 0, numbers=(throw,))]


@pytest.mark.parametrize("throw", [1, 5, 6])
def test_a_1_5_or_6_is_used_up_bringing_that_many_coins_on(throw):
    table = barakatta(turn=1).play(f"throw {throw}")
    assert table.coins == [[-1] * 6, with_rest_at_home(*[0] * throw)]
    assert (table.throws, table.legal) == ([], ["throw"])
    assert table.events[1:] == [Event("entered", 1, -1, 0, (throw,))]


@pytest.mark.parametrize("throw", [5, 6])
def test_a_throw_brings_on_as_many_coins_as_there_are(throw):
    table = barakatta([4, 7, 9, 9]).play(f"throw {throw}")
    assert (table.coins[0], table.throws) == ([0, 0, 4, 7, 9, 9], [])
    assert table.events[-1].numbers == (2,)


def test_a_12_brings_nothing_on_but_can_be_played_by_a_coin_that_comes_on_later():
    table = barakatta().play("throw 12")
    assert (table.coins[0], table.legal) == ([-1] * 6, ["throw", "forfeit 12"])
    table = table.play("throw 5", "throw 3")
    assert (table.throws, table.legal) == ([3, 12], ["move 3 from 0", "move 12 from 0"])


def test_spending_the_last_throw_completes_the_turn():
    table = barakatta([4], [7]).play("throw 3", "move 3 from 4")
    assert table.coins == [with_rest_at_home(7), with_rest_at_home(7)]
    assert (table.turn, table.throws_owed, table.throws) == (1, 1, [])
    assert table.events == [Event("moved", 0, 4, 7, (3,)), Event("turn", 1)]


def test_a_player_may_move_while_a_throw_is_still_owed():
    table = barakatta([2]).play("throw 12", "move 12 from 2")
    assert (table.coins[0], table.turn, table.legal) == (with_rest_at_home(14), 0, ["throw"])


@pytest.mark.parametrize("moves", [("move 12 from 1", "move 4 from 13"), ("move 4 from 1", "move 12 from 5")])
def test_the_bank_is_spent_in_any_order(moves):
    table = barakatta([1]).play("throw 12", "throw 4", *moves)
    assert (table.coins[0], table.turn) == (with_rest_at_home(17), 1)


def test_like_throws_and_stacked_coins_are_offered_once():
    table = barakatta([0, 0, 0]).play("throw 12", "throw 12")
    assert (table.throws, table.legal) == ([12, 12], ["throw", "move 12 from 0"])


def test_a_coin_passes_over_coins_of_both_players():
    table = barakatta([1, 2], [16]).play("throw 4", "move 4 from 1")
    assert table.coins == [with_rest_at_home(2, 5), with_rest_at_home(16)]


def test_the_players_own_coin_blocks_a_plain_box_but_not_a_safe_one():
    assert barakatta([4, 7, 9, 12]).play("throw 3").legal == [
        "move 3 from 7",
        "move 3 from 9",
        "move 3 from 12",
    ]


def their_step(step):
    """Half a ring further on: the rings have 24, 16 and 8 boxes."""
    first, size = (0, 24) if step < 24 else (24, 16) if step < 40 else (40, 8)
    return first + (step - first + size // 2) % size


@pytest.mark.parametrize("seat", [0, 1])
def test_a_coin_is_killed_on_every_box_but_the_safe_ones(seat):
    spared = []
    for step in range(1, 48):
        sides = [[0] * 5 + [step - 1], [their_step(step)]]
        table = barakatta(*(sides[::-1] if seat else sides), turn=seat, killed=[0, 1])
        table = table.play("throw 1", f"move 1 from {step - 1}")
        if table.coins[1 - seat] != [-1] * 6:
            spared.append(step)
    assert spared == [3, 6, 9, 12, 15, 18, 21, 24, 28, 32, 36]


def test_both_players_stack_coins_on_a_safe_box_and_earn_nothing():
    table = barakatta([2, 6], [18, 18]).play("throw 4", "move 4 from 2")
    assert table.coins == [with_rest_at_home(6, 6), with_rest_at_home(18, 18)]
    assert (table.killed, table.turn) == ([False, False], 1)


def test_a_first_kill_sends_the_coin_home_earns_a_throw_and_opens_the_gate():
    table = barakatta([1, 21], [0, 17]).play("throw 4", "move 4 from 1")
    assert table.coins == [with_rest_at_home(5, 21), with_rest_at_home(0)]
    assert (table.killed, table.turn, table.throws_owed) == ([True, False], 0, 1)
    assert table.events[1:] == [Event("killed", 1, 17, -1), Event("gate_opened", 0)]
    assert table.play("throw 3", "move 3 from 21").coins[0] == with_rest_at_home(5, 24)


def test_a_later_kill_in_the_inner_layer_earns_a_throw_too():
    table = barakatta([38], [45], killed=[0, 1]).play("throw 3", "move 3 from 38")
    assert (table.coins[1], table.killed, table.throws_owed) == ([-1] * 6, [True, True], 1)
    assert table.kinds == ["moved", "killed"]


def test_without_a_kill_a_coin_goes_up_to_the_gate_and_no_further():
    assert barakatta([20, 21]).play("throw 3").legal == ["move 3 from 20"]


def test_the_opponents_kill_does_not_open_the_gate():
    assert barakatta([0, 22], killed=[1]).play("throw 4").legal == ["move 4 from 0"]


def test_the_gate_stays_open_in_later_turns():
    table = barakatta([1, 22], [17]).play("throw 4", "move 4 from 1", "throw 2", "move 2 from 5", "throw 3")
    assert "move 4 from 22" in table.play("throw 4").legal


def test_a_coin_cannot_pass_the_goal():
    assert barakatta([44, 45, 48], killed=[0]).play("throw 4").legal == ["move 4 from 44"]


def test_a_coin_that_reaches_the_goal_earns_a_throw_and_kills_nothing_there():
    table = barakatta([0, 45, 48], [48], killed=[0, 1]).play("throw 3", "move 3 from 45")
    assert table.coins == [with_rest_at_home(0, 48, 48), with_rest_at_home(48)]
    assert (table.turn, table.throws_owed) == (0, 1)
    assert table.events == [Event("moved", 0, 45, 48, (3,)), Event("scored", 0, 48, 48)]

import pytest

from games.rules import Event, describe, rules_for

from .tables import barakatta, with_rest_at_home

CORNERS = [3, 9, 15, 21]


@pytest.mark.parametrize("coins", [6, 4, 3, 2])
def test_each_player_has_the_chosen_number_of_coins_to_bring_to_the_goal(coins):
    rules = rules_for("barakatta", {"coins": coins})
    assert describe(rules, rules.initial(2, 0))["coins"] == [[-1] * coins] * 2
    table = barakatta([46] + [48] * (coins - 1), killed=[0, 1], coins=coins)
    assert table.play("throw 2", "move 2 from 46").result == (0, "goal")


@pytest.mark.parametrize("corner", CORNERS)
@pytest.mark.parametrize(("corners", "is_kill"), [("safe", False), ("plain", True)])
def test_a_coin_is_killed_in_a_corner_only_if_corners_are_plain(corner, corners, is_kill):
    table = barakatta([corner - 2], [(corner + 12) % 24], corners=corners)
    assert table.play("throw 2", f"move 2 from {corner - 2}").killed == [is_kill, False]


@pytest.mark.parametrize("corner", CORNERS)
def test_a_plain_corner_holds_one_of_a_players_coins(corner):
    table = barakatta([corner - 2, corner], corners="plain").play("throw 2")
    assert table.legal == [f"move 2 from {corner}"]


def test_plain_corners_leave_the_other_safe_boxes_alone():
    table = barakatta([4, 26], [18, 36], killed=[0, 1], corners="plain").play("throw 2")
    assert table.play("move 2 from 4").coins[1] == table.coins[1]
    assert table.play("move 2 from 26").coins[1] == table.coins[1]


@pytest.mark.parametrize(("throw", "step"), [(2, 23), (3, 0), (4, 1), (12, 9)])
def test_lap_takes_a_coin_without_a_kill_round_again(throw, step):
    table = barakatta([21], gate="lap").play(f"throw {throw}", f"move {throw} from 21")
    assert table.coins[0] == with_rest_at_home(step)
    assert table.events[0] == Event("moved", 0, 21, step, (throw,))


def test_lap_takes_a_coin_with_a_kill_through_the_gate():
    table = barakatta([21], killed=[0], gate="lap").play("throw 4", "move 4 from 21")
    assert table.coins[0] == with_rest_at_home(25)


def test_a_lapping_coin_kills_and_is_blocked_like_any_other():
    assert barakatta([21], [13], gate="lap").play("throw 4", "move 4 from 21").killed == [True, False]
    assert barakatta([1, 21], gate="lap").play("throw 4").legal == ["move 4 from 1"]


def test_lap_has_no_deadlock():
    table = barakatta([8] + [15] * 5, [12] * 6, gate="lap").play("throw 4", "move 4 from 8")
    assert (table.over, table.turn) == (False, 1)


@pytest.mark.parametrize("throw", [1, 5, 6])
def test_exact_entry_brings_coins_on_when_enough_are_at_home(throw):
    table = barakatta([0] * (6 - throw), entry="exact").play(f"throw {throw}")
    assert (table.coins[0], table.throws) == ([0] * 6, [])


@pytest.mark.parametrize("throw", [5, 6])
def test_exact_entry_banks_the_throw_when_too_few_are_at_home(throw):
    start = barakatta([0] * (7 - throw), entry="exact")
    table = start.play(f"throw {throw}")
    assert table.coins == start.coins
    assert table.legal == ["throw", f"move {throw} from 0"]


def test_lose_drops_only_the_forfeited_throw():
    table = barakatta([16], unspent="lose").play("throw 12", "throw 12", "throw 2", "forfeit 12")
    assert (table.turn, table.throws) == (0, [2, 12])
    assert table.events == [Event("dropped", 0, numbers=(12,))]


def test_lose_keeps_a_throw_that_is_owed_after_a_forfeit():
    table = barakatta([16], unspent="lose").play("throw 12", "forfeit 12")
    assert (table.turn, table.legal) == (0, ["throw"])


def test_lose_drops_what_cannot_be_played_and_keeps_the_moves():
    table = barakatta([10], unspent="lose").play("throw 12", "throw 12", "throw 4", "move 4 from 10")
    assert (table.coins[0], table.turn, table.throws) == (with_rest_at_home(14), 1, [])
    assert table.events[1:] == [Event("dropped", 0, numbers=(12, 12)), Event("turn", 1)]


def test_a_turn_with_dropped_throws_can_end_in_a_shutout():
    table = barakatta([23] + [48] * 5, killed=[0], unspent="lose")
    table = table.play("throw 12", "throw 12", "throw 3", "move 12 from 23", "move 3 from 35")
    assert table.result == (0, "shutout")


def test_a_turn_with_dropped_throws_can_end_in_a_draw():
    table = barakatta([10] + [15] * 5, [12] * 6, unspent="lose")
    assert table.play("throw 12", "throw 4", "move 4 from 10").result == (None, "deadlock")

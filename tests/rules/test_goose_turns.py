"""Whose turn comes next in Goose: the Hotel, the traps, deadlock and leaving."""

import pytest

from games.rules import Event

from .tables import goose

leaving = pytest.mark.parametrize("how", ["resign", "timeout"])
traps = pytest.mark.parametrize("trap", [31, 52])


@pytest.mark.parametrize(("seat", "following"), [(0, 1), (1, 2), (2, 3), (3, 0)])
def test_turns_go_round_the_seats(seat, following):
    assert goose(0, 0, 0, 0, turn=seat).play("roll 2 2").turn == following


def test_a_piece_at_the_hotel_misses_one_turn():
    table = goose(15, 1).play("roll 1 3")
    assert (table.waits, table.turn) == ([1, 0], 1)
    assert Event("hotel", 0, 19, 19, (1,)) in table.events

    table = table.play("roll 1 1")
    assert (table.waits, table.turn) == ([0, 0], 1)
    assert table.events[-2:] == [Event("missed", 0), Event("turn", 1)]

    assert table.play("roll 2 2").turn == 0


def test_a_missed_turn_passes_at_once_when_nobody_else_can_roll():
    table = goose(16, 52, held=[1]).play("roll 2 1")
    assert (table.squares, table.waits, table.turn) == ([19, 52], [0, 0], 0)


def test_two_guests_of_the_hotel_leave_in_the_order_they_came():
    table = goose(15, 16).play("roll 2 2", "roll 1 2")
    assert table.events[-3:] == [Event("missed", 0), Event("missed", 1), Event("turn", 0)]


@traps
def test_a_trapped_piece_is_skipped_turn_after_turn(trap):
    table = goose(trap - 3, 1).play("roll 1 2")
    assert table.held == [True, False]
    assert Event("held", 0, trap, trap) in table.events

    table = table.play("roll 1 1", "roll 2 2", "roll 1 2")
    assert (table.squares, table.turn) == ([trap, 10], 1)


@traps
def test_a_newcomer_is_held_and_frees_the_piece_that_was(trap):
    table = goose(trap - 3, 8, trap, held=[2]).play("roll 2 1")
    assert (table.squares, table.held, table.turn) == ([trap, 8, trap], [True, False, False], 1)
    assert table.events[-3:-1] == [Event("held", 0, trap, trap), Event("freed", 2, trap, trap)]


def test_a_freed_piece_rolls_from_the_trap_on_its_next_turn():
    table = goose(28, 31, held=[1]).play("roll 2 1", "roll 2 2")
    assert (table.squares, table.held, table.turn) == ([31, 35], [True, False], 1)


def test_a_piece_that_is_already_free_is_not_freed_again():
    table = goose(28, 31, 31, held=[2]).play("roll 2 1")
    assert [event.seat for event in table.events if event.kind == "freed"] == [2]


def test_two_players_in_the_two_traps_draw():
    table = goose(49, 31, held=[1]).play("roll 1 2")
    assert (table.result, table.held) == ((None, "deadlock"), [True, True])
    assert (table.turn, table.legal) == (None, [])


def test_a_third_player_rolls_on_while_both_traps_are_full():
    table = goose(49, 20, 31, held=[2]).play("roll 1 2", "roll 1 1", "roll 1 2")
    assert (table.squares, table.turn, table.over) == ([52, 25, 31], 1, False)


def test_a_piece_at_the_hotel_keeps_the_game_from_deadlock():
    table = goose(49, 19, 31, held=[2], waits=[0, 1, 0]).play("roll 1 2")
    assert (table.turn, table.waits) == (1, [0, 0, 0])


@leaving
@pytest.mark.parametrize("turn", [0, 1])
def test_the_other_of_two_players_wins_when_one_leaves(how, turn):
    table = goose(3, 60, turn=turn).play(f"{how} 1")
    assert (table.squares, table.result) == ([3, None], (0, how))
    assert table.events == [Event(how, 1)]


@leaving
def test_a_held_piece_wins_when_everyone_else_has_left(how):
    table = goose(52, 4, None, turn=1, held=[0]).play(f"{how} 1")
    assert (table.result, table.held) == ((0, how), [True, False, False])


@leaving
def test_leaving_in_turn_passes_the_turn(how):
    table = goose(3, 19, 7, waits=[0, 1, 0]).play(f"{how} 0")
    assert table.events == [Event(how, 0), Event("missed", 1), Event("turn", 2)]
    assert [table.rules.has_left(table.position, seat) for seat in range(3)] == [True, False, False]


@leaving
def test_leaving_out_of_turn_disturbs_nobody(how):
    table = goose(3, 19, 7, waits=[0, 1, 0]).play(f"{how} 2")
    assert (table.squares, table.waits, table.turn) == ([3, 19, None], [0, 1, 0], 0)


def test_a_leaver_is_neither_held_nor_waiting():
    table = goose(3, 19, 52, 8, held=[2], waits=[0, 1, 0, 0]).play("resign 1", "timeout 2")
    assert (table.waits, table.held) == ([0] * 4, [False] * 4)


def test_a_seat_that_has_left_is_skipped():
    assert goose(1, 2, 3).play("resign 1", "roll 1 1").turn == 2


@leaving
def test_the_game_is_drawn_when_the_only_free_piece_leaves(how):
    assert goose(52, 44, 31, turn=1, held=[0, 2]).play(f"{how} 1").result == (None, "deadlock")


def test_an_aborted_game_keeps_its_pieces_and_has_no_winner():
    table = goose(11, 60).play("roll 1 1", "abort")
    assert (table.squares, table.result, table.turn) == ([13, 60], (None, "abort"), None)
    assert table.events == [Event("abort")]

import pytest

from games.rules import Event

from .tables import goose


@pytest.mark.parametrize(("last_goose", "from_56", "from_59"), [(56, 59, 59), (59, 56, 61)])
def test_the_last_goose_is_on_one_square_or_the_other(last_goose, from_56, from_59):
    assert goose(53, 0, last_goose=last_goose).play("roll 1 2").squares[0] == from_56
    assert goose(57, 0, last_goose=last_goose).play("roll 1 1").squares[0] == from_59


def test_a_hop_from_59_that_bounces_onto_59_goes_on_backwards():
    assert goose(51, 0, last_goose=59).play("roll 4 4").squares[0] == 51


@pytest.mark.parametrize("square", [39, 37, 30])
def test_the_maze_leads_to_the_chosen_square(square):
    assert goose(38, 0, maze_to=square).play("roll 2 2").squares[0] == square


@pytest.mark.parametrize(("death_to", "after_nine"), [(1, 10), (0, 53)])
def test_the_opening_nine_applies_again_only_if_death_leads_off_the_board(death_to, after_nine):
    table = goose(55, 2, death_to=death_to).play("roll 1 2")
    assert table.squares[0] == death_to
    assert table.play("roll 1 1", "roll 5 4").squares[0] == after_nine


@pytest.mark.parametrize("turns", [1, 2, 3])
def test_the_hotel_costs_the_chosen_number_of_turns(turns):
    table = goose(16, 20, hotel_turns=turns).play("roll 1 2")
    assert table.waits == [turns, 0]
    assert table.play(*["roll 1 1"] * turns).turn == 1
    assert table.play(*["roll 1 1"] * (turns + 1)).turn == 0


def test_return_leaves_the_mover_where_it_was():
    table = goose(20, 25, occupied="return").play("roll 4 1")
    assert (table.squares, table.turn) == ([20, 25], 1)
    assert table.events[-2] == Event("returned", 0, 25, 20)


def test_return_looks_at_the_end_of_the_whole_move():
    assert goose(2, 12, occupied="return").play("roll 2 2").squares == [2, 12]


def test_return_from_a_full_hotel_costs_no_turn():
    table = goose(16, 3, 19, waits=[0, 0, 1], occupied="return").play("roll 1 2")
    assert (table.squares, table.waits) == ([16, 3, 19], [0, 0, 1])


def test_return_to_the_hotel_or_a_trap_does_not_set_it_off_again():
    assert goose(19, 22, occupied="return").play("roll 1 2").waits == [0, 0]
    assert goose(31, 34, occupied="return").play("roll 1 2").held == [False, False]


def test_return_counts_square_0_as_occupied():
    assert goose(55, 0, occupied="return", death_to=0).play("roll 1 2").squares == [55, 0]


@pytest.mark.parametrize("occupied", ["return", "swap"])
def test_a_piece_is_not_in_its_own_way(occupied):
    assert goose(39, 0, occupied=occupied).play("roll 1 2").kinds == ["rolled", "walked", "maze", "turn"]


def test_swap_sends_the_other_piece_to_the_square_that_the_mover_left():
    table = goose(20, 25, occupied="swap").play("roll 4 1")
    assert table.squares == [25, 20]
    assert table.events[-2] == Event("swapped", 1, 25, 20)


def test_swap_at_the_hotel_hands_over_the_turns_to_miss():
    table = goose(16, 19, waits=[0, 2], occupied="swap", hotel_turns=2).play("roll 1 2")
    assert (table.squares, table.waits, table.turn) == ([19, 16], [2, 0], 1)


@pytest.mark.parametrize("square", [19, 31])
def test_nothing_happens_to_a_piece_swapped_onto_the_hotel_or_a_trap(square):
    table = goose(square, square + 3, occupied="swap").play("roll 1 2")
    assert table.squares == [square + 3, square]
    assert (table.waits, table.held, table.turn) == ([0, 0], [False, False], 1)


def test_swap_can_send_a_piece_off_the_board():
    assert goose(0, 4, occupied="swap").play("roll 2 2").squares == [4, 0]


def test_swap_shares_square_0():
    assert goose(55, 0, occupied="swap", death_to=0).play("roll 1 2").squares == [0, 0]


@pytest.mark.parametrize("occupied", ["return", "swap"])
@pytest.mark.parametrize("trap", [31, 52])
def test_a_trap_changes_hands_whatever_the_rule_for_occupied_squares(occupied, trap):
    table = goose(trap - 3, trap, held=[1], occupied=occupied).play("roll 1 2")
    assert (table.squares, table.held) == ([trap, trap], [True, False])


def test_release_frees_the_next_piece_rather_than_draw():
    table = goose(31, 49, turn=1, held=[0], deadlock="release").play("roll 1 2")
    assert (table.squares, table.held, table.over) == ([31, 52], [False, True], False)
    assert table.events[-2:] == [Event("released", 0), Event("turn", 0)]


def test_release_frees_the_piece_after_the_one_who_left():
    table = goose(52, 44, 31, turn=1, held=[0, 2], deadlock="release").play("timeout 1")
    assert (table.held, table.turn) == ([True, False, False], 2)


def test_release_frees_nobody_while_someone_can_roll():
    assert goose(49, 31, 4, held=[1], deadlock="release").play("roll 1 2").held == [True, True, False]

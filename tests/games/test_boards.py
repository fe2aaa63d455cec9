"""What the boards say and offer."""

import math
from itertools import combinations

import pytest

from games.boards import board_for, standard_boards
from games.boards.goose import spiral
from games.rules import GAMES, rules_for
from tests.support.matches import append, barakatta, fresh, log, new_match
from tests.support.pages import press, soup, text
from tests.support.sockets import client_for


def page(user, match):
    return client_for(user).get(match.get_absolute_url())


@pytest.mark.parametrize(
    ("square", "roll", "line"),
    [
        (0, "6 3", "A 9 from the start takes the piece straight to 26."),
        (2, "1 3", "The piece goes to 6. It crosses the Bridge to 12."),
        (10, "1 3", "The piece goes to 14. The goose on 14 takes it to 18. The goose on 18 takes it to 22."),
        (17, "1 1", "The piece goes to 19. asha misses 1 turn at the Hotel."),
        (29, "1 1", "The piece goes to 31. asha is stuck in the Well."),
        (40, "1 1", "The piece goes to 42. The Maze sends it back to 39."),
        (62, "3 3", "The piece goes to 63. That is too far, so it goes back to 58. Death sends it back to 1."),
    ],
)
def test_the_goose_log_says_what_happened_and_why(asha, ben, square, roll, line):
    match = append(new_match(asha, ben, start={"squares": [square, 0], "turn": 0}), f"roll {roll}")
    assert text(page(ben, match), "#log") == f"asha rolled {roll.replace(' ', ' and ')}. {line}"


def test_a_goose_deadlock_is_explained(asha, ben):
    match = new_match(asha, ben, start={"squares": [29, 52], "held": [False, True], "turn": 0})
    assert "It’s a draw. One is in the Well and one in the Prison" in text(page(asha, append(match, "roll 1 1")))


def test_pieces_that_share_a_square_stand_apart(asha, ben, chitra, dev):
    pieces = soup(page(asha, new_match(asha, ben, chitra, dev))).select("#pieces .piece")
    assert len({piece["transform"] for piece in pieces}) == 4


def test_every_square_of_the_spiral_has_room():
    assert min(math.dist(*pair) for pair in combinations(spiral.CENTRES, 2)) > 85


def test_the_boards_follow_the_house_rules(asha, ben):
    goose = board_for(rules_for("goose", {"last_goose": 59, "maze_to": 30}))
    assert [goose.squares[number].kind for number in (56, 59)] == ["", "goose"]
    assert "back to 30" in goose.tips()["maze"]
    for corners, crosses in [("safe", 13), ("plain", 9)]:
        match = new_match(asha, ben, game="barakatta", options={"corners": corners})
        assert len(soup(page(asha, match)).select(".stage .touch")) == crosses


@pytest.mark.parametrize("game", GAMES)
def test_every_house_rule_and_preset_has_words(client, db, game):
    board = standard_boards()[game]
    assert {name: tuple(rule.values) for name, rule in board.house_rules.items()} == board.rules.house_rules
    assert board.presets.keys() == board.rules.presets.keys()
    rules_page = client.get(f"/rules/{game}/")
    assert len(soup(rules_page).select("figure .board .piece")) >= 3
    assert "†" in text(rules_page)


def test_each_player_has_their_own_side_at_the_bottom(asha, ben):
    match = barakatta(asha, ben, near=[0, 0], far=[0, 0])
    for seat, user in enumerate([asha, ben]):
        assert soup(page(user, match)).select_one(f".piece[data-seat='{seat}']")["data-at"] == "0"


def test_a_reversal_gives_its_reason(asha, ben):
    match = append(barakatta(asha, ben, near=[13, 20], far=[0, 0], thrown=[12, 2]), "move 2 from 13")
    assert text(page(ben, match), "#log li:first-child").endswith(
        "No coin can use the 12. The coins go back to where they were before this turn."
    )


def test_a_move_that_dooms_the_turn_asks_first(asha, ben):
    match = barakatta(asha, ben, near=[10, 18], far=[0, 0], thrown=[12, 3])
    asks_first = [button["value"] for button in soup(page(asha, match)).select("#controls .ask [name=action]")]
    assert asks_first == ["move 3 from 10"]


def test_a_lost_turn_says_so_and_ends_with_one_tap(asha, ben):
    match, client = barakatta(asha, ben, near=[17, 23], far=[0, 0], thrown=[5, 4]), client_for(asha)
    before = page(asha, match)
    assert "cannot use all these throws, so your coins will not move" in text(before, "#prompt")
    assert not soup(before).select(".risky, [data-forced]")
    assert "The coins go back to where they were before this turn." in text(press(client, before, "#throw"), "#log")
    assert (fresh(match).turn, fresh(match).position["coins"][0]) == (1, [17, 23])


def test_ending_a_lost_turn_makes_the_throw_that_is_owed(asha, ben):
    match = barakatta(asha, ben, near=[17, 23], far=[0, 0], thrown=[5])
    press(client_for(asha), page(asha, match), "#throw")
    assert log(match)[1].startswith("throw")
    assert fresh(match).turn == 1


def test_a_coin_that_cannot_move_knows_why(asha, ben):
    match = barakatta(asha, ben, near=[-1, 2, 4, 22], far=[0, 0, 0, 0], thrown=[2])
    tips = {coin["data-at"]: coin.get("data-tip") for coin in soup(page(asha, match)).select(".piece")}
    assert tips == {"-1": "home", "2": "2:own_coin", "4": None, "22": "2:gate_shut", "12": "theirs"}

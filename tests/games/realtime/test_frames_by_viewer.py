"""What each person at a match is told."""

from xml.etree import ElementTree

import pytest

from games.boards import View, board_for
from games.models import Clock
from games.rules import GAMES
from tests.support.matches import append, barakatta, new_match, play_on
from tests.support.pages import soup, text
from tests.support.sockets import client_for


def page(user, match, query=""):
    return client_for(user).get(match.get_absolute_url() + query)


def captions(match, action, seats):
    position, events = match.rules.apply(match.rules.load(match.position), action)
    beats = board_for(match.rules).beats(View(position, ("asha", "ben"), seats), events)
    return [beat.caption for beat in beats if beat.caption]


@pytest.mark.parametrize(
    ("seats", "kill", "goal"),
    [
        ((0,), ["A kill! Throw again", "Your gate opens!"], ["In the goal! Throw again"]),
        ((1,), ["asha killed your coin", "asha’s gate opens"], ["asha brings a coin to the goal"]),
        ((), ["asha killed a coin of ben", "asha’s gate opens"], ["asha brings a coin to the goal"]),
        ((0, 1), ["A kill! Throw again", "asha’s gate opens"], ["In the goal! Throw again"]),
    ],
)
def test_a_kill_and_a_goal(asha, ben, seats, kill, goal):
    assert captions(barakatta(asha, ben, near=[0, 4], far=[0, 19], thrown=[3]), "move 3 from 4", seats) == kill
    match = barakatta(asha, ben, near=[0, 45], far=[0, 0], killed=(True, True), thrown=[3])
    assert captions(match, "move 3 from 45", seats) == goal


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.slow
def test_only_the_player_in_turn_is_asked_to_act_and_a_spectator_is_never_addressed(asha, ben, chitra, sam, game):
    users, match = (asha, ben, chitra), new_match(asha, ben, chitra, game=game)
    for _ in range(6):
        for seat, user in enumerate([*users, sam]):
            shown = page(user, match)
            prompt = text(shown, "#prompt")
            assert prompt.startswith("Your turn." if seat == match.turn else f"{users[match.turn].name}’s turn.")
            assert bool(soup(shown).select("#controls button[name]")) == (seat == match.turn)
        assert "you" not in prompt.lower()
        assert not soup(shown).select("#throw, #resign, .reactions")
        match = play_on(match, 3)


@pytest.mark.parametrize("game", GAMES)
def test_someone_who_has_resigned_has_nothing_to_throw(asha, ben, chitra, game):
    shown = page(ben, append(new_match(asha, ben, chitra, game=game), "resign 1"))
    assert not soup(shown).select("#throw, #resign")


@pytest.mark.parametrize("throw", [2, 3, 4])
def test_an_opening_throw_that_brings_nothing_on_is_no_reversal_then_or_later(asha, ben, throw):
    match = append(new_match(asha, ben, game="barakatta"), f"throw {throw}")
    said = f"asha threw {throw}. No coin could go on the board."
    assert text(page(ben, match), "#log") == said
    match = append(match, "throw 2", "throw 5")
    assert text(page(ben, match), "#log li:last-child") == said
    assert text(page(ben, match, "?at=1"), "#past").startswith(said)


def test_a_throw_that_fits_no_coin_on_the_board_is_named(asha, ben):
    match = barakatta(asha, ben, near=[-1, 23], far=[0, 0], thrown=[3])
    assert text(page(ben, match), "#log") == "asha threw 3. No coin can use the 3."


def test_only_the_one_on_their_last_chance_is_warned(asha, ben, chitra, sam):
    for users, warning in [((asha, ben), "you lose."), ((asha, ben, chitra), "the computer plays for you.")]:
        match = new_match(*users, clock=Clock.HALF_MINUTE)
        assert text(page(asha, match), "#prompt strong") == ""
        match.seats.filter(number=0).update(misses=2)
        said = [text(page(user, match), "#prompt strong") for user in (asha, ben, sam)]
        assert said == [f"If your time runs out, {warning}", "", ""]


def test_the_ending_has_highlights_and_a_picture_in_which_names_are_text(asha, ben, sam):
    match = play_on(new_match(asha, ben, game="ashta_chamma", options={"coins": 2}))
    match.seats.filter(number=0).update(name="<a>&")
    winner, loser = (asha, ben) if match.winner == 0 else (ben, asha)
    assert text(page(winner, match), "#prompt .won b") == "You won!"
    assert ["Well played" in text(page(user, match), "#prompt") for user in (loser, sam)] == [True, False]
    highlights = [line.text.strip() for line in soup(page(sam, match)).select("#highlights li")]
    picture = ElementTree.fromstring(page(sam, match, "picture.svg").content)
    lines = [each.text.strip() for each in picture.iter("{http://www.w3.org/2000/svg}text")]
    assert (lines[1], lines[2:-1], bool(highlights)) == ("Ashta Chamma: <a>& and ben", highlights, True)

"""The lessons, taken without JavaScript."""

from urllib.parse import urljoin

import pytest

from accounts.models import User
from games.lessons.registry import LESSONS, PRESET_LESSONS
from games.lessons.steps import progress_of
from games.models import Match
from games.rules import GAMES, preset_of, rules_for
from lobby.challenges import services as challenges
from tests.support.pages import press, soup, text
from tests.support.sockets import client_for

EVERY = LESSONS | PRESET_LESSONS
STEPS = [(game, number) for game, lesson in EVERY.items() for number in range(len(lesson.steps))]


def endings(game, number, choices=()):
    """Every way that a try can go."""
    rules = rules_for(EVERY[game].game or game, EVERY[game].options)
    now = progress_of(rules, EVERY[game].steps[number], choices)
    if now.is_over:
        return [now]
    return [end for choice in rules.legal(now.position) for end in endings(game, number, (*choices, choice))]


def test_every_game_has_a_lesson():
    assert set(LESSONS) == set(GAMES)


@pytest.mark.parametrize(("game", "number"), STEPS)
def test_a_step_can_be_done_and_helps_if_it_can_be_missed(game, number):
    met = {end.is_met for end in endings(game, number)}
    assert met == ({True, False} if EVERY[game].steps[number].help else {True})


@pytest.mark.parametrize("game", EVERY)
@pytest.mark.slow
def test_a_visitor_goes_through_and_on_to_a_short_game_with_the_easy_computer(client, db, game):
    address = f"/learn/{game}/"
    for number, step in enumerate(EVERY[game].steps):
        page = client.get(address)
        assert text(page, "h1") == step.title
        for choice in next(end for end in endings(game, number) if end.is_met).choices:
            assert soup(page).select(f"#play button[value='{choice}']")
            fields = {field["name"]: field["value"] for field in soup(page).select("#play input")}
            page = client.get(f"/learn/{game}/", {**fields, "action": choice})
        assert text(page, "#prompt") == step.praise
        address = urljoin(address, soup(page).select_one("#onward")["href"])
    assert not User.objects.exists()
    press(client, client.get(address), "main form button")
    match = Match.objects.get()
    assert (match.game, sorted(seat.bot for seat in match.seats.all())) == (EVERY[game].game or game, ["", "easy"])
    assert preset_of(match.rules) == {"goose": "no_waits", "barakatta": "short", "ashta_chamma": "standard"}.get(
        game, game
    )


def test_a_wrong_move_is_explained_and_can_be_tried_again(client, db):
    page = client.get("/learn/barakatta/", {"step": 4, "did": "throw", "action": "move 3 from 0"})
    assert (
        text(page, "#prompt") == "That is not right. The blue coin is still there. Choose your coin that lands on it."
    )
    assert (text(page, "#onward"), soup(page).select_one("#onward")["href"]) == ("Try again", "?step=4")


@pytest.mark.parametrize(
    "query", ["step=x", "step=-1", "step=0&did=,,", "did=move+9+from+9", "table=%00", "did=" + "a," * 999]
)
def test_a_spoilt_address_starts_from_the_beginning(client, db, query):
    assert text(client.get(f"/learn/Goose/?{query}"), "h1, #throw") == "Rolling Roll"


def test_a_lesson_can_be_skipped(client, db):
    skip = soup(client.get("/learn/goose/")).select_one("#skip")["href"]
    assert "against the easy computer" in text(client.get(f"/learn/goose/{skip}"), "main form")
    assert client.get("/learn/chess/").status_code == 404


def test_only_someone_at_the_table_is_taken_from_the_lesson_to_its_match(asha, ben, sam):
    table = challenges.create(asha, [], 2, game="goose")
    lesson = soup(client_for(asha).get(table.get_absolute_url())).select_one("main a[href^='/learn/']")["href"]
    assert "as soon as it starts" in text(client_for(asha).get(lesson))
    client_for(ben).post(table.get_absolute_url(), {"answer": "accept"})
    assert client_for(asha).get(lesson)["Location"] == Match.objects.get().get_absolute_url()
    assert client_for(sam).get(lesson).status_code == 200

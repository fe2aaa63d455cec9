"""Getting a larger table started, and what its result counts for."""

import pytest

from games.history import ratings
from games.models import Match, Rating
from games.rules import GAMES
from lobby.models import Challenge
from tests.support.matches import append, new_match
from tests.support.pages import press, soup, text
from tests.support.sockets import client_for

PAIRS = {"game": "barakatta", "barakatta-preset": "short", "barakatta-teams": "pairs"}


def seated(rows):
    return [row.bot or (row.user and row.user.name) for row in rows.all()]


@pytest.mark.parametrize(
    ("named", "places"),
    [
        ({"opponents": "ben chitra dev", "partner": " BEN "}, ["asha", "chitra", "ben", "dev"]),
        ({"opponents": "ben chitra dev"}, ["asha", "ben", "dev", "chitra"]),
        ({"partner": "dev"}, ["asha", None, "dev", None]),
    ],
)
def test_a_challenge_seats_the_partner_opposite(asha, ben, chitra, dev, named, places):
    client_for(asha).post("/challenges/new/", PAIRS | named)
    assert seated(Challenge.objects.get().seats) == places


def test_the_same_people_in_other_pairs_are_another_challenge(asha, ben, chitra, dev):
    for partner in ("ben", "chitra", "chitra"):
        client_for(asha).post("/challenges/new/", PAIRS | {"opponents": "ben chitra dev", "partner": partner})
    assert Challenge.objects.count() == 2


def test_whoever_opens_the_link_chooses_a_side_and_so_does_the_host_for_the_computer(client, asha, ben):
    host = client_for(asha)
    link = host.post("/challenges/new/", PAIRS).url
    assert text(client.get(link), ".options") == "Which side? With asha Against asha"
    press(client, client.get(link), "#accept", nickname="Paati", place=2)
    assert not soup(host.get(link)).select("#start, [name=place]")
    press(host, host.get(link), "#bot", level="expert", place=3)
    client_for(ben).post(link, {"answer": "accept", "place": 2})
    assert seated(Match.objects.get().seats) == ["asha", "ben", "Paati", "expert"]


@pytest.mark.parametrize(
    ("path", "more", "seats"),
    [
        ("/play/computer/", {}, ["asha", "easy", "easy", "easy"]),
        ("/play/computer/", {"game": "Ashta_Chamma", "players": 3, "level": "expert"}, ["asha", "expert", "expert"]),
        (
            "/play/here/",
            {"name0": "Amma", "level1": "careful", "name2": "Kutti", "level3": "easy"},
            ["asha", "careful", "asha", "easy"],
        ),
    ],
)
def test_the_computer_can_take_any_seats(asha, path, more, seats):
    client_for(asha).post(path, PAIRS | more)
    assert seated(Match.objects.get().seats) == seats


@pytest.mark.parametrize(
    ("path", "more", "message"),
    [
        ("/challenges/new/", {"players": 3}, "needs four players, but there are 3"),
        (
            "/challenges/new/",
            {"barakatta-teams": "none", "partner": "ben"},
            "a partner only when you play two against two",
        ),
        ("/challenges/new/", {"is_rated": "on"}, "Both players must be members"),
        (
            "/challenges/new/",
            {"barakatta-teams": "none", "players": 3, "is_rated": "on"},
            "Both players must be members",
        ),
        ("/play/computer/", {"players": 2}, "needs four players"),
        ("/play/here/", {"name0": "Amma", "name1": "Kutti"}, "needs four players"),
        ("/play/here/", {"barakatta-teams": "", "level0": "easy", "level1": "easy"}, "must be for a person"),
        ("/play/now/", {}, "is for two"),
    ],
)
def test_a_table_that_cannot_be_is_refused_with_its_cause(asha, ben, path, more, message):
    assert message in text(client_for(asha).post(path, PAIRS | more, follow=True))
    assert not (Match.objects.exists())
    assert not (Challenge.objects.exists())


def test_a_pairs_win_counts_for_each_partner_who_has_not_left(asha, ben, chitra, dev):
    def ended(*actions):
        return append(new_match(asha, ben, chitra, dev, game="ashta_chamma", options={"teams": "pairs"}), *actions)

    together, alone = ended("resign 1", "resign 3"), ended("resign 0", "resign 1", "resign 3")
    assert [seat.result for seat in together.seats.all()] == ["won", "lost", "won", "lost"]
    assert [seat.result for seat in alone.seats.all()] == ["lost", "lost", "won", "lost"]
    prompts = [text(client_for(one).get(together.get_absolute_url()), "#prompt b") for one in (chitra, ben, None)]
    assert prompts == ["You and asha won!", "asha and chitra won!", "asha and chitra won!"]
    press(client_for(dev), client_for(dev).get(together.get_absolute_url()), "#rematch")
    assert seated(Challenge.objects.get().seats) == ["asha", "ben", "chitra", "dev"]


def test_each_player_sees_their_own_side_at_the_bottom(asha, ben, chitra, dev):
    match = new_match(asha, ben, chitra, dev, game="ashta_chamma")
    for seat, user in enumerate((asha, ben, chitra, dev)):
        stacks = soup(client_for(user).get(match.get_absolute_url())).select("#pieces .piece")
        assert {int(each["data-at"]): int(each["data-seat"]) for each in stacks} == {
            4 * edge: (seat + edge) % 4 for edge in range(4)
        }


def test_ratings_are_kept_apart_by_game_and_preset(asha, ben):
    ladders = [("barakatta", "standard"), ("barakatta", "short"), ("barakatta", "open"), ("ashta_chamma", "standard")]
    for loser, (game, preset) in zip((0, 1, 0, 1), ladders, strict=True):
        form = {"game": game, f"{game}-preset": preset, "opponents": "ben", "is_rated": "on"}
        address = client_for(ben).post(client_for(asha).post("/challenges/new/", form).url, {"answer": "accept"}).url
        append(Match.objects.get(pk=address.split("/")[2]), f"resign {loser}")
    before = {(each.game, each.preset): each.points > 1500 for each in asha.ratings.all()}
    assert before == dict(zip(ladders, (False, True, False, True), strict=True))
    ratings.rebuild()
    assert {(each.game, each.preset): each.points > 1500 for each in asha.ratings.all()} == before
    Rating.objects.update(matches=10)
    leaders = [
        text(client_for(asha).get(f"/leaderboard/?game={g}&preset={p}"), "#leaders tbody th") for g, p in ladders
    ]
    assert leaders == ["ben asha", "asha ben"] * 2
    assert "Barakatta, Open corners rating" in text(client_for(asha).get("/players/asha/"))


@pytest.mark.parametrize("game", GAMES)
def test_each_preset_on_offer_says_what_it_is_like_and_how_long_it_takes(client, db, game):
    offers = soup(client.get(f"/rules/{game}/")).select("#presets dd")
    assert len(offers) == len(GAMES[game].presets.keys() - {"quick"})
    assert all("minutes for two" in offer.text and "About 0" not in offer.text for offer in offers)

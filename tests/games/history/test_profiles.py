import io
from datetime import UTC, datetime

import pytest
from django.core.management import call_command

from accounts import friends
from games.history import throws
from games.models import Match, Rating, RatingChange
from lobby.challenges import services as challenges
from lobby.models import Challenge
from tests.support.matches import append, new_match
from tests.support.pages import soup, text
from tests.support.sockets import client_for

pytestmark = pytest.mark.both_databases


def won(winner, loser, **terms):
    return append(new_match(winner, loser, **terms), "resign 1")


def rated(winner, loser):
    return won(winner, loser, game="barakatta", is_rated=True)


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ({"game": " Barakatta"}, [2]),
        ({"opponent": "CHITRA"}, [3, 2]),
        ({"result": "lost"}, [1]),
        ({"since": "2030-01-02", "until": "2030-01-03"}, [1, 0]),
        ({"opponent": "ben", "result": "won", "game": "goose"}, [3, 0]),
    ],
)
def test_history_is_filtered_by_its_address(asha, ben, chitra, query, expected):
    table = append(new_match(asha, ben, chitra), "resign 1", "resign 2")
    matches = [won(asha, ben), won(ben, asha), won(asha, chitra, game="barakatta"), table]
    for day, match in enumerate(matches, 1):
        match.seats.update(finished=datetime(2030, 1, day, 20, tzinfo=UTC))
    client = client_for(asha)
    # Where it is already the next day.
    client.cookies["zone"] = "Asia/Kolkata"
    rows = soup(client.get("/players/asha/", query)).select("#history a")
    assert [row["href"] for row in rows] == [matches[index].get_absolute_url() for index in expected]
    assert all(row.select("svg.mini use") for row in rows)


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ({"opponent": "nobody"}, "Nobody here is called"),
        ({"since": "soon"}, "valid date"),
        ({"until": "9999-12-31"}, "check the year"),
    ],
)
def test_a_bad_filter_says_why(asha, query, cause):
    assert cause in text(client_for(asha).get("/players/asha/", query), ".errorlist")


def test_streaks_and_head_to_head_records(asha, ben, chitra, sam):
    for winner, loser in [(asha, ben), (asha, chitra), (asha, ben), (ben, asha), (asha, ben)]:
        won(winner, loser)
    append(new_match(asha, ben), "abort")
    pages = [client_for(viewer).get("/players/asha/") for viewer in (asha, chitra, sam)]
    assert text(pages[0], "#streaks") == "Wins in a row: 1 now. The most ever: 3."
    assert [text(page, "#rivals tbody") for page in pages] == ["ben 3 1 0 chitra 1 0 0", "chitra 1 0 0", ""]


def test_throws_are_counted_once_against_chance(client, asha, ben):
    append(new_match(asha, ben), "roll 3 4", "roll 1 1", "roll 6 1", "resign 1")
    append(new_match(asha, ben), "roll 1 2")
    for _ in range(2):
        throws.count_finished_matches()
    rows = [row.get_text(" ").split() for row in soup(client.get("/players/asha/")).select("#throws-goose tbody tr")]
    assert [row for row in rows if row[1] != "0"] == [["7", "2", "0.3"]]
    assert len(rows) == 11


def test_a_rated_match_moves_both_ratings_once(client, asha, ben):
    match = rated(asha, ben)
    won(asha, ben, game="barakatta")
    append(new_match(asha, ben, game="barakatta", is_rated=True), "abort")
    client_for(asha).post("/settings/name/", {"name": "Asha"})
    up, down = (user.ratings.get().points - 1500 for user in (asha, ben))
    assert up == -down > 0
    assert list(RatingChange.objects.values_list("match", flat=True)) == [match.pk] * 2
    assert f"Barakatta, Standard rating: {1500 + up}?" in text(client.get("/players/asha/"))


def test_ratings_are_rebuilt_from_history(asha, ben, chitra):
    for pair in [(asha, ben), (ben, chitra), (chitra, asha), (asha, ben)]:
        rated(*pair)
    ratings = Rating.objects.order_by("user").values_list("user", "mu", "sigma", "matches")
    before = list(ratings)
    Rating.objects.update(mu=99)
    call_command("rebuild_ratings", stdout=io.StringIO())
    assert list(ratings.all()) == before


def test_the_leaderboard_lists_settled_ratings_and_among_friends_all(client, asha, ben, chitra, dev):
    for _ in range(10):
        rated(asha, ben)
    rated(chitra, dev)
    friends.befriend(chitra, ben)
    friends.befriend(ben, chitra)
    assert text(client.get("/leaderboard/"), "#leaders a") == "asha ben"
    assert text(client_for(chitra).get("/leaderboard/?friends"), "#leaders a") == "chitra ben"


@pytest.mark.parametrize("form", [{"game": "goose"}, {"game": "barakatta", "barakatta-preset": "quick"}])
def test_only_a_preset_on_offer_with_choices_can_be_rated(asha, form):
    assert "Only Barakatta and Ashta Chamma can be rated" in text(
        client_for(asha).post("/challenges/new/", {**form, "is_rated": "on"})
    )


def test_only_a_member_can_take_a_rated_seat(client, asha, ben):
    link = client_for(asha).post("/challenges/new/", {"game": "barakatta", "is_rated": "on"}).url
    assert "needs an account" in text(client.post(link, {"answer": "accept", "nickname": "x"}, follow=True))
    assert "no seat" in text(client_for(asha).post(link, {"answer": "bot"}, follow=True))
    challenges.accept(Challenge.objects.get().pk, ben)
    assert Match.objects.get().is_rated

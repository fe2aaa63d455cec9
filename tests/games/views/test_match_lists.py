from datetime import UTC, datetime

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.models import Seat
from games.services import Entrant, start_match
from lobby.challenges import services as challenges
from tests.support.matches import append, new_match
from tests.support.pages import soup, text
from tests.support.sockets import client_for


def links(page, selector):
    return [link["href"] for link in soup(page).select(f"{selector} a")]


@pytest.mark.both_databases
def test_home_lists_unfinished_matches_with_your_turn_first(asha, ben, chitra):
    mine, theirs = new_match(asha, ben), new_match(chitra, asha)
    append(new_match(asha, ben), "resign 0")
    page = client_for(asha).get("/")
    assert links(page, "#lists .rows") == [mine.get_absolute_url(), theirs.get_absolute_url()]
    assert text(page, "#lists .badge") == "Your turn chitra’s turn"


def test_history_shows_opponent_result_and_reason(asha, ben):
    match = append(new_match(asha, ben), "roll 1 1", "resign 1")
    row = text(client_for(asha).get("/players/asha/"), "#history")
    assert all(part in row for part in ("Goose with ben", "A player gave up", "Won"))
    page = client_for(asha).get(match.get_absolute_url())
    assert text(page, "#log") == "ben gave up. asha rolled 1 and 1. The piece goes to 2."


def test_dates_are_in_the_viewers_time_zone(asha, ben):
    append(new_match(asha, ben), "resign 1")
    Seat.objects.update(finished=datetime(2030, 1, 1, 20, 0, tzinfo=UTC))
    client = client_for(asha)
    client.cookies["zone"] = "../../nowhere"
    assert text(client.get("/players/asha/"), "time") == "1 Jan 2030, 20:00 UTC"
    client.cookies["zone"] = "Asia/Kolkata"
    assert text(client.get("/players/asha/"), "time") == "2 Jan 2030, 01:30 IST"
    client.post("/settings/", {"time_zone": "America/Chicago", "speed": "normal"})
    assert text(client.get("/players/asha/"), "time") == "1 Jan 2030, 14:00 CST"


@pytest.mark.both_databases
def test_a_stranger_sees_only_totals_and_an_opponent_only_shared_matches(asha, ben, chitra, sam):
    shared, other = (append(new_match(asha, rival), "resign 1") for rival in (ben, chitra))
    for viewer, expected in [(None, []), (sam, []), (ben, [shared]), (asha, [other, shared])]:
        page = client_for(viewer).get("/players/asha/")
        assert links(page, "#history") == [match.get_absolute_url() for match in expected]
        assert "Goose 2 0 0" in text(page, ".totals")


@pytest.mark.both_databases
def test_history_comes_in_pages(asha, ben):
    matches = [append(new_match(asha, ben), "resign 1").get_absolute_url() for _ in range(23)]
    client = client_for(asha)
    first = client.get("/players/asha/")
    second = client.get("/players/asha/" + soup(first).select_one("[rel=next]")["href"].partition("#")[0])
    assert links(first, "#history") + links(second, "#history") == matches[::-1]
    assert client.get("/players/asha/?page=nonsense").status_code == 200


@pytest.mark.parametrize(
    ("path", "finished"),
    [("/", False), ("/inbox/", False), ("/players/asha/", True), ("/players/ben/", True)],
)
@pytest.mark.slow
def test_a_list_makes_as_many_queries_for_100_matches_as_for_5(asha, ben, path, finished):
    client, counts = client_for(asha), []
    for more in (5, 95):
        for _ in range(more):
            match = start_match([Entrant("asha", asha.pk), Entrant("ben", ben.pk)], game="goose")
            if finished:
                append(match, "resign 0")
        challenges.create(ben, [asha], 2, game="goose" if more == 5 else "barakatta")
        challenges.create(asha, [], 2, game="goose")
        with CaptureQueriesContext(connection) as queries:
            assert client.get(path).status_code == 200
        counts.append(len(queries))
    assert counts[0] == counts[1]


@pytest.mark.parametrize("model", ["accounts/user", "lobby/challenge", "games/match"])
@pytest.mark.both_databases
def test_the_admin_shows_users_challenges_and_matches(admin_client, asha, ben, model):
    challenges.accept(challenges.create(asha, [ben], 2, game="goose").pk, ben)
    page = admin_client.get(f"/admin/{model}/", {"q": "asha"})
    assert "asha" in text(page, "#result_list")
    assert "asha" in text(admin_client.get(links(page, "#result_list tbody")[0]))

from datetime import timedelta
from functools import partial

import pytest
from django.utils import timezone

from accounts import friends, lifecycle
from games.models import Match
from games.rules import rules_for
from live import presence
from lobby import cleanup
from lobby.challenges import matchmaking
from lobby.challenges import services as challenges
from lobby.models import Challenge
from tests.support.matches import append, new_match
from tests.support.pages import press, soup, text
from tests.support.races import at_once
from tests.support.sockets import client_for

pytestmark = pytest.mark.both_databases


def play_now(user, game="goose"):
    return client_for(user).post("/play/now/", {"game": game}, follow=True)


def test_play_now_opens_a_table_and_the_next_player_joins_it(client, asha, ben, chitra):
    play_now(asha)
    play_now(asha)
    play_now(chitra, "barakatta")
    assert text(client.get("/tables/"), "#open b") == "Goose: asha and a free seat Barakatta: chitra and a free seat"
    assert soup(play_now(ben)).select_one("#match.goose")
    assert text(client.get("/tables/"), "#watch b") == "Goose: asha and ben"


def test_play_now_passes_over_private_tables_house_rules_and_blocks(asha, ben, chitra, dev):
    challenges.create(ben, [], 2, game="goose")
    challenges.create(chitra, [], 2, game="goose", options={"maze_to": 30}, is_public=True)
    play_now(dev)
    friends.mute_or_block(dev, asha, is_block=True)
    play_now(asha)
    assert not Match.objects.exists()
    assert "dev" not in text(client_for(asha).get("/tables/"), "#open")


@pytest.mark.django_db(transaction=True)
def test_four_who_ask_at_once_make_two_matches(asha, ben, chitra, dev):
    at_once(*(partial(matchmaking.play_now, user, rules_for("goose")) for user in (asha, ben, chitra, dev)))
    assert list(Challenge.objects.values_list("state", flat=True)) == ["started"] * 2


def test_only_the_host_can_start_with_fewer_players(asha, ben):
    path = challenges.create(asha, [], 4, game="goose").get_absolute_url()
    host, other = client_for(asha), client_for(ben)
    assert "Somebody has to join" in text(host.post(path, {"answer": "start"}, follow=True))
    other.post(path, {"answer": "accept"})
    assert "Only the player who made" in text(other.post(path, {"answer": "start"}, follow=True))
    assert len(soup(press(host, host.get(path), "#start")).select("#players li")) == 2


def test_unanswered_challenges_and_deserted_tables_expire(asha, ben, chitra):
    named = challenges.create(asha, [ben], 2, game="goose")
    deserted, attended = (
        matchmaking.play_now(ben, rules_for("goose")),
        matchmaking.play_now(chitra, rules_for("barakatta")),
    )
    presence.mark([(chitra.pk, "")])
    for later, expired in [
        (timedelta(minutes=1), []),
        (timedelta(hours=1), [deserted]),
        (timedelta(days=8), [named, deserted, attended]),
    ]:
        cleanup.expire_challenges(timezone.now() + later)
        assert set(Challenge.objects.filter(state="expired")) == set(expired)
    assert "is too old" in text(client_for(ben).get(named.get_absolute_url()))


def test_a_public_match_is_in_its_players_history_for_anyone(client, asha, ben):
    client_for(asha).post("/challenges/new/", {"game": "goose", "opponents": "ben", "is_public": "on", "clock": "30"})
    match = challenges.accept(Challenge.objects.get().pk, ben).match
    assert match.clock == 30
    append(match, "resign 0")
    assert "Goose with ben" in text(client.get("/players/asha/"), "#history")


def test_a_rematch_has_the_same_players_and_rules(asha, ben):
    match = append(new_match(asha, ben, options={"maze_to": 30}, clock=120), "resign 0")
    for user in (ben, ben, asha):
        client = client_for(user)
        press(client, client.get(match.get_absolute_url()), "#rematch")
    again = Match.objects.exclude(pk=match.pk).get()
    assert again.terms() == match.terms()
    assert [seat.user for seat in again.seats.all()] == [asha, ben]


def test_a_one_device_rematch_starts_at_once(client, db):
    client.post("/play/here/", {"game": "goose", "name0": "Amma", "name1": "Kutti"})
    match = append(Match.objects.get(), "resign 0")
    assert text(press(client, client.get(match.get_absolute_url()), "#rematch"), "#players b") == "Amma Kutti"
    assert Match.objects.count() == 2


@pytest.mark.django_db(transaction=True)
def test_two_who_ask_for_a_rematch_at_once_get_one_match(asha, ben):
    match = append(new_match(asha, ben), "resign 0")
    results = at_once(*(partial(matchmaking.rematch, match.pk, user) for user in [asha, ben] * 3))
    assert len({challenge.pk for challenge in results}) == 1
    assert Match.objects.count() == 2


def test_open_challenges_are_limited(asha, settings):
    settings.MOST_OPEN_CHALLENGES = 2
    pages = [client_for(asha).post("/challenges/new/", {"game": "goose"}) for _ in range(3)]
    assert "You have 2 challenges open" in text(pages[-1], ".errorlist")


@pytest.mark.parametrize(
    ("seats", "clock", "is_here"), [(2, 120, False), (4, 120, True), (2, 604_800, True), (2, 0, True)]
)
def test_play_now_passes_over_a_table_that_would_not_start_now(asha, ben, seats, clock, is_here):
    table = challenges.create(ben, [], seats, game="goose", clock=clock, is_public=True)
    presence.mark([(ben.pk, "")] * is_here)
    page = play_now(asha)
    assert table.seats.filter(is_taken=True).count() == 1
    assert soup(press(client_for(asha), page, "#bot.primary")).select_one("#match.goose")


def test_play_now_gives_up_ones_own_table_for_someone_who_is_there(asha, ben):
    play_now(asha)
    challenges.create(ben, [], 2, game="goose", clock=30, is_public=True)
    presence.mark([(ben.pk, "")])
    play_now(asha)
    assert dict(Challenge.objects.values_list("host", "state")) == {asha.pk: "cancelled", ben.pk: "started"}


def test_a_rematch_has_todays_names(asha, ben):
    offer = matchmaking.rematch(append(new_match(asha, ben), "resign 0").pk, asha)
    lifecycle.rename(asha, "usha")
    assert [seat.name for seat in challenges.accept(offer.pk, ben).match.seats.all()] == ["usha", "ben"]

"""What each side of a challenge is shown and told."""

from functools import partial

import pytest

from accounts import friends
from games.models import Match
from lobby.challenges import services as challenges
from lobby.models import Challenge, Notification
from lobby.notifications.notes import note_for
from tests.support.matches import new_match
from tests.support.pages import press, soup, text
from tests.support.races import at_once
from tests.support.sockets import client_for


@pytest.mark.parametrize(("is_named", "seats", "state"), [(True, 2, "declined"), (True, 3, "open"), (False, 2, "open")])
def test_the_host_is_told_of_a_decline(asha, ben, is_named, seats, state):
    asha.notify_by_email = True
    asha.save()
    link, host, other = (
        challenges.create(asha, [ben] * is_named, seats, game="goose").get_absolute_url(),
        client_for(asha),
        client_for(ben),
    )
    press(other, other.get(link), "#decline")
    assert Challenge.objects.get().state == state
    assert not soup(other.get(link)).select("#decline")
    assert note_for(Notification.objects.get()).text == "ben declined your challenge to Goose"
    assert ["ben declined" in text(host.get(path)) for path in ("/", link, "/settings/")] == [True] * 3
    page = press(host, host.get("/settings/"), ".declined button")
    assert (page.request["PATH_INFO"], "ben declined" in text(page)) == ("/settings/", False)


def test_a_block_is_not_announced_as_a_decline(asha, ben):
    challenges.create(asha, [ben], 2, game="goose")
    friends.mute_or_block(ben, asha, is_block=True)
    assert "declined" not in text(client_for(asha).get("/"))


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(("clock", "matches", "made"), [(0, 1, 1), (30, 0, 2)])
@pytest.mark.both_databases
def test_two_who_challenge_each_other_on_the_same_terms_get_one_match(asha, ben, clock, matches, made):
    at_once(
        partial(challenges.create, asha, [ben], 2, game="goose"),
        partial(challenges.create, ben, [asha], 2, game="goose", clock=clock),
    )
    assert (Match.objects.count(), Challenge.objects.count()) == (matches, made)


@pytest.mark.parametrize(("seats", "has_link"), [(2, False), (3, True)])
def test_the_host_gets_a_link_only_for_a_free_seat(asha, ben, seats, has_link):
    link = challenges.create(asha, [ben], seats, game="goose").get_absolute_url()
    page = client_for(asha).get(link)
    assert (bool(soup(page).select("#link")), text(page, "h1")) == (has_link, "Your challenge to Goose")
    assert text(client_for(ben).get(link), "h1") == "Goose with asha"


def test_a_friend_request_shows_beside_a_waiting_turn(asha, ben):
    new_match(asha, ben)
    friends.befriend(ben, asha)
    assert text(client_for(asha).get("/settings/"), "#turns") == "Your turn in 1 match Friend request"

from functools import partial

import pytest

from accounts.exceptions import NotPossible
from games.models import Match
from lobby.challenges import services as challenges
from lobby.models import Challenge
from tests.support.pages import press, soup, text
from tests.support.races import at_once
from tests.support.sockets import client_for


def challenge(host, opponents="", game="goose", **more):
    return client_for(host).post("/challenges/new/", {"game": game, "opponents": opponents, **more}, follow=True)


def answer(user, how):
    return client_for(user).post(Challenge.objects.get().get_absolute_url(), {"answer": how}, follow=True)


def seated():
    return [seat.name for seat in Match.objects.get().seats.all()]


def test_accepting_starts_the_match_and_leads_both_to_it(asha, ben):
    page = challenge(asha, " BEN ", " Barakatta ")
    assert "asha challenges you to Barakatta" in text(client_for(ben).get("/"))
    assert soup(answer(ben, "accept")).select_one("#match.barakatta")
    assert client_for(asha).get(page.request["PATH_INFO"]).url == Match.objects.get().get_absolute_url()
    assert seated() == ["asha", "ben"]


@pytest.mark.parametrize("names", ["ben, chitra, dev", "ben chitra dev", "@Ben,chitra ;DEV, ben,"])
def test_a_table_starts_when_its_last_seat_fills(asha, ben, chitra, dev, names):
    challenge(asha, names)
    answer(dev, "accept")
    answer(ben, "accept")
    assert not Match.objects.exists()
    answer(chitra, "accept")
    assert seated() == ["asha", "ben", "chitra", "dev"]


def test_a_link_seats_whoever_opens_it_but_keeps_named_seats(asha, ben, chitra, sam):
    challenge(asha, "ben", players="3")
    answer(chitra, "accept")
    assert "No seat is free" in text(answer(sam, "accept"), ".messages")
    answer(ben, "accept")
    assert seated() == ["asha", "ben", "chitra"]


@pytest.mark.parametrize(
    ("game", "names", "message"),
    [
        ("goose", "ben, nobody", "Nobody here is called “nobody”"),
        ("goose", "Asha", "That is your own name"),
        ("barakatta", "ben chitra dev sam", "Barakatta is for at most 4"),
        ("goose", "ben chitra dev sam", "Goose is for at most 4"),
        ("chess", "ben", "chess is not one of the available choices"),
    ],
)
def test_a_bad_challenge_says_why_and_keeps_what_was_typed(asha, ben, chitra, dev, sam, game, names, message):
    page = challenge(asha, names, game)
    assert message in text(page, ".errorlist")
    assert soup(page).select_one("[name=opponents]")["value"] == names
    assert not Challenge.objects.exists()


def test_house_rules_go_on_top_of_a_preset_and_are_shown_to_the_invitee(asha, ben):
    challenge(
        asha,
        "ben",
        "barakatta",
        **{"barakatta-preset": "quick", "barakatta-coins": "2", "goose-maze_to": "30"},
    )
    assert "Coins for each player: two · At a closed gate: a coin goes round again" in text(client_for(ben).get("/"))
    assert "Coins for each player: two" in text(answer(ben, "accept"))
    expected = {"coins": 2, "corners": "safe", "gate": "lap", "entry": "up_to", "unspent": "lose", "teams": "none"}
    expected |= {"dice": "shells", "again": "usual", "doubles": "none", "passing": "free", "places": "first"}
    assert Match.objects.get().options == expected


@pytest.mark.parametrize(
    ("who", "how", "shown"), [("ben", "decline", "ben declined"), ("asha", "cancel", "was cancelled")]
)
def test_a_closed_challenge_cannot_be_accepted(request, asha, ben, who, how, shown):
    challenge(asha, "ben")
    answer(request.getfixturevalue(who), how)
    page = text(answer(ben, "accept"))
    assert "no longer open" in page
    assert shown in page
    assert not Match.objects.exists()


def test_a_seat_declined_at_a_larger_table_goes_to_the_link(asha, ben, chitra, sam):
    challenge(asha, "ben chitra")
    answer(ben, "decline")
    answer(chitra, "accept")
    answer(sam, "accept")
    assert seated() == ["asha", "sam", "chitra"]


@pytest.mark.parametrize("how", ["decline", "cancel", "nonsense"])
def test_a_passer_by_cannot_close_a_challenge(asha, sam, how):
    challenge(asha)
    answer(sam, how)
    assert Challenge.objects.get().is_open


def test_the_host_cannot_take_the_other_seat(asha):
    challenge(asha)
    answer(asha, "accept")
    assert not Match.objects.exists()


@pytest.mark.parametrize("opponents", ["", "ben"])
def test_a_double_click_makes_one_challenge(asha, ben, opponents):
    client = client_for(asha)
    form = client.get("/challenges/new/")
    for _ in range(2):
        press(client, form, ".terms > button", game="goose", opponents=opponents)
    assert Challenge.objects.count() == 1


def test_two_links_can_be_made_on_purpose(asha):
    client = client_for(asha)
    for _ in range(2):
        press(client, client.get("/challenges/new/"), ".terms > button", game="goose")
    assert Challenge.objects.count() == 2


@pytest.mark.django_db(transaction=True)
@pytest.mark.both_databases
def test_people_racing_for_a_seat_make_one_match(asha, ben, chitra, dev):
    challenge(asha)
    token = Challenge.objects.get().pk
    results = at_once(*(partial(challenges.accept, token, user) for user in [ben, chitra, dev] * 3))
    assert len(seated()) == 2
    assert sum(isinstance(result, Challenge) for result in results) == 3
    assert sum(isinstance(result, NotPossible) for result in results) == 6


def test_an_invitation_shows_on_other_pages(asha, ben):
    challenge(asha, "ben")
    client = client_for(ben)
    assert soup(press(client, client.get("/rules/goose/"), "#inbox [value=accept]")).select_one("#match")

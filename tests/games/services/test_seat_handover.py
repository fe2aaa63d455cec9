"""A guest who comes back in a browser that does not know them."""

import json
import time
from datetime import timedelta

import pytest
from django.contrib.auth import get_user
from django.core.cache import cache
from django.utils import timezone

from accounts import lifecycle
from accounts.models import User
from games.models import Match, SeatRequest
from lobby.challenges import services as challenges
from tests.conftest import PASSWORD
from tests.support.matches import append
from tests.support.pages import log_in_as_the_guest, press, soup, streamed, text
from tests.support.sockets import client_for


def join(asha, client, **terms):
    link = challenges.create(asha, [], 2, game="goose", **terms).get_absolute_url()
    client.post(link, {"answer": "accept", "nickname": "Paati"})
    return Match.objects.latest("created")


@pytest.fixture
def paati():
    return client_for(None)


@pytest.fixture
def match(asha, paati):
    return join(asha, paati)


def link_of(client):
    return soup(client.get("/continue/")).select_one("#link")["value"]


def test_a_link_logs_in_once_and_only_when_confirmed(client, paati, match):
    page = client.get(link := link_of(paati))
    assert not get_user(client).is_authenticated
    assert press(client, page, "#continue").request["PATH_INFO"] == match.get_absolute_url()
    assert get_user(client) == get_user(paati)
    assert client_for(None).post(link).status_code == 410


@pytest.mark.parametrize("ending", ["time", "suspension", "sign-up", "logout", "forgery"])
def test_a_link_ends(client, paati, match, monkeypatch, ending):
    link, now = link_of(paati), time.time()
    match ending:
        case "time":
            monkeypatch.setattr(time, "time", lambda: now + 602)
        case "suspension":
            lifecycle.suspend(get_user(paati))
        case "sign-up":
            log_in_as_the_guest(paati, "/accounts/signup/", username="kamala", password1=PASSWORD)
        case "logout":
            press(paati, paati.get("/accounts/logout/"), "#log-out")
        case "forgery":
            link = link.replace("/continue/", "/continue/1")
    assert "no longer works" in text(client.post(link))
    assert not get_user(client).is_authenticated


def test_a_link_never_replaces_a_login_unasked(ben, paati, match):
    client = client_for(ben)
    page = client.post(link_of(paati))
    assert (get_user(client), "ben, who will be logged out" in text(page)) == (ben, True)
    press(client, page, "#continue")
    assert get_user(client).name == "Paati"


def test_a_member_gets_no_link_that_logs_in(asha):
    assert link_of(client_for(asha)) == "http://testserver/accounts/login/"


def ask(client, match, seat=1):
    return client.post(f"/matches/{match.pk}/seat/", {"seat": seat}, follow=True)


def approve(client, match, code):
    return client.post(f"/matches/{match.pk}/seat/", {"code": code}, follow=True)


def holder(match):
    return match.seats.get(number=1).user


@pytest.mark.both_databases
def test_a_seat_comes_back_alone_and_without_the_chat(client, asha, paati, match):
    other, host, address = join(asha, paati), client_for(asha), match.get_absolute_url()
    for speaker in (paati, host):
        speaker.post(f"{address}chat/", {"text": "a secret"})
    code = text(
        press(client, client.get(soup(client.get(address)).select_one("#ask-seat")["href"]), "[name=seat]"), "#code"
    )
    page = host.get(address)
    assert code not in text(page, "#notices")
    page = press(host, page, "#notices button", code=f" {code[:2]} {code[2:]} ")
    assert "Paati’s seat was given to another browser. asha typed the code." in text(page, "#notices")
    assert (holder(match), holder(other)) == (get_user(client), get_user(paati))
    host.post(f"{address}chat/", {"text": "welcome back"})
    assert text(client.get(f"{address}seat/", follow=True), "#said") == "asha : welcome back"
    assert json.loads(streamed(client.get("/settings/data.json")))["chat"] == []


@pytest.mark.parametrize("thief", ["waits", "wins", "logs in", "passes it on"])
@pytest.mark.both_databases
def test_the_first_browser_is_told_and_can_always_take_the_seat_back(client, asha, paati, match, thief):
    approve(client_for(asha), match, text(ask(client, match), "#code"))
    cache.clear()
    if thief == "wins":
        append(match, "resign 1")
    elif thief == "logs in":
        client.post("/accounts/login/", {"login": "asha", "password": PASSWORD})
    elif thief == "passes it on":
        approve(client_for(asha), match, text(ask(client_for(None), match), "#code"))
        assert holder(match) != get_user(client)
    page = press(paati, paati.get("/"), "[name=take]")
    assert (holder(match), "has now taken it back" in text(page, "#notices")) == (get_user(paati), True)
    assert "no seat to take back" in text(client.post(f"/matches/{match.pk}/seat/", {"take": "back"}, follow=True))


def test_nothing_moves_while_the_seats_browser_is_present(client, asha, paati, match):
    code = text(ask(client, match), "#code")
    assert "Someone has asked for your seat" in text(paati.get(match.get_absolute_url()), "#notices")
    for page in (approve(client_for(asha), match, code), ask(client_for(None), match)):
        assert "Paati has the site open" in text(page, ".messages")
    assert (holder(match), User.objects.count()) == (get_user(paati), 3)


def test_only_another_player_with_a_fresh_code_gives_a_seat(client, asha, sam, paati, match):
    code = text(ask(client, match), "#code")
    for who, typed in [(client, code), (client_for(sam), code), (client_for(None), code), (client_for(asha), "0")]:
        approve(who, match, typed)
    SeatRequest.objects.update(created=timezone.now() - timedelta(minutes=11))
    assert "more than ten minutes old" in text(approve(client_for(asha), match, code))
    assert holder(match) == get_user(paati)
    assert [approve(client_for(asha), match, "1").status_code for _ in range(20)][-1] == 429


def test_a_members_seat_a_public_match_and_a_finished_one_cannot_be_asked_for(client, asha, paati, match):
    public, finished = join(asha, paati, is_public=True), append(join(asha, paati), "resign 0")
    for who, table, seat in [
        (client, match, 0),
        (client, match, "x"),
        (client, public, 1),
        (client, finished, 1),
        (client_for(asha), match, 1),
    ]:
        assert "cannot ask for that seat" in text(ask(who, table, seat), ".messages")
    assert (SeatRequest.objects.count(), User.objects.count()) == (0, 2)

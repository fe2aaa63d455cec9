"""A room's big screen."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from games import chat
from lobby.rooms import manage, membership, room_chat, room_matches
from tests.support.matches import append
from tests.support.pages import press, soup, text
from tests.support.rooms import room_of, terms
from tests.support.sockets import client_for


def showing(television, now=""):
    page = television.get("/tv/", {"showing": now})
    return soup(page).body.get("data-showing")


def type_the_code(place):
    phone, television = client_for(place.user), Client()
    page = press(phone, phone.get(f"{place.room.get_absolute_url()}televisions/"), "#get-code")
    code = text(page, "#code")
    return phone, television, code, television.post("/tv/", {"code": f" {code[:3]} {code[3:]}"}, follow=True)


def connect(place):
    phone, television, _, shown = type_the_code(place)
    page = phone.get(f"{place.room.get_absolute_url()}televisions/")
    assert text(page, "#number") == text(shown, "#number")
    press(phone, page, "#confirm")
    return television


def test_a_code_works_once_and_shows_nothing_until_it_is_confirmed(asha):
    keeper, paati = room_of(asha, "Paati")
    room_matches.create_match([keeper, paati], **terms())
    _, television, code, shown = type_the_code(paati)
    assert (showing(television), "Iyers" in text(shown), "Paati" in text(shown)) == ("waiting", False, False)
    for typed in (code, "", "x"):
        assert "That code is wrong" in text(Client().post("/tv/", {"code": typed}, follow=True))


def test_guessing_codes_is_limited(db):
    answers = [Client().post("/tv/", {"code": 100_000 + number}).status_code for number in range(25)]
    assert (answers[0], 429 in answers) == (302, True)


def test_it_shows_the_link_then_follows_one_match_to_its_end(asha, time_machine):
    keeper, paati, *others = room_of(asha, "Paati", "Amma", "Appa")
    television = connect(keeper)
    assert (showing(television), len(soup(television.get("/tv/")).select(".qr svg"))) == ("link", 1)
    first, second = (room_matches.create_match(each, **terms()) for each in ([keeper, paati], others))
    assert (showing(television), showing(television, first.pk)) == (second.pk, first.pk)
    append(first, "resign 0")
    assert showing(television, first.pk) == first.pk
    time_machine.move_to(timezone.now() + timedelta(seconds=21))
    assert showing(television, first.pk) == second.pk
    time_machine.shift(timedelta(minutes=10))
    assert showing(television, second.pk) == "link"


def test_it_only_watches_and_sees_no_chat(asha, ben):
    keeper, other = room_of(asha, ben)
    match, television = room_matches.create_match([keeper, other], **terms()), connect(keeper)
    room_chat.say(keeper, "A secret")
    chat.say(match.seats.get(number=0), "Another secret")
    for page in (television.get("/tv/"), client_for(asha).get(f"{match.get_absolute_url()}screen/")):
        assert ("ben" in text(page), "secret" in text(page), soup(page).select("button, a")) == (True, False, [])
    assert [television.get(match.get_absolute_url() + more).status_code for more in ("", "chat/")] == [403, 403]
    assert television.get(f"{keeper.room.get_absolute_url()}chat/").status_code == 302
    foreign = room_matches.create_match(room_of(ben, "Ravi"), **terms())
    assert showing(television, foreign.pk) == match.pk


@pytest.mark.parametrize("cause", ["disconnected", "new link", "its person leaves"])
def test_it_stops(asha, cause):
    keeper, paati = room_of(asha, "Paati")
    television, phone = connect(paati), client_for(asha)
    if cause == "disconnected":
        press(phone, phone.get(f"{keeper.room.get_absolute_url()}televisions/"), "[value=disconnect]")
    elif cause == "new link":
        manage.change_link(keeper)
    else:
        membership.leave(paati)
    assert (showing(television), len(soup(television.get("/tv/")).select("#code"))) == (None, 1)

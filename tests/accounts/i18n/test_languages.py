from datetime import UTC, datetime

import pytest
from django.conf import settings
from django.contrib.auth import get_user
from django.test import Client
from django.utils import translation

from accounts import lifecycle
from accounts.i18n import formats
from accounts.models import User
from games.drawing import render_tightly
from games.engine import bots
from games.models import Match, Seat
from lobby.challenges import services as challenges
from lobby.models import Challenge, ChallengeSeat
from lobby.rooms import room_matches
from tests.conftest import PASSWORD
from tests.support.languages import said
from tests.support.matches import append, new_match
from tests.support.pages import soup, text
from tests.support.rooms import room_of
from tests.support.sockets import client_for, open_socket


def reader(user, language):
    client = client_for(user)
    client.defaults["HTTP_ACCEPT_LANGUAGE"] = language
    return client


def language_of(response):
    return soup(response).html["lang"]


def choose(client, path, name):
    return client.get(soup(client.get(path)).find("a", string=name)["href"], follow=True)


@pytest.mark.parametrize(
    ("asked", "given"), [("te-IN,en;q=0.8", "te"), ("de,NL-be;q=0.5", "nl"), ("de", "en"), ("", "en")]
)
def test_a_first_visit_follows_the_browser(db, asked, given):
    assert language_of(reader(None, asked).get("/")) == given


def test_a_guests_choice_is_kept_from_the_joining_page_on(asha):
    phone, link = reader(None, "en"), challenges.create(asha, [], 2, game="goose").get_absolute_url()
    page = choose(phone, f"{link}?from=chat", "తెలుగు")
    assert (page.redirect_chain, language_of(page)) == ([(f"{link}?from=chat", 302)], "te")
    assert soup(page).select_one("main > :first-child")["id"] == "languages"
    phone.post(link, {"answer": "accept", "nickname": "Paati"})
    other_phone = reader(get_user(phone), "fr")
    assert [language_of(each.get("/")) for each in (phone, other_phone)] == ["te", "te"]
    other_phone.post("/accounts/signup/", {"username": "meena", "password1": PASSWORD})
    choose(other_phone, "/", "English")
    assert User.objects.get(username="meena").reads == "en"


@pytest.mark.parametrize("language", dict(settings.LANGUAGES))
def test_the_languages_go_by_their_own_names(db, language):
    names = [link.string for link in soup(reader(None, language).get("/")).select("#languages a")]
    assert names == ["English", "తెలుగు", "Nederlands", "ಕನ್ನಡ", "हिन्दी", "தமிழ்", "Français"]


def test_without_a_choice_notices_follow_the_last_browser(asha):
    reader(asha, "kn").get("/")
    asha.refresh_from_db()
    assert (asha.language, asha.reads) == ("", "kn")


def test_an_error_page_offers_them_too_and_the_way_back_stays_on_the_site(db):
    client = Client()
    assert len(soup(client.get("/offline/")).select("#languages a")) == len(settings.LANGUAGES)
    assert client.get("/language/TA/", HTTP_REFERER="http://testserver/offline/").url == "http://testserver/offline/"
    for elsewhere in (
        "//elsewhere.example/",
        "https://elsewhere.example/",
        "javascript:x",
        "/language/fr/",
        "http://[",
    ):
        assert client.get("/language/ta/", {"next": elsewhere}).url == "/"
    assert client.get("/language/xx/").status_code == 404
    client.get("/language/fr/", headers={"Sec-Fetch-Site": "cross-site"})
    assert language_of(client.get("/")) == "ta"


def test_no_name_is_stored_in_one_language(asha, ben):
    visitor = reader(None, "nl")
    address = visitor.post("/play/computer/", {"game": "barakatta", "players": 3}).url
    link = challenges.create(asha, [], 3, game="goose")
    with translation.override("hi"):
        challenges.add_bot(link.pk, asha)
        left = new_match(asha, ben)
        lifecycle.delete(ben)
    assert set(Seat.objects.values_list("name", flat=True)) == {"", "asha"}
    assert {*ChallengeSeat.objects.values_list("name", flat=True), get_user(visitor).nickname} == {""}
    for language in ("te", "fr"):
        bird, shown = said(language, "Sparrow (easy)"), text(reader(None, language).get(address), "#players")
        assert [name in shown for name in (said(language, "Guest"), f"{bird} 2")] == [True, True]
        assert said(language, "Deleted player") in text(reader(asha, language).get(left.get_absolute_url()), "#players")
        assert said(language, "Myna") in text(reader(asha, language).get(link.get_absolute_url()), ".places")


@pytest.mark.both_databases
def test_a_history_is_searched_by_the_name_that_is_shown(asha):
    append(new_match(asha, bots.entrant(Match(game="barakatta").rules, "expert", 1), game="barakatta"), "resign 0")
    for language, name in [("en", "crow"), ("ta", said("ta", "Crow (expert)"))]:
        assert len(soup(reader(asha, language).get("/players/asha/", {"opponent": name})).select("#history li")) == 1


@pytest.mark.both_databases
def test_one_move_reaches_each_socket_in_its_own_language(server, asha, ben):
    match = new_match(asha, ben, bots.entrant(Match(game="goose").rules, "easy", 2))
    User.objects.filter(pk=ben.pk).update(language="nl")
    address = f"{match.get_absolute_url()}socket/"
    with open_socket(server, f"{address}?language=te&since=0", asha) as one, open_socket(server, address, ben) as other:
        one.next("match"), other.next("match")
        other.play(1, 0)
        assert other.next("refused")["reason"] == said("nl", "It is not your turn.")
        one.play(0, 0)
        for socket, language in [(one, "te"), (other, "nl")]:
            assert said(language, "Crow") in socket.next("match", version=1)["parts"]["players"]


def test_a_nudge_to_share_is_in_the_language_of_whoever_gets_it(asha):
    keeper, paati = room_of(asha, "Paati")
    reader(paati.user, "ta").get("/")
    match = room_matches.create_match([paati, keeper], game="goose", start={"squares": [0, 0], "turn": 0})
    page = client_for(asha).post(f"{keeper.room.get_absolute_url()}matches/{match.pk}/nudge/", follow=True)
    assert (language_of(page), said("ta", "Goose") in text(page, "#message")) == ("en", True)


@pytest.mark.parametrize(
    ("language", "names", "share", "day"),
    [
        ("en", "A, B and C", "12.5%", "5 Mar 2026"),
        ("fr", "A, B et C", "12,5\u202f%", "5 mars 2026"),
        ("nl", "A, B en C", "12,5%", "5 mrt 2026"),
        ("te", "A, B మరియు C", "12.5%", "5 మార్చి, 2026"),
    ],
)
def test_lists_numbers_and_dates_follow_the_language(language, names, share, day):
    with translation.override(language):
        assert (formats.listed("ABC"), formats.percent(12.5, 1).replace("\xa0", "\u202f")) == (names, share)
        assert formats.date_and_time(datetime(2026, 3, 5, 14, 30, tzinfo=UTC)).startswith(day)


@pytest.mark.parametrize("zero", "౦೦०௦")
def test_number_fields_take_each_scripts_digits(asha, zero):
    def own(number):
        return str(number).translate({ord("0") + digit: ord(zero) + digit for digit in range(10)})

    client = client_for(asha)
    client.post(
        "/challenges/new/", {"game": "barakatta", "players": own(3), "clock": own(120), "barakatta-coins": own(2)}
    )
    challenge = Challenge.objects.get()
    assert (challenge.seats.count(), challenge.clock, challenge.options["coins"]) == (3, 120, 2)
    assert not soup(client.get("/players/asha/", {"since": own("2026-03-05")})).select(".errorlist")


def test_a_no_break_space_survives(asha, ben):
    assert render_tightly("games/lesson/words.html", {"lines": ["À vous\xa0!"]}) == "<p>À vous\xa0!</p>"
    address, client = new_match(asha, ben).get_absolute_url(), reader(asha, "fr")
    client.post(f"{address}chat/", {"text": " Bravo\u202f! "})
    page = soup(client.get(address))
    assert page.select_one("#said li > bdi").string == "Bravo\u202f!"
    assert "\xa0:" in page.select_one("#words").get_text()

"""A page that was opened before its browser logged in, and links as chat apps pass them on."""

import pytest
from django.contrib.auth import get_user
from django.test import Client

from games.models import Match
from lobby.challenges import services as challenges
from tests.conftest import PASSWORD
from tests.support.matches import new_match
from tests.support.pages import soup, text
from tests.support.sockets import client_for

OURS = {"origin": "http://testserver"}


def fields(response, selector="main form"):
    return {each["name"]: each.get("value", "") for each in soup(response).select(f"{selector} input")}


@pytest.fixture
def browser(ben):
    """With a token from before it logged in as ben."""
    client = Client(enforce_csrf_checks=True)
    form = fields(client.get("/accounts/login/"))
    client.post("/accounts/login/", {**form, "login": "ben", "password": PASSWORD})
    client.stale = {"csrfmiddlewaretoken": form["csrfmiddlewaretoken"]}
    return client


def test_a_stale_form_comes_back_with_what_was_typed_and_then_works(browser, asha):
    link = challenges.create(asha, [], 2, game="goose").get_absolute_url()
    page = browser.post(link, {**browser.stale, "answer": "accept", "nickname": "<Paati>"}, headers=OURS)
    assert (fields(page)["nickname"], Match.objects.count()) == ("<Paati>", 0)
    browser.post(soup(page).select_one("#again")["action"], fields(page), headers=OURS)
    assert Match.objects.count() == 1


def test_a_password_never_comes_back(browser):
    typed = {"oldpassword": PASSWORD, "password1": "a new secret", "password2": "a new secret"}
    page = browser.post("/accounts/password/change/", {**browser.stale, **typed}, headers=OURS)
    assert [fields(page)[name] for name in typed] == ["", "", ""]


@pytest.mark.parametrize(
    "headers", [{}, {"origin": "null"}, {"origin": "http://testserver:81"}, {"referer": "http://x/"}]
)
def test_a_form_from_elsewhere_gets_no_second_chance(browser, headers):
    page = browser.post("/settings/name/", {**browser.stale, "name": "fool"}, headers=headers)
    assert (page.status_code, soup(page).select("form"), get_user(browser).name) == (403, [], "ben")


def test_a_slow_page_with_an_old_cookie_does_not_delete_the_new_one(client, db):
    client.cookies["sessionid"] = "x" * 32
    assert "sessionid" not in client.get("/").cookies


@pytest.mark.parametrize("stuck", [".", ")", ").", ",", "!", "…", "।", "%20", "🙂", "*", "'"])
@pytest.mark.slow
def test_a_link_opens_with_a_sign_stuck_to_it(client, asha, ben, stuck):
    for thing in (challenges.create(asha, [], 2, game="goose"), new_match(asha, ben)):
        address = thing.get_absolute_url()
        for link in (address + stuck, address.rstrip("/") + stuck):
            page = client.get(link, follow=True)
            assert (page.status_code, page.request["PATH_INFO"]) == (200, address)


@pytest.mark.parametrize("link", ["/matches/nothing/.", "/nowhere.", "//elsewhere.example/.", "/matches/x/y"])
def test_a_link_to_nothing_is_still_not_found(client, db, link):
    assert client.get(f"http://testserver{link}", follow=True).status_code == 404


@pytest.mark.parametrize(
    ("host", "site", "is_warned"),
    [
        ("127.0.0.1:8000", "http://127.0.0.1:8000", True),
        ("localhost", "", True),
        ("[::1]:8000", "", True),
        ("localhost", "http://192.168.1.5:8000", False),
        ("testserver", "", False),
    ],
)
def test_a_link_that_works_only_on_this_computer_says_so(asha, settings, host, site, is_warned):
    settings.SITE_URL = site
    page = client_for(asha).get(challenges.create(asha, [], 2, game="goose").get_absolute_url(), headers={"host": host})
    assert ("make run HOST=0.0.0.0" in text(page, ".share")) == is_warned

import pytest
from django.contrib.auth import get_user

from accounts import friends
from accounts.models import User
from games.models import Match, Result
from lobby.challenges import services as challenges
from tests.conftest import PASSWORD
from tests.support.matches import append, fresh
from tests.support.pages import choices, log_in_as_the_guest, press, soup, text
from tests.support.sockets import client_for


@pytest.fixture
def link(asha):
    return challenges.create(asha, [], 2, game="goose", clock=86_400).get_absolute_url()


def join(client, link, nickname="Paati"):
    return press(client, client.get(link), "#accept", nickname=nickname)


def test_opening_a_link_uses_nothing_up_and_gives_a_preview_card(client, link):
    page = soup(client.get(link))
    assert page.select_one("[property='og:title']")["content"] == "asha challenges you to Goose"
    assert page.select_one("[property='og:image']")["content"].startswith("http://testserver/static/")
    assert (User.objects.count(), Match.objects.count()) == (1, 0)


def test_the_host_gets_the_link_and_its_qr_code(asha, link):
    page = soup(client_for(asha).get(link))
    assert page.select_one("#link")["value"] == f"http://testserver{link}"
    assert page.select_one(".qr svg path")


@pytest.mark.parametrize(
    ("typed", "shown"),
    [("பாட்டி", "பாட்டி"), ("  Uncle \r\n Raj\u202e ", "Uncle Raj"), ("<b>🙂", "<b>🙂"), ("asha", "asha 2")],
)
def test_a_guest_joins_with_a_nickname_and_resumes(client, asha, link, typed, shown):
    assert "resign" in choices(join(client, link, typed))
    assert "Goose with asha" in text(client.get("/"))
    assert f"{shown} (guest)" in text(client_for(asha).get(Match.objects.get().get_absolute_url()), "#players")


@pytest.mark.parametrize(
    ("typed", "cause"), [("", "type a name"), ("\u200b\u200d", "type a name"), ("x" * 31, "at most 30")]
)
def test_a_bad_nickname_makes_no_user(client, link, typed, cause):
    assert cause in text(join(client, link, typed), ".messages")
    assert User.objects.count() == 1


def test_a_guest_who_comes_too_late_is_not_made(client, link):
    page = client.get(link)
    join(client_for(None), link)
    assert "Too late" in text(press(client, page, "#accept", nickname="Late"))
    assert User.objects.count() == 2


def test_signing_up_keeps_a_guests_matches_and_preferences(client, link):
    join(client, link)
    client.post("/settings/pace/", {"speed": "fast"})
    append(Match.objects.get(), "resign 0")
    log_in_as_the_guest(client, "/accounts/signup/", username="Kamala", password1=PASSWORD)
    assert "Goose with asha" in text(client.get("/players/kamala/"), "#history")
    assert [(user.name, user.speed) for user in User.objects.order_by("pk")] == [
        ("asha", "normal"),
        ("Kamala", "fast"),
    ]


def test_a_failed_login_leaves_the_guest_as_they_were(client, link, ben):
    join(client, link)
    client.post("/accounts/login/", {"login": "ben", "password": "wrong"})
    assert get_user(client).name == "Paati"


def test_logging_in_keeps_matches_and_blocks(client, asha, ben, link):
    join(client, link)
    friends.mute_or_block(asha, get_user(client), is_block=True)
    log_in_as_the_guest(client, login="ben", password=PASSWORD)
    assert [(seat.name, seat.user) for seat in Match.objects.get().seats.all()] == [
        ("asha", asha),
        ("ben", ben),
    ]
    assert friends.blocked_ids(asha) == {ben.pk}


def test_two_seats_of_one_user_go_on_as_a_one_device_match(client, asha, link):
    join(client, link)
    log_in_as_the_guest(client, login="asha", password=PASSWORD)
    match = Match.objects.get()
    assert len(soup(client.get("/")).select("#lists .rows li")) == 1
    for _ in range(2):
        press(client, client.get(match.get_absolute_url()), "#throw")
    assert (fresh(match).version, match.clock, match.deadline) == (2, 0, None)
    append(match, "resign 0")
    assert [(seat.name, seat.result) for seat in match.seats.all()] == [
        ("asha", Result.SHARED),
        ("Paati", Result.EXTRA),
    ]


def test_an_operator_can_close_guest_play_and_sign_up(client, settings, link):
    settings.GUESTS_ALLOWED = settings.SIGNUP_ALLOWED = False
    assert "members only" in text(client.post(link, {"answer": "accept", "nickname": "x"}, follow=True))
    assert "members only" in text(client.post("/play/here/", {"game": "goose", "name0": "x", "name1": "y"}))
    assert "closed" in text(client.post("/accounts/signup/", {"username": "x", "password1": PASSWORD}))
    assert User.objects.count() == 1


def test_at_one_device_each_plays_under_their_own_name_and_the_board_stays_still(client, db):
    form = {"game": "barakatta", "name0": "Amma", "name1": " Kutti "}
    page, turns, boards = client.post("/play/here/", form, follow=True), set(), set()
    while len(turns) < 2:
        turns.add(text(page, "#prompt b"))
        boards.add(str(soup(page).select_one(".stage > svg")))
        page = press(client, page, "#controls [name]")
    assert turns == {"Amma’s turn.", "Kutti’s turn."}
    assert len(boards) == 1


@pytest.mark.parametrize(
    ("names", "cause"),
    [(["a", "A"], "a different name"), (["a"], "type a name")],
)
def test_a_bad_one_device_form_says_why(client, db, names, cause):
    form = {"game": "barakatta", **{f"name{seat}": name for seat, name in enumerate(names)}}
    assert cause in text(client.post("/play/here/", form), ".errorlist")

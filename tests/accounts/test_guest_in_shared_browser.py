"""Someone logs in where a guest was playing."""

from datetime import timedelta

import pytest
from django.contrib.auth import get_user
from django.utils import timezone

from accounts import lifecycle, login_links, waiting_guests
from accounts.models import User
from lobby.rooms import room_chat
from tests.conftest import PASSWORD
from tests.support.pages import press, soup, text
from tests.support.rooms import again, beats, guest, room_of
from tests.support.sockets import client_for

LOG_IN = "/accounts/login/", {"login": "ben", "password": PASSWORD}
SIGN_UP = "/accounts/signup/", {"username": "meena", "password1": PASSWORD}


@pytest.fixture
def thatha(asha):
    keeper, place = room_of(asha, "Thatha")
    beats(place, keeper), beats(keeper, place)
    room_chat.say(place, "Good game")
    place.phone = client_for(place.user)
    return place


def seen_by_the_keeper(place):
    keeper, address = client_for(place.room.keeper), place.room.get_absolute_url()
    return text(keeper.get(address), ".bench bdi, #said"), text(keeper.get(f"{address}scores/"), "#all-time tbody")


def hello(phone):
    return text(phone.get("/", follow=True), "h1")


@pytest.mark.parametrize("way", [LOG_IN, SIGN_UP])
@pytest.mark.parametrize("answer", ["#not-same", None])
def test_without_a_yes_the_guest_stays_whole_and_is_back_at_logout(thatha, ben, way, answer):
    phone, before = thatha.phone, seen_by_the_keeper(thatha)
    question = phone.post(*way, follow=True)
    assert text(question, "h1") == "Are you Thatha?"
    home = press(phone, question, answer) if answer else phone.get("/")
    assert (text(home, "#unanswered"), text(home, "#rooms")) == ("" if answer else "Are you Thatha?", "")
    assert seen_by_the_keeper(thatha) == before
    assert text(phone.post("/accounts/logout/", follow=True), "h1") == "Hello, Thatha"
    assert (get_user(phone), seen_by_the_keeper(thatha)) == (thatha.user, before)


@pytest.mark.both_databases
def test_a_yes_takes_everything_over_and_goes_on_to_the_page_that_was_wanted(thatha, ben):
    address = thatha.room.get_absolute_url()
    page = press(thatha.phone, thatha.phone.post(f"{LOG_IN[0]}?next={address}", LOG_IN[1], follow=True), "#same")
    assert (page.request["PATH_INFO"], text(page, "#said"), again(thatha).user) == (address, "ben Good game", ben)
    thatha.phone.post("/accounts/logout/", follow=True)
    assert not get_user(thatha.phone).is_authenticated


def test_a_no_cannot_be_turned_into_a_yes_by_a_second_tab(thatha, ben):
    question = thatha.phone.post(*LOG_IN, follow=True)
    press(thatha.phone, question, "#not-same"), press(thatha.phone, question, "#same")
    assert again(thatha).user == thatha.user


@pytest.mark.parametrize("ending", ["new password", "deletion", "deletion elsewhere", "suspension"])
def test_the_guest_is_back_however_the_other_login_ends(thatha, ben, ending):
    thatha.phone.post(*LOG_IN)
    match ending:
        case "new password":
            ben.set_password("a new secret")
            ben.save()
        case "deletion":
            thatha.phone.post("/settings/delete/", {"password": PASSWORD})
        case "deletion elsewhere":
            lifecycle.delete(ben)
        case "suspension":
            lifecycle.suspend(ben)
    assert hello(thatha.phone) == "Hello, Thatha"


def test_a_form_that_was_meant_for_the_member_is_not_carried_out_for_the_guest(thatha, ben):
    thatha.phone.post(*LOG_IN), thatha.phone.post("/accounts/logout/")
    thatha.phone.post("/settings/delete/")
    assert hello(thatha.phone) == "Hello, Thatha"
    assert "Thatha is a guest, and has no password" in text(thatha.phone.post("/accounts/logout/"))
    assert hello(thatha.phone) == "Hello, Thatha"


def test_the_guest_does_not_take_the_members_language(thatha, ben):
    User.objects.filter(pk=ben.pk).update(language="fr")
    thatha.phone.post(*LOG_IN, follow=True), thatha.phone.post("/accounts/logout/")
    assert (hello(thatha.phone), again(thatha.user).language) == ("Hello, Thatha", "")


def test_a_waiting_guest_does_not_lapse_while_the_browser_is_in_use(thatha, ben):
    thatha.phone.post(*LOG_IN)
    User.objects.update(last_login=(long_ago := timezone.now() - timedelta(days=300)))
    assert thatha.phone.get("/").cookies[waiting_guests.COOKIE]["max-age"]
    assert again(thatha.user).last_login > long_ago


def test_a_made_up_cookie_logs_nobody_in(client, thatha):
    client.cookies[waiting_guests.COOKIE] = thatha.user.username
    client.get("/", follow=True)
    assert not get_user(client).is_authenticated


def arrive(phone, user):
    return press(phone, phone.get(f"/continue/{login_links.token_for(user)}/"), "#continue")


def test_two_guests_of_one_browser_can_take_turns(thatha):
    home = press(thatha.phone, arrive(thatha.phone, guest("Paati")), "#not-same")
    for name in ("Thatha", "Paati", "Thatha"):
        assert len(soup(home).select(".menu [name=guest]")) == 1
        home = press(thatha.phone, home, ".menu [name=guest]")
        assert text(home, "h1") == f"Hello, {name}"


def test_a_guest_who_joined_anew_becomes_one_with_their_old_self(asha):
    keeper, old, new = room_of(asha, "Ravi", "Ravi")
    matches = beats(old, keeper), beats(new, keeper)
    press(phone := client_for(new.user), arrive(phone, old.user), "#same")
    assert seen_by_the_keeper(keeper) == ("asha Ravi", "Ravi 2 2 asha 0 2")
    assert [each.seats.values_list("user", "name", "is_guest")[0] for each in matches] == [
        (old.user_id, "Ravi", True)
    ] * 2

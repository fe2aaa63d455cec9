"""Push belongs to a login, and a subscription that the service has dropped loses no notice."""

from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import User
from lobby import cleanup
from lobby.challenges import services as challenges
from lobby.models import Subscription
from lobby.rooms import nudges, room_matches
from tests.conftest import PASSWORD
from tests.support.matches import new_match
from tests.support.pages import press, soup
from tests.support.rooms import room_of
from tests.support.sockets import client_for

from .test_sending import deliver

NEW_PASSWORD = {"oldpassword": PASSWORD, "password1": "a new secret", "password2": "a new secret"}


def renewal_asked_of(browser):
    field = soup(browser.get("/")).select_one("#push-renewal [name=renewal]")
    return field and field["value"]


def renew(browser, phone, **changes):
    data = phone.subscription() | changes | {"renewal": renewal_asked_of(browser) or "subscribe"}
    assert browser.post("/settings/notifications/push/", data).status_code == 204


def only_push(user):
    User.objects.filter(pk=user.pk).update(notify_by_email=False)


@pytest.mark.parametrize("ending", ["logout", "new password elsewhere", "password set by the host", "expiry"])
def test_push_ends_with_its_login_even_for_a_notice_that_waits(phone, asha, ben, ending):
    new_match(asha, ben)
    match ending:
        case "logout":
            phone.browser.post("/accounts/logout/")
        case "new password elsewhere":
            client_for(asha).post("/accounts/password/change/", NEW_PASSWORD)
        case "password set by the host":
            asha.set_password("a new secret")
            asha.save()
        case "expiry":
            cleanup.delete_old_rows(timezone.now() + timedelta(days=366))
    new_match(asha, ben)
    deliver()
    assert phone.received == []


def test_push_goes_on_where_the_password_was_changed_and_after_a_logout_elsewhere(phone, asha, ben):
    client_for(asha).post("/accounts/logout/")
    phone.browser.post("/accounts/password/change/", NEW_PASSWORD)
    new_match(asha, ben)
    deliver()
    assert (len(phone.received), renewal_asked_of(phone.browser)) == (1, None)


def test_a_subscription_with_no_known_login_rests_after_any_logout_until_its_browser_claims_it(phone, asha, ben):
    Subscription.objects.update(session_key="")
    new_match(asha, ben)
    deliver()
    client_for(asha).post("/accounts/logout/")
    renew(client_for(ben), phone)
    new_match(asha, ben)
    deliver()
    assert (len(phone.received), renewal_asked_of(phone.browser)) == (1, "claim")
    renew(phone.browser, phone)
    new_match(asha, ben)
    deliver()
    assert (len(phone.received), ben.subscriptions.count()) == (2, 0)


def test_email_takes_the_place_of_a_dropped_subscription_until_the_next_visit(mailbox, phone, asha, ben):
    only_push(asha)
    phone.status = 410
    for _ in range(2):
        new_match(asha, ben)
        deliver(), deliver()
    assert (len(phone.received), mailbox.subjects()) == (1, ["Your turn in Goose with ben"] * 2)
    assert (renewal_asked_of(phone.browser), renewal_asked_of(client_for(asha))) == ("subscribe", None)
    phone.status = 201
    renew(phone.browser, phone, endpoint=f"{phone.origin}/new")
    new_match(asha, ben)
    deliver()
    assert (phone.received[-1]["to"], len(mailbox), Subscription.objects.count()) == ("/new", 2, 1)


def test_a_nudge_and_a_turn_each_make_one_email(mailbox, phone, asha, ben):
    phone.status = 410
    places = room_of(asha, ben)
    nudges.nudge(places[1], room_matches.create_match(places, game="goose", start={"squares": [0, 0], "turn": 0}))
    new_match(asha, ben)
    deliver(), deliver()
    assert sorted(mailbox.subjects()) == ["Your turn in Goose with ben", "ben reminds you: it is your turn in Goose"]


def test_someone_who_turned_email_off_gets_none(mailbox, phone, asha, ben):
    press(phone.browser, phone.browser.get("/settings/notifications/"), "main form button")
    phone.status = 410
    new_match(asha, ben)
    deliver(), deliver()
    assert (len(phone.received), mailbox) == (1, [])


def test_a_turn_is_urgent_and_a_challenge_is_not(phone, asha, ben):
    challenges.create(ben, [asha], 2, game="goose")
    new_match(asha, ben)
    deliver()
    assert [note["urgency"] for note in phone.received] == ["normal", "high"]

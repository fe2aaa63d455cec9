"""Against a real SMTP server and a real push endpoint, both on loopback."""

import base64
import json
import re
from datetime import timedelta
from urllib.parse import urlsplit

import pytest
from allauth.account.models import EmailAddress
from django.test import Client
from django.utils import timezone

from games.models import Clock
from games.services import Entrant, clocks
from live import presence
from lobby.challenges import services as challenges
from lobby.models import Notification, Subscription
from lobby.notifications import push, sending
from tests.support.matches import append, barakatta, new_match
from tests.support.pages import text
from tests.support.server import Server
from tests.support.services import wait_until
from tests.support.sockets import client_for, open_socket

pytestmark = pytest.mark.both_databases


def deliver(**later):
    now = timezone.now() + timedelta(seconds=10, **later)
    sending.send_emails(now)
    sending.send_pushes(now)


def test_a_challenge_a_turn_and_a_reminder_each_come_once(mailbox, phone, asha, ben):
    challenges.create(ben, [asha], 2, game="goose")
    match = barakatta(asha, ben, near=[0, 0], far=[0, 0], clock=Clock.DAY)
    deliver()
    append(match, "throw 5", "throw 1")
    deliver(hours=1)
    clocks.remind(match.pk, match.deadline)
    deliver(hours=2)
    expected = [
        "ben challenges you to Goose",
        "Your turn in Barakatta with ben",
        "Your time is running out in Barakatta with ben",
    ]
    assert mailbox.subjects() == [note["text"] for note in phone.received] == expected
    assert f"http://testserver{match.get_absolute_url()}" in mailbox[1].get_content()
    assert phone.received[1]["path"] == match.get_absolute_url()
    assert push.keys().public in phone.received[0]["signed"]


def test_nothing_goes_to_those_who_did_not_ask_or_to_an_unconfirmed_address(mailbox, asha, ben):
    EmailAddress.objects.create(user=ben, email="ben@example.org", verified=True)
    EmailAddress.objects.filter(user=asha).update(verified=False)
    new_match(asha, ben)
    new_match(ben, asha)
    deliver()
    assert mailbox == []


def test_nothing_goes_out_for_a_turn_that_is_over(mailbox, asha, ben):
    append(new_match(asha, ben), "roll 1 1")
    deliver()
    assert (mailbox, Notification.objects.count()) == ([], 0)


def test_someone_who_is_looking_is_told_only_if_they_leave(mailbox, asha, ben):
    match = new_match(asha, ben)
    presence.mark([(asha.pk, match.pk)])
    deliver()
    assert mailbox == []
    presence.mark([(asha.pk, match.pk)], seconds=0)
    deliver(minutes=1)
    assert len(mailbox) == 1


def test_a_failed_delivery_is_tried_again_later(mailbox, phone, asha, ben):
    mailbox.answer, phone.status = "451 Later", 503
    new_match(asha, ben)
    deliver()
    mailbox.answer, phone.status = "250 OK", 201
    deliver()
    assert (len(mailbox), len(phone.received)) == (0, 1)
    deliver(minutes=2)
    deliver(days=1)
    assert (len(mailbox), len(phone.received)) == (1, 2)


def test_one_click_unsubscribes_but_opening_the_link_does_not(mailbox, settings, asha, ben):
    settings.SITE_URL = "https://testserver"
    new_match(asha, ben)
    deliver()
    assert mailbox[0]["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    path, program = (
        urlsplit(mailbox[0]["List-Unsubscribe"].strip("<> ")).path,
        Client(enforce_csrf_checks=True),
    )
    program.get(path)
    assert program.post(path.replace(f"/{asha.pk}", f"/{ben.pk}")).status_code == 404
    new_match(asha, ben)
    deliver()
    assert "no more emails" in text(program.post(path, {"List-Unsubscribe": "One-Click"}))
    new_match(asha, ben)
    deliver()
    assert len(mailbox) == 2


def test_a_name_stays_text_in_an_email(mailbox, asha, ben):
    new_match(asha, Entrant("<b>&\r\nBcc: x@example.org", ben.pk))
    deliver()
    assert mailbox.subjects() == ["Your turn in Goose with <b>& Bcc: x@example.org"]
    assert (mailbox[0]["Bcc"], mailbox[0].get_content_type()) == (None, "text/plain")


def test_a_push_follows_no_redirect(phone, asha, ben):
    phone.status = 307
    new_match(asha, ben)
    deliver()
    assert [note["to"] for note in phone.received] == ["/box"]


@pytest.mark.parametrize(
    ("endpoint", "is_known"),
    [
        ("https://push.example/a/b:c?d", True),
        ("https://eu.relay.example/a", True),
        ("http://push.example/a", False),
        ("https://push.example:8443/a", False),
        ("https://push.example.other.example/a", False),
        ("https://push.example@other.example/a", False),
        ("https://other.example\\@push.example/a", False),
        ("https://xrelay.example/a", False),
        ("https://push.example/a\n", False),
    ],
)
def test_only_listed_push_services_are_known(settings, endpoint, is_known):
    settings.PUSH_SERVICES = ["push.example", ".relay.example"]
    assert push.is_known_service(endpoint) == is_known


@pytest.mark.parametrize(
    ("change", "cause"),
    [({"endpoint": "https://other.example/a"}, "does not send to"), ({"p256dh": "AAAA"}, "keys")],
)
def test_a_bad_subscription_is_refused(phone, ben, change, cause):
    page = client_for(ben).post("/settings/notifications/push/", phone.subscription() | change, follow=True)
    assert cause in text(page, ".messages")
    assert not ben.subscriptions.exists()


@pytest.mark.slow
def test_a_running_site_writes_only_about_the_match_that_is_not_on_screen(
    transactional_db, mailbox, settings, asha, ben
):
    with Server(THINNAI_WORKER="yes", THINNAI_EMAIL_URL=f"smtp://127.0.0.1:{settings.EMAIL_PORT}") as server:
        watched, other = new_match(asha, ben), new_match(asha, ben, game="barakatta")
        with open_socket(server, f"{watched.get_absolute_url()}socket/", asha):
            wait_until(lambda: mailbox and Notification.objects.count() == 1)
    assert [f"{server.url}{other.get_absolute_url()}" in message.get_content() for message in mailbox] == [True]


@pytest.mark.parametrize(("status", "tries"), [(400, 1), (403, 1), (413, 1), (429, 2), (503, 2)])
def test_a_push_is_tried_again_only_if_that_can_help(phone, asha, ben, status, tries):
    phone.status = status
    challenges.create(ben, [asha], 2, game="goose")
    deliver()
    deliver(minutes=2)
    assert (len(phone.received), Subscription.objects.count()) == (tries, 1)


def test_a_push_names_the_public_address_and_replaces_its_own_matchs_notice(phone, settings, asha, ben):
    settings.PUBLIC_URL = "https://games.example.org:8443"
    one, other = (barakatta(asha, ben, near=[0, 0], far=[0, 0]) for _ in range(2))
    deliver()
    append(one, "throw 2", "move 2 from 0", "throw 2", "move 2 from 0")
    deliver()
    first, second, third = (each["topic"] for each in phone.received)
    assert first == third != second
    assert re.fullmatch(r"[\w-]{32}", first)
    assert other.pk not in second
    claims = phone.received[0]["signed"].split(".")[1]
    assert json.loads(base64.urlsafe_b64decode(claims + "=="))["sub"] == "https://games.example.org"


@pytest.mark.parametrize(("scheme", "is_offered"), [("http", False), ("https", True)])
def test_one_click_unsubscribe_is_offered_only_over_https(mailbox, settings, asha, ben, scheme, is_offered):
    settings.SITE_URL = f"{scheme}://testserver"
    challenges.create(ben, [asha], 2, game="goose")
    deliver()
    assert ("List-Unsubscribe" in mailbox[0], "List-Unsubscribe-Post" in mailbox[0]) == (True, is_offered)

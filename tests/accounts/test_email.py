"""One address for a family, an address that is mistyped, and a mail server that is down or missing."""

import re

import pytest
from allauth.account.models import EmailAddress
from django.core import mail

from accounts.models import User
from tests.conftest import PASSWORD
from tests.support.pages import press, text
from tests.support.sockets import client_for

ADDRESS = "amma@example.org"


def sign_up(name):
    client = client_for(None)
    client.page = client.post(
        "/accounts/signup/", {"username": name, "password1": PASSWORD, "email": ADDRESS}, follow=True
    )
    return client


@pytest.fixture
def dead_mail_server(db, settings, free_port):
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", free_port


def test_each_account_gets_its_confirmation_and_only_a_confirmed_one_a_reset(client, db):
    sign_up("kavi"), sign_up("mani")
    assert [re.search(r"user (\w+)", each.body)[1] for each in mail.outbox] == ["kavi", "mani"]
    EmailAddress.objects.filter(user__username="kavi").update(verified=True)
    mail.outbox.clear()
    client.post("/accounts/password/reset/", {"email": ADDRESS.upper()})
    assert sorted(re.search(r"username is (\w+)", each.body)[1] for each in mail.outbox) == ["kavi"]


def test_a_confirmation_that_is_held_back_says_so(db):
    client = sign_up("kavi")
    pages = [press(client, client.get("/accounts/email/"), "[name=action_send]") for _ in range(5)]
    assert len(mail.outbox) == 5
    assert text(pages[-1], ".messages").startswith("No email was sent")


def test_no_page_says_that_mail_was_sent_when_it_was_not(client, dead_mail_server):
    member = sign_up("kavi")
    sign_up("mani")
    EmailAddress.objects.filter(user__username="mani").update(verified=True)
    pages = [
        member.page,
        press(member, member.get("/accounts/email/"), "[name=action_send]"),
        member.post("/accounts/email/", {"email": "b@example.org", "action_add": ""}, follow=True),
        client.post("/accounts/password/reset/", {"email": ADDRESS}, follow=True),
    ]
    assert [re.findall(r"\w+ \w+ sent", text(page)) for page in pages] == [["not be sent"]] * 4


@pytest.mark.parametrize("is_confirmed", [True, False])
def test_an_address_can_be_removed(db, is_confirmed):
    client = sign_up("kavi")
    EmailAddress.objects.update(verified=is_confirmed)
    press(client, client.get("/accounts/email/"), "[name=action_remove]")
    assert (EmailAddress.objects.count(), User.objects.get().email) == (0, "")


def test_a_reset_page_moved_to_another_browser_says_what_to_do(client, db):
    sign_up("kavi")
    EmailAddress.objects.update(verified=True)
    client.post("/accounts/password/reset/", {"email": ADDRESS})
    link = re.search(r"http\S+/reset/key/\S+", mail.outbox[-1].body)[0]
    other = client_for(None)
    assert "copy the link from the email itself" in text(other.get(client.get(link).url))
    assert text(other.get(link, follow=True), "h1") == "Choose a new password"


def confirmation_link():
    return re.search(r"/accounts/confirm-email/\S+", mail.outbox[-1].body)[0]


def test_a_stranger_at_a_mistyped_address_can_neither_confirm_it_nor_reset_the_password(client, asha):
    EmailAddress.objects.create(user=asha, email="asha@example.org", verified=True, primary=True)
    client_for(asha).post("/accounts/email/", {"email": "stranger@example.org", "action_add": ""})
    assert "required" in text(client.post(confirmation_link()), ".errorlist")
    assert "not your password" in text(client.post(confirmation_link(), {"password": "a guess"}), ".errorlist")
    client.post("/accounts/password/reset/", {"email": "stranger@example.org"})
    assert (len(mail.outbox), EmailAddress.objects.get(verified=True).email) == (1, "asha@example.org")


def test_an_address_that_an_admin_typed_gets_no_reset_either(client, db):
    user = User.objects.create_user("kavi", ADDRESS, PASSWORD)
    client.post("/accounts/password/reset/", {"email": ADDRESS})
    assert mail.outbox == []
    assert ADDRESS in text(client_for(user).get("/"), "#unconfirmed")


def test_the_owner_is_told_until_they_confirm_which_takes_one_tap(db):
    client = sign_up("kavi")
    assert all(f"{ADDRESS} is not confirmed" in text(client.get(path), "#unconfirmed") for path in ("/", "/settings/"))
    press(client, client.get(confirmation_link()), "#confirm")
    assert (text(client.get("/"), "#unconfirmed"), EmailAddress.objects.get().verified) == ("", True)


def test_a_parent_confirms_with_the_childs_password_and_stays_logged_in(asha):
    sign_up("kavi")
    parent = client_for(asha)
    press(parent, parent.get(confirmation_link()), "#confirm", password=PASSWORD)
    assert (EmailAddress.objects.get().verified, text(parent.get("/"), "h1")) == (True, "Hello, asha")


def test_with_no_mail_server_every_page_says_so(client, db, settings):
    settings.EMAIL_BACKEND = "django.core.mail.backends.console.EmailBackend"
    member = sign_up("kavi")
    pages = [
        member.page,
        press(member, member.get("/accounts/email/"), "[name=action_send]"),
        member.get("/settings/notifications/"),
        client.get("/accounts/password/reset/"),
        client.post("/accounts/password/reset/", {"email": ADDRESS}, follow=True),
    ]
    assert [("cannot send email" in text(page), "sent" in text(page)) for page in pages] == [(True, False)] * 5
    assert "The person who runs this site can make you a link" in text(pages[-1])

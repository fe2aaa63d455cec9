"""The links that an admin makes for someone who is locked out."""

from datetime import timedelta

import pytest
import time_machine
from django.contrib.admin.models import LogEntry
from django.contrib.auth import get_user
from django.utils import timezone

from accounts.models import User
from tests.support.pages import press, soup, text
from tests.support.rooms import room_of
from tests.support.sockets import client_for

pytestmark = pytest.mark.both_databases


@pytest.fixture
def admin(db):
    return client_for(User.objects.create_superuser("host"))


def link_for(admin, name):
    page = press(admin, admin.get("/host/links/", {"q": name}), "[name=person]")
    return soup(page).select_one("#link")["value"]


def test_a_guest_gets_back_in_once(client, admin, asha):
    _, paati = room_of(asha, "Paati")
    assert "Paati in The Iyers" in text(admin.get("/host/links/", {"q": " PAATI "}), "#people")
    link = link_for(admin, "paati")
    assert text(press(client, client.get(link), "#continue"), "#rooms").startswith("The Iyers")
    assert (get_user(client), client_for(None).post(link).status_code) == (paati.user, 410)
    assert LogEntry.objects.get().change_message == "Made a login link."


def test_a_member_chooses_a_new_password_which_ends_other_logins(client, admin, asha):
    lost_phone, link = client_for(asha), link_for(admin, "ASHA")
    assert "too short" in text(press(client, client.get(link), "#continue", password="short"), ".errorlist")
    assert text(press(client, client.get(link), "#continue", password="a new secret"), "h1") == "Hello, asha"
    assert User.objects.get(pk=asha.pk).check_password("a new secret")
    assert (get_user(lost_phone).is_authenticated, client_for(None).get(link).status_code) == (False, 410)


def test_only_the_newest_link_works_and_for_three_days(client, admin, asha):
    older, newer = link_for(admin, "asha"), link_for(admin, "asha")
    with time_machine.travel(timezone.now() + timedelta(hours=71)):
        assert [client.get(link).status_code for link in (older, newer)] == [410, 200]
    with time_machine.travel(timezone.now() + timedelta(hours=73)):
        assert client.get(newer).status_code == 410


def test_staff_who_may_not_change_users_get_no_link(asha, ben):
    User.objects.filter(pk=ben.pk).update(is_staff=True)
    assert client_for(ben).post("/host/links/", {"person": asha.pk}).status_code == 403

from datetime import timedelta

import pytest
import time_machine
from aiosmtpd.controller import Controller
from django.utils import timezone

from config.ops.backups import daily_backups
from tests.support.notifications import Mailbox
from tests.support.pages import press, soup, text
from tests.support.sockets import client_for

PUBLIC = "https://games.example.org"


@pytest.fixture
def admin(asha, settings, tmp_path):
    settings.DATA_DIR, settings.BACKUP_DIR = tmp_path, tmp_path / "backups"
    settings.ALLOWED_HOSTS = ["testserver", "localhost", "games.example.org"]
    asha.is_staff = True
    asha.save()
    return client_for(asha)


def remedies(client, part, **headers):
    return text(client.get("/host/", headers=headers), f"#{part} .remedy")


@pytest.mark.parametrize(
    ("public", "headers", "remedy"),
    [
        (PUBLIC, {"Host": "games.example.org", "X-Forwarded-Proto": "https"}, ""),
        (PUBLIC, {"Host": "localhost", "Page-Origin": PUBLIC}, ""),
        (PUBLIC, {"Host": "localhost"}, f"Open {PUBLIC}/host/"),
        ("", {"Host": "games.example.org", "X-Forwarded-Proto": "https"}, f"Set THINNAI_URL={PUBLIC} if"),
        ("", {"Host": "localhost:8000"}, "For relatives elsewhere"),
    ],
)
def test_the_address_in_use_is_held_against_the_one_in_links(admin, settings, public, headers, remedy):
    settings.PUBLIC_URL, settings.SITE_URL = public, public or "http://localhost:8000"
    found = remedies(admin, "address", **headers)
    assert found.startswith(remedy)
    assert bool(found) == bool(remedy)


@pytest.mark.parametrize(
    ("proxies", "chain", "remedy"),
    [
        (0, "192.0.2.1", "Set THINNAI_PROXIES=1"),
        (1, "192.0.2.1, 127.0.0.1", "Set THINNAI_PROXIES=2"),
        (0, "", "Have the proxy send"),
        (1, "", "If you came by"),
        (1, "192.0.2.1", ""),
        (None, "192.0.2.1", ""),
        (None, "", "Have the proxy send"),
        (None, "192.0.2.1, 127.0.0.1", "Set THINNAI_PROXIES=2"),
    ],
)
def test_it_says_whether_visitors_are_told_apart(admin, settings, proxies, chain, remedy):
    settings.PUBLIC_URL, settings.PROXIES = PUBLIC, proxies
    found = remedies(admin, "visitors", **{"X-Forwarded-For": chain})
    assert found.startswith(remedy)
    assert bool(found) == bool(remedy)


def test_the_mail_test_says_what_happened_and_a_failure_is_remembered(admin, settings, free_port):
    def send():
        return text(press(admin, admin.get("/host/"), "#mail button", email=" asha@example.org "), ".messages")

    settings.EMAIL_BACKEND = "django.core.mail.backends.console.EmailBackend"
    assert "only printed" in send()
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT, settings.DEFAULT_FROM_EMAIL = "127.0.0.1", free_port, "a@example.org"
    assert "Connection refused" in send()
    assert "THINNAI_EMAIL_URL" in remedies(admin, "mail")
    controller = Controller(box := Mailbox(), hostname="127.0.0.1", port=free_port, server_hostname="localhost")
    controller.start()
    try:
        assert "took the test" in send()
    finally:
        controller.stop()
    assert (box.subjects(), remedies(admin, "mail")) == (["Thinnai: a test"], "")


@pytest.mark.django_db(transaction=True)
def test_it_says_how_old_the_last_backup_is(admin):
    assert "no backup yet" in text(admin.get("/host/"), "#backups")
    daily_backups.make_if_due()
    assert "0 minutes old" in text(admin.get("/host/"), "#backups")
    assert remedies(admin, "backups") == "Set THINNAI_BACKUP_DIR to a folder on another disk."
    with time_machine.travel(timezone.now() + timedelta(days=2)):
        assert "2 days old" in text(admin.get("/host/"), "#backups .warns")


def test_a_drive_that_is_not_plugged_in_is_reported(admin, settings, tmp_path, caplog):
    settings.BACKUP_DIR = tmp_path / "drive" / "thinnai"
    for _ in range(2):
        daily_backups.make_if_due()
    assert "is plugged in" in remedies(admin, "backups")
    assert caplog.text.count("THINNAI_BACKUP_DIR") == 1
    assert "is free on the disk" in soup(admin.get("/host/")).select_one("#disk").text

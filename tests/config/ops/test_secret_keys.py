"""A change of the secret key strands nobody, until the host retires the old one."""

import gzip
import runpy

import pytest
from django.core import signing
from django.core.management import CommandError, call_command

from config.ops import secret_keys
from config.ops.backups import backup_file
from live.visitors import user_of_session
from tests.support.rooms import guest
from tests.support.server import ROOT, Server, migrated_site
from tests.support.sockets import client_for, open_socket
from tests.support.visitors import Visitor

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def start(settings, monkeypatch, tmp_path):
    """Takes the keys that the site's settings give, with this data folder and this THINNAI_SECRET_KEY."""

    def start(folder, key=""):
        monkeypatch.setenv("THINNAI_DATA_DIR", str(tmp_path / folder))
        monkeypatch.setenv("THINNAI_SECRET_KEY", key)
        read = runpy.run_path(str(ROOT / "config/settings.py"), run_name="config.read_again")
        for name in ("DATA_DIR", "SECRET_KEY", "SECRET_KEY_FALLBACKS"):
            setattr(settings, name, read[name])

    return start


def is_logged_in(browser):
    """On a socket, and on a page that leaves the cookie as it is."""
    cookie = browser.cookies["sessionid"].value
    is_known = user_of_session(cookie).pk is not None
    return is_known and "Hello, Paati" in browser.get("/").text and browser.cookies["sessionid"].value == cookie


def is_accepted(link):
    try:
        return signing.loads(link)
    except signing.BadSignature:
        return False


@pytest.mark.slow
def test_a_guests_socket_and_pages_outlast_a_key_that_is_changed_and_then_removed(tmp_path):
    with Server(THINNAI_SECRET_KEY="the first key", **migrated_site(tmp_path)) as server:
        (paati := Visitor(server)).post("/play/computer/", game="goose")
        cookie = paati.http.cookies["sessionid"]
        server.variables["THINNAI_SECRET_KEY"] = ""
        server.restart()
        with open_socket(server, "/socket/", session=cookie) as socket:
            assert socket.next("hello")["user"]
        assert paati.get("/settings/").path == "/settings/"
        assert paati.http.cookies["sessionid"] == cookie


@pytest.mark.slow
@pytest.mark.parametrize("given", ["", "the new machine's key"])
def test_a_restore_on_a_new_machine_brings_every_key(start, tmp_path, given):
    start("old")
    first = client_for(guest("Paati"))
    start("old", "the second key")
    second = client_for(guest("Paati"))
    assert is_logged_in(first)
    backup_file.write(tmp_path / "file")
    start("new", given)
    own_link = signing.dumps(True)
    call_command("restore", tmp_path / "file", overwrite=True)
    start("new", given)
    assert [is_logged_in(first), is_logged_in(second), is_accepted(own_link)] == [True] * 3


@pytest.mark.slow
def test_a_retired_key_is_refused_even_after_a_restore_and_logins_go_on(start, settings, tmp_path):
    start("site")
    paati, leaked, link = client_for(guest("Paati")), settings.SECRET_KEY, signing.dumps(True)
    backup_file.write(tmp_path / "file")
    call_command("retire_keys")
    start("site")
    assert (is_logged_in(paati), is_accepted(link), settings.SECRET_KEY_FALLBACKS) == (True, False, [])
    assert not any(leaked in file.read_text() for file in settings.DATA_DIR.iterdir())
    call_command("restore", tmp_path / "file", overwrite=True)
    start("site")
    assert not is_accepted(link)


def test_with_a_key_in_the_environment_the_others_are_retired_and_all_can_be_logged_out(start, settings):
    start("site")
    paati, link = client_for(guest("Paati")), signing.dumps(True)
    start("site", "a new key")
    call_command("retire_keys", log_out=True)
    for key in ("a new key", ""):
        start("site", key)
        assert (is_logged_in(paati), is_accepted(link)) == (False, False)


@pytest.mark.slow
def test_a_restore_that_is_refused_leaves_no_key_behind(start, settings, tmp_path):
    start("other")
    guest("Paati")
    backup_file.write(file := tmp_path / "file")
    file.write_bytes(gzip.compress(gzip.decompress(file.read_bytes()).replace(b'"games.seat"', b'"games.chair"')))
    start("site")
    with pytest.raises(CommandError, match="nothing was changed"):
        call_command("restore", file, overwrite=True)
    assert secret_keys.fallbacks(settings.DATA_DIR, settings.SECRET_KEY) == []

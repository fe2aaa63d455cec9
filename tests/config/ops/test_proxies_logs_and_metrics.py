import logging
import re

import pytest
from allauth.account.models import EmailAddress
from django.test import Client

from config.ops.logs import RedactingFormatter
from live.visitors import address_of
from tests.support.server import ROOT, Server, migrated_site, thinnai
from tests.support.services import unused_port
from tests.support.visitors import Visitor, seated

pytestmark = pytest.mark.slow


def test_with_a_public_address_the_deployment_check_is_clean():
    assert (
        thinnai("check", "--deploy", "--fail-level", "WARNING", THINNAI_URL="https://games.example.org/").returncode
        == 0
    )
    assert thinnai("check", "--deploy", "--fail-level", "WARNING").returncode == 1


def test_links_in_emails_use_the_public_address(client, db, settings, mailoutbox):
    settings.PUBLIC_URL = "https://games.example.org"
    client.post("/accounts/signup/", {"username": "meena", "password1": "six cowrie shells", "email": "m@example.org"})
    EmailAddress.objects.update(verified=True)
    client.post("/accounts/password/reset/", {"email": "m@example.org"})
    assert ["https://games.example.org/accounts/" in message.body for message in mailoutbox] == [True, True]


@pytest.mark.parametrize(
    ("proxies", "address"), [(0, "127.0.0.1"), (1, "192.0.2.2"), (2, "192.0.2.1"), (3, "127.0.0.1")]
)
def test_a_proxys_header_counts_only_as_far_as_configured(settings, proxies, address):
    settings.PROXIES = proxies
    assert address_of({"x-forwarded-for": "made up, 192.0.2.1, 192.0.2.2"}, "127.0.0.1") == address


@pytest.mark.parametrize(
    ("public", "proxies", "peer", "address"),
    [
        ("https://games.example.org", None, "127.0.0.1", "192.0.2.2"),
        ("https://games.example.org", None, "::1", "192.0.2.2"),
        ("https://games.example.org", None, "::ffff:127.0.0.1", "192.0.2.2"),
        ("https://games.example.org", None, "192.168.1.9", "192.168.1.9"),
        ("https://games.example.org", 0, "127.0.0.1", "127.0.0.1"),
        ("https://games.example.org", 1, "192.168.1.9", "192.0.2.2"),
        ("http://games.example.org", None, "127.0.0.1", "127.0.0.1"),
        ("", None, "127.0.0.1", "127.0.0.1"),
    ],
)
def test_with_an_https_address_a_peer_on_this_machine_is_one_proxy(settings, public, proxies, peer, address):
    settings.PUBLIC_URL, settings.PROXIES = public, proxies
    assert address_of({"x-forwarded-for": "192.0.2.1, 192.0.2.2"}, peer) == address


def test_behind_a_tunnel_one_visitors_wrong_passwords_lock_nobody_else_out(asha, settings):
    def log_in(address, name, password):
        form = {"login": name, "password": password}
        return Client(headers={"X-Forwarded-For": address}).post("/accounts/login/", form).status_code

    settings.PUBLIC_URL = "https://games.example.org"
    for number in range(31):
        log_in("192.0.2.1", f"name{number}", "wrong")
    assert [log_in(each, "asha", "six cowrie shells") == 302 for each in ("192.0.2.1", "192.0.2.2")] == [False, True]


def test_logs_hide_seeds_and_emailed_keys():
    line = f"Failing row ({'5e' * 32}) at /accounts/password/reset/key/1-abc/ in /matches/abcd/"
    shown = RedactingFormatter().format(logging.makeLogRecord({"msg": line}))
    assert shown == "Failing row ([hidden]) at /accounts/password/reset/key/[hidden]/ in /matches/abcd/"


def test_metrics_are_served_when_asked_for_and_logs_name_the_match(tmp_path):
    metrics = Visitor(Server(port=unused_port()))
    with Server(THINNAI_METRICS_PORT=str(metrics.server.port), THINNAI_LOG="info", **migrated_site(tmp_path)) as server:
        path, (first, _) = seated(server, server)
        with first.watch(path) as socket:
            socket.play(socket.next("match")["seat"], 0, "resign")
            socket.next("match", version=1)
            page = metrics.get("/metrics").text
        assert f"Match {path.split('/')[2]} ended: resign" in server.log()
    for line in ("sockets 1.0", "moves_total 1.0", "move_seconds_count 1.0", "worker_lag_seconds 0.0"):
        assert f"thinnai_{line}\n" in page


def test_compose_passes_on_every_setting_and_the_manual_has_it():
    names = set(re.findall(r'"(THINNAI_\w+)"', (ROOT / "config/settings.py").read_text()))
    compose, manual = ((ROOT / file).read_text() for file in ("deploy/compose.yaml", "docs/settings.md"))
    assert {name for name in names if f"{name}: ${{{name}" not in compose} == {
        "THINNAI_DATA_DIR",
        "THINNAI_WORKER",
    }
    assert [name for name in names if f"`{name}`" not in manual] == []

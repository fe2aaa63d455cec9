"""The recipes in docs/hosting.md, through a real Caddy with certificates of its own making."""

import os
import sqlite3
import ssl
from contextlib import closing, suppress

import pytest
from playwright.sync_api import expect

from accounts.models import User
from games.models import Match
from tests.support.browser import expect_version, follow, wait_for_match
from tests.support.server import ROOT, Server, migrated_site
from tests.support.services import Service, program, unused_port

from .actions import sign_up

AS_DEPLOYED = ""
# The least that a tunnel does: it gives the server's own address as the host, and says nothing of the visitor.
BARE_TUNNEL = """{
    header_up Host {upstream_hostport}
    header_up -X-Forwarded-Proto
    header_up -X-Forwarded-Host
    header_up -X-Forwarded-For
}"""
# What tunnels answer by themselves while the laptop sleeps.
ASLEEP = "\nrespond /cloudflare 530\nrespond /ngrok 404"
OFFLINE = "Thinnai cannot be reached"
NO_SOCKETS = "{\n header_up -Upgrade\n}"


class Caddy(Service):
    needs = "caddy"

    def __init__(self, options, scheme="https"):
        if not self.is_installed():
            pytest.skip("Needs Caddy: `apt install caddy`.")
        super().__init__()
        self.url, self.upstream = f"{scheme}://localhost:{self.port}", unused_port()
        self.variables = {**os.environ, **dict.fromkeys(["HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"], str(self.folder))}
        site = (
            (ROOT / "deploy/Caddyfile").read_text().replace("\ngames.example.org {", f"\n{self.url} {{\nbind 127.0.0.1")
        )
        alone = "admin off\nlocal_certs\nskip_install_trust\nauto_https disable_redirects"
        site = site.replace(":8000", f":{self.upstream} {options}")
        (self.folder / "Caddyfile").write_text(f"{{\n{alone}\n}}\n{site}")

    def command(self):
        return [program(self.needs), "run"]

    def is_ready(self):
        """It listens before it has a certificate."""
        with suppress(OSError):
            return super().is_ready() and (
                self.url.startswith("http:") or ssl.get_server_certificate(("localhost", self.port))
            )


def as_admin(page):
    User.objects.filter(username="asha").update(is_staff=True)
    page.goto("/host/")


@pytest.mark.parametrize(("options", "proxies"), [(AS_DEPLOYED, ""), (BARE_TUNNEL, "0")], ids=["server", "tunnel"])
def test_a_relative_joins_by_a_link_and_plays(visit, options, proxies):
    with Caddy(options) as caddy, Server("--url", caddy.url, port=caddy.upstream, THINNAI_PROXIES=proxies):
        asha, paati = pages = [visit(server=caddy, ignore_https_errors=True) for _ in range(2)]
        sign_up(asha, "asha")
        asha.goto("/challenges/new/?game=goose")
        follow(asha.get_by_role("button", name="Make the challenge"))
        assert asha.input_value("#link") == asha.url
        paati.goto(asha.url)
        paati.fill("[name=nickname]", "Paati")
        paati.get_by_role("button", name="Accept").click()
        for page in pages:
            wait_for_match(page)
        pages[Match.objects.get().turn].click("#throw")
        for page in pages:
            expect_version(page, 1)

        as_admin(asha)
        expect(asha.locator("#sockets")).to_contain_text("Sockets get through", use_inner_text=True)
        expect(asha.locator("#address")).to_contain_text(f"You are at {caddy.url}, which is the address in links")
        expect(asha.locator("#visitors .remedy")).to_have_count(int(proxies == "0"))


@pytest.mark.parametrize("options", [AS_DEPLOYED, BARE_TUNNEL], ids=["server", "tunnel"])
def test_a_site_that_was_not_told_its_address_says_what_to_set(visit, options):
    with Caddy(options) as caddy, Server(port=caddy.upstream) as server:
        page = visit(server=caddy, ignore_https_errors=True)
        page.goto("/play/computer/")
        follow(page.locator("main button.primary"))
        advice = f"THINNAI_URL={caddy.url} if this is your address"
        expect(page.locator("main")).to_contain_text(advice)
        assert advice in server.log()


def test_the_hosts_page_sees_that_sockets_do_not_get_through(visit):
    with Caddy(NO_SOCKETS) as caddy, Server("--url", caddy.url, port=caddy.upstream):
        page = visit(server=caddy, ignore_https_errors=True)
        page.goto("/accounts/signup/")
        page.fill("[name=username]", "asha")
        page.fill("[name=password1]", "six cowrie shells")
        follow(page.locator("main button.primary"))
        as_admin(page)
        expect(page.locator("#sockets")).to_contain_text("Sockets do not get through", use_inner_text=True)


def test_a_tunnels_error_shows_the_offline_page_and_the_sites_own_errors_do_not(visit, tmp_path):
    def heading_at(path):
        page.goto(path)
        return page.inner_text("h1")

    # A browser takes a service worker from localhost, but not with a certificate that it does not trust.
    with Caddy(ASLEEP, "http") as caddy, Server(port=caddy.upstream, **migrated_site(tmp_path)) as server:
        page = visit(server=caddy, service_workers="allow")
        page.goto("/")
        page.wait_for_function("() => navigator.serviceWorker.controller")
        assert [heading_at(path) for path in ("/cloudflare", "/ngrok")] == [OFFLINE, OFFLINE]
        with closing(sqlite3.connect(tmp_path / "thinnai.sqlite3")) as database:
            database.execute("DROP TABLE games_upload")
        for path, status in [("/nowhere/", 404), ("/records/abcd/", 503)]:
            assert page.goto(path).status == status
            assert page.inner_text("h1") != OFFLINE
        server.kill()
        assert page.request.get("/").status == 502
        assert heading_at("/") == OFFLINE

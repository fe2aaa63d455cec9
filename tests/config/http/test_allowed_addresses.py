"""A site behind a proxy or a tunnel, told its address or not."""

import pytest
from django.test import Client

from tests.support.pages import text
from tests.support.server import Server, fails, migrated_site, own_site
from tests.support.visitors import Visitor

PUBLIC = "https://games.example.org"


def log_in_through(host, origin, **headers):
    client = Client(enforce_csrf_checks=True, headers={"Host": host, **headers})
    page = client.get("/accounts/login/")
    if page.status_code != 200:
        return page
    form = {"login": "asha", "password": "six cowrie shells", "csrfmiddlewaretoken": client.cookies["csrftoken"].value}
    return client.post("/accounts/login/", form, headers={"Origin": origin})


@pytest.mark.parametrize(
    ("host", "allowed", "status"),
    [("games.example.org", [], 400), ("games.example.org", ["games.example.org"], 403), ("127.0.0.1:8000", [], 403)],
)
def test_a_site_that_was_not_told_names_the_setting_and_its_value(asha, settings, caplog, host, allowed, status):
    settings.ALLOWED_HOSTS = ["127.0.0.1", *allowed]
    for _ in range(2):
        answer = log_in_through(host, PUBLIC, **{"X-Forwarded-Proto": "https", "X-Forwarded-Host": "other.example"})
        assert answer.status_code == status
    advice = f"THINNAI_URL={PUBLIC} if this is your address"
    assert advice in text(answer)
    assert caplog.text.count(advice) == 1
    assert (settings.PUBLIC_URL, "sessionid" in answer.cookies) == ("", False)


@pytest.mark.parametrize("origin", ["null", "https://a.example/$(reboot)", "https://a.example\x1b[2J", "javascript:1"])
def test_only_a_plain_address_is_ever_suggested(asha, caplog, origin):
    answer = log_in_through("testserver", origin)
    assert answer.status_code == 403
    assert "THINNAI_URL" not in text(answer) + caplog.text


def test_another_sites_form_is_not_taken_for_the_hosts_own_address(asha):
    answer = log_in_through("testserver", "https://other.example", **{"Sec-Fetch-Site": "cross-site"})
    assert (answer.status_code, "THINNAI_URL" in text(answer)) == (403, False)


@pytest.mark.slow
def test_the_address_can_be_given_to_serve_and_the_first_start_says_how_to_make_an_admin(tmp_path):
    (tmp_path / "last-address").write_text("192.168.1.5")
    with Server("--url", " HTTPS://Games.Example.org/ ", **migrated_site(tmp_path)) as server:

        def get(path, **headers):
            return Visitor(server).http.get(server.url + path, headers=headers, allow_redirects=False)

        assert all(said in server.greeting for said in (f"is {PUBLIC}/", "createsuperuser", "/host/"))
        assert "changed from 192.168.1.5 to games.example.org" in server.greeting
        assert (tmp_path / "last-address").read_text() == "games.example.org"
        assert "Strict-Transport-Security" in get("/", Host="games.example.org").headers
        assert get("/").status_code == 200
        assert get("/tables/?a=b", **{"X-Forwarded-Proto": "http"}).headers["Location"] == f"{PUBLIC}/tables/?a=b"
    assert "THINNAI_URL must be" in fails("serve", "--url", "games.example.org", **own_site(tmp_path))

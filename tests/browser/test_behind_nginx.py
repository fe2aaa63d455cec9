"""deploy/nginx.conf itself, with only its name, ports and certificate changed."""

import re
import subprocess

import pytest
from playwright.sync_api import expect

from games.models import Match
from tests.support.browser import follow, wait_for_match
from tests.support.matches import near_the_end
from tests.support.server import ROOT, Server
from tests.support.services import Service, program, unused_port

from .actions import play, reopen, sign_up, tap


class Nginx(Service):
    needs = "nginx"

    @property
    def url(self):
        return f"https://127.0.0.1:{self.port}"

    def configure(self, ports):
        key = [
            "-newkey",
            "rsa:2048",
            "-nodes",
            "-keyout",
            "privkey.pem",
            "-out",
            "fullchain.pem",
            "-subj",
            "/CN=localhost",
        ]
        subprocess.run(["openssl", "req", "-x509", *key], cwd=self.folder, check=True, capture_output=True)
        site = (
            (ROOT / "deploy/nginx.conf")
            .read_text()
            .replace("/etc/letsencrypt/live/games.example.org", str(self.folder))
        )
        changes = {
            ":8001": f":{ports[0]}",
            ":8002": f":{ports[1]}",
            " 80;": f" 127.0.0.1:{unused_port()};",
            " 443 ": f" 127.0.0.1:{self.port} ",
        }
        site = re.sub("|".join(changes), lambda found: changes[found[0]], site)
        scratch = "".join(f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
        whole = f"daemon off; master_process off; pid pid; events {{}} http {{ access_log off; {scratch}\n{site} }}"
        (self.folder / "nginx.conf").write_text(whole)

    def command(self):
        return [program(self.needs), "-p", self.folder, "-c", "nginx.conf", "-e", "stderr"]


def test_a_match_through_nginx_with_tls_on_two_servers(visit, redis):
    if not (Nginx.is_installed() and program("openssl")):
        pytest.skip("Needs nginx and openssl: `apt install nginx-light openssl`.")
    nginx = Nginx()
    variables = {"THINNAI_URL": nginx.url, "THINNAI_PROXIES": "1", "REDIS_URL": redis.url}
    with Server(**variables) as one, Server(**variables) as other:
        nginx.configure([one.port, other.port])
        with nginx:
            asha, ben = pages = [visit(server=nginx, ignore_https_errors=True) for _ in range(2)]
            sign_up(asha, "asha")
            sign_up(ben, "ben")
            response = asha.goto("/challenges/new/?opponents=ben")
            follow(asha.get_by_role("button", name="Make the challenge"))
            expect(asha.locator("[property='og:url']")).to_have_attribute(
                "content", re.compile(f"^{nginx.url}/challenges/")
            )
            ben.get_by_role("button", name="Accept").click()
            for page in pages:
                wait_for_match(page)
            play(reopen(near_the_end(Match.objects.get()), pages), pages, tap)
    assert Match.objects.get().finished
    assert "max-age" in response.headers["strict-transport-security"]
    assert {cookie["name"] for cookie in asha.context.cookies() if cookie["secure"]} >= {
        "sessionid",
        "csrftoken",
    }

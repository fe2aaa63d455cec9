"""The whole site under the servers that a Django developer would reach for."""

import re
import socket
import sys
from datetime import timedelta
from urllib.parse import urlencode

import psutil
import pytest
from django.utils import timezone

from accounts.models import Receipt, User
from games.models import Match
from lobby.challenges import services as challenges
from tests.support.matches import log, new_match
from tests.support.server import ROOT, THINNAI, Worker, environment
from tests.support.services import Service, wait_until
from tests.support.sockets import open_socket
from tests.support.visitors import Visitor

pytestmark = [pytest.mark.slow, pytest.mark.django_db(transaction=True)]


class Runserver(Service):
    needs = "runserver"

    def __init__(self, **variables):
        super().__init__()
        self.variables, self.url = environment(PYTHONPATH=str(ROOT), **variables), f"http://127.0.0.1:{self.port}"

    def command(self):
        return [*THINNAI, "runserver", str(self.port)]

    def stop(self):
        """Its reloader serves from a child."""
        for child in psutil.Process(self.process.pid).children(recursive=True):
            child.kill()
        super().stop()


class Daphne(Runserver):
    def command(self):
        return [sys.executable, "-m", "daphne", "--port", str(self.port), "config.asgi:application"]


def check_the_whole_site(server, asha, ben):
    visitor = Visitor(server)
    assert visitor.get(re.search(r'href="(/static/\S+base.css)"', visitor.get("/").text)[1]).ok
    with visitor.watch(visitor.post("/play/computer/", game="goose").path) as page:
        if 'value="roll"' in (first := page.next("match"))["parts"]["controls"]:
            page.play(0, first["version"])
        wait_until(lambda: "Myna rolled" in first["log"] or "Myna rolled" in page.next("match")["log"])
    match = new_match(asha, ben, clock=30)
    with open_socket(server, f"{match.get_absolute_url()}socket/", ben) as page:
        page.next("match")
        Match.objects.filter(pk=match.pk).update(deadline=timezone.now() + timedelta(seconds=1))
        assert "Time ran out, so the site played this." in page.next("match", version=1)["log"]
    assert len(log(match)) == 1


def test_runserver_has_sockets_bots_and_clocks(asha, ben):
    with Runserver(THINNAI_WORKER="yes") as server:
        check_the_whole_site(server, asha, ben)


@pytest.mark.both_databases
def test_plain_daphne_has_them_beside_a_worker(asha, ben, redis):
    with Daphne(REDIS_URL=redis.url) as server, Worker(REDIS_URL=redis.url):
        check_the_whole_site(server, asha, ben)


def test_a_request_whose_browser_hangs_up_is_carried_through(server, asha):
    challenge, visitor = challenges.create(asha, [], 3, game="goose"), Visitor(server)
    page = visitor.get(path := challenge.get_absolute_url())
    fields = dict(re.findall(r'name="(once|csrfmiddlewaretoken)" value="(.*?)"', page.text))
    body = urlencode(fields := {**fields, "answer": "accept", "nickname": "Paati"})
    cookies = "; ".join(f"{name}={value}" for name, value in visitor.http.cookies.items())
    head = f"POST {path} HTTP/1.1\r\nHost: localhost\r\nCookie: {cookies}\r\nContent-Length: {len(body)}\r\n"
    with socket.create_connection(("127.0.0.1", server.port)) as line:
        line.sendall(f"{head}Content-Type: application/x-www-form-urlencoded\r\n\r\n{body}".encode())
    wait_until(Receipt.objects.exclude(answer="").exists, patience=15)
    assert "Leave this challenge" in visitor.http.post(server.url + path, fields).text
    assert User.objects.count() == 2

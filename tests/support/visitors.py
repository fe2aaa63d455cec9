"""People who meet a running server only over HTTP."""

import socket
from contextlib import contextmanager
from urllib.parse import urlsplit

import requests

from .sockets import open_socket


class Visitor:
    def __init__(self, server):
        self.server, self.http = server, requests.Session()
        self.http.trust_env = False

    def _send(self, method, path, json, **options):
        headers = {"Accept": "application/json"} if json else {}
        response = self.http.request(method, self.server.url + path, headers=headers, timeout=60, **options)
        response.path = urlsplit(response.url).path
        return response

    def get(self, path, json=False):
        return self._send("GET", path, json)

    def post(self, path, json=False, **data):
        if "csrftoken" not in self.http.cookies:
            self.get("/accounts/login/")
        return self._send("POST", path, json, data={**data, "csrfmiddlewaretoken": self.http.cookies["csrftoken"]})

    @contextmanager
    def begin_get(self, path):
        with socket.create_connection(("127.0.0.1", self.server.port), 60) as line:
            line.sendall(f"GET {path} HTTP/1.0\r\nHost: localhost\r\n\r\n".encode())
            with line.makefile("rb") as answer:
                yield answer

    def sign_up(self, name):
        self.name = name
        self.post("/accounts/signup/", username=name, password1="six cowrie shells")
        return self

    def watch(self, path, since=0):
        return open_socket(self.server, f"{path}socket/?since={since}", session=self.http.cookies["sessionid"])

    def roll(self, path):
        frame = self.get(f"{path}?since=0", json=True).json()
        return self.post(path, json=True, seat=frame["seat"], version=frame["version"], action="roll")


def seated(one, other, **terms):
    """A new Goose match between someone on each server. Gives its path, and its players in turn order."""
    players = [Visitor(one).sign_up("asha"), Visitor(other).sign_up("ben")]
    path = (
        players[1]
        .post(players[0].post("/challenges/new/", game="goose", opponents="ben", **terms).path, answer="accept")
        .path
    )
    return path, players[:: -1 if players[0].get(f"{path}record.json").json()["first"] else 1]

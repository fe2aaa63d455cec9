"""Talking to a server as a page does."""

import json
import time

from django.conf import settings
from django.test import Client
from websockets.sync.client import ClientConnection, connect

from .services import PATIENCE


def client_for(user):
    client = Client()
    if user:
        client.force_login(user)
    return client


def session_of(user):
    return client_for(user).cookies[settings.SESSION_COOKIE_NAME].value


class Connection(ClientConnection):
    received = b""
    """The bytes on the wire."""

    def __init__(self, socket, protocol, **options):
        receive = protocol.receive_data

        def counting(data):
            self.received += data
            receive(data)

        protocol.receive_data = counting
        super().__init__(socket, protocol, **options)

    def say(self, **message):
        self.send(json.dumps(message))

    def play(self, seat, version, action="roll", **extra):
        self.say(type="play", seat=seat, version=version, action=action, **extra)

    def next(self, *types, **having):
        """The next message of one of these types that has these values."""
        deadline = time.monotonic() + PATIENCE
        while True:
            message = json.loads(self.recv(timeout=max(deadline - time.monotonic(), 0)))
            if message["type"] in types and having.items() <= message.items():
                return message


def open_socket(server, path, user=None, session=None, origin=None, **options):
    session = session or (user and session_of(user))
    return connect(
        f"ws://127.0.0.1:{server.port}{path}",
        origin=server.url if origin is None else origin or None,
        additional_headers={"Cookie": f"{settings.SESSION_COOKIE_NAME}={session}"} if session else {},
        create_connection=Connection,
        proxy=None,
        close_timeout=0.1,
        **options,
    )

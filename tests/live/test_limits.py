import http.client
import socket as tcp
from contextlib import ExitStack, suppress

import pytest
from django.conf import settings
from websockets.exceptions import ConnectionClosed
from websockets.frames import Frame, Opcode

from tests.support.matches import new_match
from tests.support.pages import text
from tests.support.sockets import client_for, open_socket


def test_a_flood_closes_its_own_socket_and_no_other(server, asha, ben):
    path = f"{new_match(asha, ben).get_absolute_url()}socket/"
    with open_socket(server, path, ben) as flooder, open_socket(server, path, asha) as player:
        flooder.next("match")
        # The server may hang up before the last is sent.
        with suppress(ConnectionClosed):
            for _ in range(90):
                flooder.say(type="looking")
        assert "too fast" in flooder.next("refused")["reason"]
        with pytest.raises(ConnectionClosed, match="4029"):
            flooder.next("never")
        player.play(0, 0)
        assert player.next("match", version=1)


def test_a_users_sockets_are_limited_and_freed(server, chitra):
    with ExitStack() as stack:
        sockets = [
            stack.enter_context(open_socket(server, "/socket/", chitra)) for _ in range(settings.MOST_SOCKETS + 1)
        ]
        assert "too many pages" in sockets[-1].next("refused", "hello")["reason"]
        assert sockets[-2].next("refused", "hello")["type"] == "hello"
    with open_socket(server, "/socket/", chitra) as socket:
        assert socket.next("refused", "hello")["type"] == "hello"


def test_a_client_that_never_reads_is_dropped_though_it_keeps_talking(server, asha):
    path = f"{new_match(asha, asha).get_absolute_url()}socket/"
    with tcp.create_connection(("127.0.0.1", server.port)) as deaf, open_socket(server, path, asha) as player:
        headers = f"Host: 127.0.0.1:{server.port}\r\nOrigin: {server.url}\r\nUpgrade: websocket\r\nConnection: Upgrade"
        key = f"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: {'A' * 22}=="
        deaf.sendall(f"GET {path} HTTP/1.1\r\n{headers}\r\n{key}\r\n\r\n".encode())
        assert b" 101 " in deaf.recv(20)

        def talk_at_each_beat():
            for _ in range(14):
                deaf.sendall(Frame(Opcode.TEXT, b'{"type":"looking"}').serialize(mask=True))
                player.next("beat")

        with pytest.raises(ConnectionError):
            talk_at_each_beat()
        player.play(0, 0)
        assert player.next("match", version=1)


@pytest.mark.parametrize("compression", [None, "deflate"])
def test_a_message_may_have_4_kb_and_no_more(server, asha, compression):
    with open_socket(server, "/socket/", asha, compression=compression) as socket:
        socket.send("é" * 2048)
        assert "not understood" in socket.next("refused")["reason"]
        socket.send("é" * 2048 + "x")
        with pytest.raises(ConnectionClosed):
            socket.next("never")


def test_a_small_message_is_not_compressed(server, asha):
    """zlib would take 24 kB for each idle socket. tests/games/services/test_move_cost.py shows that a frame is."""
    with open_socket(server, "/socket/", asha) as socket:
        socket.next("hello")
        assert socket.response.headers["Sec-WebSocket-Extensions"].startswith("permessage-deflate")
        assert b'{"type":"hello",' in socket.received


def test_a_huge_request_is_refused_before_it_is_sent(server):
    connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=20)
    with suppress(BrokenPipeError):
        connection.request("POST", "/records/new/", headers={"Content-Length": "3000000000"})
    assert connection.getresponse().status == 413
    connection.close()


@pytest.mark.parametrize(
    ("limit", "path", "form", "as_visitors"),
    [
        ("guests", "/play/computer/", {"game": "goose"}, True),
        ("matches", "/play/computer/", {"game": "goose"}, False),
        ("challenges", "/challenges/new/", {"game": "goose"}, False),
        ("uploads", "/records/new/", {"text": "{}"}, True),
    ],
)
@pytest.mark.both_databases
def test_past_a_rate_the_refusal_is_clear_and_others_go_on(settings, asha, ben, limit, path, form, as_visitors):
    settings.RATES = {**settings.RATES, limit: (2, 10**9)}
    answers = [client_for(None if as_visitors else asha).post(path, form) for _ in range(3)]
    assert [answer.status_code == 429 for answer in answers] == [False, False, True]
    assert "try again in an hour" in text(answers[-1])
    assert client_for(ben).post(path, form).status_code != 429


@pytest.mark.slow
def test_a_large_family_behind_one_address_trips_nothing(db):
    for number in range(20):
        client = client_for(None)
        assert client.post("/play/computer/", {"game": "goose"}).status_code == 302
        assert (
            client.post(
                "/accounts/signup/", {"username": f"cousin{number}", "password1": "six cowrie shells"}
            ).status_code
            == 302
        )

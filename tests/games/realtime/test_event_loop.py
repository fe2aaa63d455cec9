"""The site as Channels' own test client meets it, where the threads can be seen."""

import asyncio
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from channels.testing import WebsocketCommunicator

from config.asgi import application
from tests.support.matches import barakatta, load_dice
from tests.support.sockets import session_of


@pytest.mark.django_db(transaction=True)
def test_a_long_search_for_a_lost_turn_never_runs_on_the_event_loop(asha, ben):
    """tests/analysis/test_reversals.py checks that the other searches are short."""
    match = load_dice(barakatta(asha, ben, near=[4, 18], far=[0, 0], thrown=[6, 12]), "throw 3")
    headers = [
        (b"host", b"localhost"),
        (b"origin", b"http://localhost"),
        (b"cookie", f"sessionid={session_of(asha)}".encode()),
    ]
    on_the_loop = set()

    def note(frame, event, argument):
        on_the_loop.add(frame.f_globals.get("__name__"))

    async def next_frame(socket):
        while (message := await socket.receive_json_from(20))["type"] != "match":
            pass
        return message

    async def throw():
        sys.setprofile(note)
        socket = WebsocketCommunicator(application, f"{match.get_absolute_url()}socket/?since=2", headers)
        await socket.connect(20)
        await next_frame(socket)
        await socket.send_json_to({"type": "play", "seat": 0, "version": 2, "action": "throw"})
        frame = await next_frame(socket)
        await socket.disconnect()
        return frame

    with ThreadPoolExecutor(1) as thread:
        assert "would then go back to where" in thread.submit(asyncio.run, throw()).result()["parts"]["controls"]
    assert on_the_loop & {"games.realtime.consumers", "games.analysis.cowrie.bank"} == {"games.realtime.consumers"}

"""The queue of sockets that are connecting, and the clocks while it is long."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

from django.utils import timezone

from games.models import Match
from games.services import clocks
from live import handshakes
from tests.support.matches import fresh, log, new_match


def test_a_server_is_behind_only_when_sockets_wait_for_a_slot(monkeypatch):
    monkeypatch.setattr(handshakes, "LONG_WAIT", 0.05)
    monkeypatch.setattr(handshakes, "LONGEST_WAIT", 0.1)
    monkeypatch.setattr(handshakes, "_waited_long_at", float("-inf"))

    async def scene():
        application, sent = handshakes.queued(lambda *_: asyncio.Future()), asyncio.Queue()
        stuck = [asyncio.create_task(application({}, None, sent.put)) for _ in range(handshakes.MOST_AT_ONCE)]
        before = handshakes.is_behind()
        await asyncio.create_task(application({}, None, sent.put))
        return before, handshakes.is_behind(), await sent.get(), any(task.done() for task in stuck)

    with ThreadPoolExecutor(1) as thread:
        assert thread.submit(asyncio.run, scene()).result() == (False, True, {"type": "websocket.close"}, False)


def test_no_turn_runs_out_while_players_are_waited_for(asha, ben):
    near, far = (new_match(asha, ben, clock=120) for _ in range(2))
    Match.objects.filter(pk=near.pk).update(deadline=timezone.now() + timedelta(seconds=1))
    clocks.wait_for_players()
    clocks.enforce_deadlines(timezone.now() + timedelta(seconds=10))
    assert (log(near), fresh(far).deadline) == ([], far.deadline)

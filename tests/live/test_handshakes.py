"""The queue of sockets that are connecting, and the clocks while it is long."""

import asyncio
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.utils import timezone
from websockets.exceptions import InvalidStatus

from games.models import Match
from games.services import clocks
from live import handshakes
from tests.support.matches import fresh, log, new_match
from tests.support.server import Server
from tests.support.services import wait_until
from tests.support.sockets import open_socket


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


class FullServer(Server):
    """Every socket waits in its queue, and is then turned away."""

    program = (
        sys.executable,
        "-c",
        "from live import handshakes; from config.ops.cli import main\n"
        "handshakes.MOST_AT_ONCE, handshakes.LONGEST_WAIT = 0, 1.1; main()",
    )


@pytest.mark.slow
def test_a_running_server_takes_no_turn_from_a_player_who_waits_to_connect(transactional_db, asha, ben):
    def is_turned_away_until(moment):
        with pytest.raises(InvalidStatus):
            open_socket(server, f"{match.get_absolute_url()}socket/", asha)
        return clocks.site_time() > moment

    match = new_match(asha, ben, clock=30)
    with FullServer(THINNAI_WORKER="yes") as server:
        is_turned_away_until(timezone.now())
        Match.objects.update(deadline=(deadline := timezone.now() + timedelta(seconds=3)))
        wait_until(lambda: is_turned_away_until(deadline + timedelta(seconds=2)))
        assert (log(match), fresh(match).deadline > deadline + timedelta(seconds=10)) == ([], True)

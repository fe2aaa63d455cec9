"""Moves that share a transaction fare as each would alone."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from games.models import Action
from games.services.playing import Move, play_each
from games.services.table import table_of
from live.batches import LARGEST, WORTH_WAITING_FOR, Batches
from live.database import in_database
from tests.support.matches import fresh, load_dice, log, new_match, play_together
from tests.support.services import PATIENCE
from tests.support.sockets import open_socket

pytestmark = pytest.mark.both_databases

HOUR = 3600


def roll(match, user, **changes):
    return Move(match.pk, user.pk, 0, ["roll"], 0, "5a17")._replace(**changes)


def test_only_the_good_moves_are_stored_and_each_in_its_own_match(asha, ben):
    throws = ["roll 1 1", "roll 1 2", "roll 2 2"]
    good = [load_dice(new_match(asha, ben), throw) for throw in throws]
    stale, foreign, half_legal = (new_match(asha, ben) for _ in range(3))
    moves = [
        roll(good[0], asha),
        roll(stale, asha, stamp=1),
        roll(good[1], asha),
        roll(good[0], asha),
        roll(foreign, ben),
        roll(half_legal, asha, actions=["roll", "roll"]),
        roll(good[2], asha, match_id="nosuchmatch"),
        roll(good[2], asha),
    ]
    assert play_together(moves) == [True, False, True, False, False, False, False, True]
    assert [log(match) for match in good] == [[throw] for throw in throws]
    assert [fresh(match).version for match in good] == [1, 1, 1]
    for match in (stale, foreign, half_legal):
        assert (log(match), fresh(match).throws) == ([], 0)
        assert [seat.salt for seat in match.seats.all()] == [None, None]


def test_a_first_throw_stores_its_salt(asha, ben):
    matches = [new_match(asha, ben) for _ in range(3)]
    play_together([roll(match, asha, salt=f"{number}a") for number, match in enumerate(matches)])
    assert [match.seats.get(number=0).salt for match in matches] == ["0a", "1a", "2a"]


@pytest.mark.django_db(transaction=True)
def test_a_locked_match_holds_up_no_other(asha, ben):
    busy, free = new_match(asha, ben), new_match(asha, ben)

    def play_both():
        try:
            return play_together([roll(busy, asha), roll(free, asha)])
        finally:
            connection.close()

    # SQLite locks the whole database, so there the two can only take turns.
    locks_rows = connection.features.has_select_for_update_skip_locked
    with ThreadPoolExecutor(1) as other, table_of(busy.pk):
        stored = other.submit(play_both)
        if locks_rows:
            stored.result(10)
    assert stored.result() == [not locks_rows, True]


def test_a_broken_match_fails_alone(server, asha, ben):
    broken, *sound = matches = [new_match(asha, ben) for _ in range(8)]
    sockets = [open_socket(server, f"{match.get_absolute_url()}socket/", asha).__enter__() for match in matches]
    for socket in sockets:
        socket.next("match")
    Action.objects.create(match=broken, number=0, seat=0, text="roll 1 1")
    for socket in [*sockets[1:4], sockets[0], *sockets[4:]]:
        socket.play(0, 0)
    assert "try again" in sockets[0].next("refused")["reason"]
    assert [socket.next("match")["version"] for socket in sockets[1:]] == [1] * len(sound)
    assert fresh(broken).version == 0
    for socket in sockets:
        socket.close()


def test_jobs_that_come_during_a_batch_make_up_the_next():
    batches, began, may_end = [], threading.Event(), threading.Event()

    def double(jobs):
        batches.append(len(jobs))
        began.set()
        assert may_end.wait(10)
        return [2 * job for job in jobs]

    async def run():
        queue = Batches(double)
        first = asyncio.ensure_future(queue.submit(0))
        await asyncio.to_thread(began.wait, 10)
        rest = [asyncio.ensure_future(queue.submit(job)) for job in range(1, LARGEST + 3)]
        asyncio.get_running_loop().call_soon(may_end.set)
        return await asyncio.gather(first, *rest)

    with ThreadPoolExecutor(1) as thread:
        assert thread.submit(asyncio.run, run()).result() == [2 * job for job in range(LARGEST + 3)]
    assert batches == [1, LARGEST, 2]


def test_a_failed_batch_fails_its_jobs_and_no_later_one():
    def invert(jobs):
        return [1 / job for job in jobs]

    async def run():
        queue = Batches(invert)
        return await asyncio.gather(queue.submit(1), queue.submit(0), return_exceptions=True), await queue.submit(2)

    with ThreadPoolExecutor(1) as thread:
        failures, later = thread.submit(asyncio.run, run()).result()
    assert ([type(each) for each in failures], later) == ([ZeroDivisionError] * 2, 0.5)


def test_a_refused_move_gets_its_reason_from_the_shared_commit(asha, ben):
    good, stale = new_match(asha, ben), new_match(asha, ben)
    stored, refused, later = play_each([roll(good, asha), roll(stale, asha, stamp=1), roll(good, asha)])
    assert (stored.match.version, refused.code, later) == (1, "stale", None)


@pytest.mark.parametrize(
    ("behind", "busy_for", "interval", "waits"),
    [
        (1, HOUR, HOUR, False),
        (2, HOUR, HOUR, True),
        (2, HOUR, 0.05, False),
        (2, 0, HOUR, False),
        (WORTH_WAITING_FOR, HOUR, HOUR, False),
    ],
)
def test_jobs_wait_for_more_only_in_a_small_batch_on_a_busy_server(monkeypatch, behind, busy_for, interval, waits):
    monkeypatch.setattr("live.batches.BUSY_FOR", busy_for)
    batches, has_begun, may_end = [], threading.Event(), threading.Event()

    def work(jobs):
        batches.append(len(jobs))
        has_begun.set()
        may_end.wait()
        return jobs

    async def submit_one_and_then_some():
        queue = Batches(work, interval)
        first = asyncio.create_task(queue.submit("first"))
        await asyncio.to_thread(has_begun.wait)
        others = asyncio.gather(*map(queue.submit, range(behind)))
        await asyncio.sleep(0)
        may_end.set()
        await first
        # The database's thread works in order, so this comes after any batch that has begun.
        await (in_database(list) if waits else others)

    asyncio.run(asyncio.wait_for(submit_one_and_then_some(), PATIENCE))
    assert batches == ([1] if waits else [1, behind])

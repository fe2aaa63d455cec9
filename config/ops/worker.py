"""The schedule of background jobs, and what a server or a worker does as it starts and stops."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress

from django.conf import settings
from django.core.management import CommandError
from django.db import Error, connection
from django.db.models import Min
from django.utils import timezone

from accounts import idempotency, lifecycle
from games.engine import bots, processes, reviews
from games.history import throws
from games.models import Match
from games.services import clocks
from live import activity, handshakes, heartbeat, metrics
from live.database import in_database
from live.hub import hub
from live.scheduler import Job, Scheduler, run_safely
from lobby.models import Notification
from lobby.notifications import push, sending
from lobby.rooms import scoring
from lobby.rooms.championships import progress
from lobby.rooms.championships import services as championships
from lobby.rooms.evenings import services as evenings

from . import cleanup, database, secret_keys, trusted_time
from .backups import daily_backups, safety_copies


def _run_evenings() -> None:
    """In this order, so that a championship does not begin for an evening that passed while the site was down."""
    evenings.advance_due()
    championships.begin_due()


# Each group has its own thread. The numbers are the seconds between runs.
JOBS = {
    "clocks": [Job(clocks.run_clocks, 0.5), Job(clocks.send_reminders, 30)],
    "bots": [Job(bots.take_turns, 0.1)],
    "reviews": [Job(reviews.make_next, 0.5)],
    "long reviews": [Job(reviews.make_next_long, 2)],
    "rooms": [Job(scoring.score_finished_matches, 0.5), Job(progress.advance_due, 0.5), Job(_run_evenings, 5)],
    "email": [Job(sending.send_emails, 2)],
    "push": [Job(sending.send_pushes, 2)],
    "backups": [Job(daily_backups.make_if_due, 60), Job(safety_copies.prune, 3600)],
    "deletions": [Job(lifecycle.finish_deletions, 5)],
    "cleanup": [
        Job(cleanup.expire_challenges, 20),
        Job(throws.count_finished_matches, 5),
        Job(idempotency.delete_old_receipts, 60),
        Job(processes.stop_unused, 20),
        Job(cleanup.delete_old_rows, 3600),
    ],
}
SMALLEST_JUMP = 0.5
"""Seconds. The clock has jumped if it moves by more than this against the monotonic clock."""
_started: dict[asyncio.AbstractEventLoop, asyncio.Future[None]] = {}


def begin_serving() -> Awaitable[None]:
    """Starts the hub and the recording of uptime, once for each event loop, under any ASGI server.

    The result is ready when uptime has been recorded once. Await it before anyone can move, so that only turns that
    lost time get time back.
    """
    loop = asyncio.get_running_loop()
    if loop not in _started:
        hub.start()
        _started[loop] = loop.create_future()
        hub.spawn(_keep_recording_uptime(_started[loop]))
    return asyncio.shield(_started[loop])


async def _keep_recording_uptime(started: asyncio.Future[None]) -> None:
    """Records uptime every second.

    It runs on the event loop: while that is stalled, nobody can move, so clocks stop.
    """
    offset = time.time() - time.monotonic()
    while True:
        before, offset = offset, time.time() - time.monotonic()
        has_jumped = abs(offset - before) > SMALLEST_JUMP
        with suppress(Error):
            await in_database(run_safely, clocks.record_uptime, None, has_jumped)
            if has_jumped:
                await in_database(run_safely, trusted_time.advance)
            if handshakes.is_behind():
                await in_database(run_safely, clocks.wait_for_players)
        activity.check()
        if not started.done():
            started.set_result(None)
        await asyncio.sleep(1)


@contextmanager
def running_site(
    jobs: Mapping[str, Sequence[Job]], write: Callable[[str], object], serves: bool = False
) -> Iterator[Scheduler]:
    """Migrates the database and yields a Scheduler, which the caller starts. Stops it and the engines at the end."""
    with database.running():
        if copy := database.upgrade():
            write(f"The database was upgraded. It is kept as it was in {copy}, for {safety_copies.KEPT.days} days.")
        secret_keys.remember(settings.DATA_DIR, [settings.SECRET_KEY])
        push.keys()
        trusted_time.advance()
        if serves:
            clocks.record_uptime()
        connection.close()
        _serve_metrics()
        scheduler = Scheduler(jobs)
        try:
            yield scheduler
        finally:
            scheduler.stop()
            processes.stop_all()


def _serve_metrics() -> None:
    gauges = {
        ("sockets", "Sockets open on this server."): lambda: len(heartbeat.sockets),
        ("worker_lag_seconds", "How overdue the oldest clock, bot turn or notification is."): _lag,
    }
    try:
        if settings.METRICS_PORT:
            metrics.serve(settings.METRICS_HOST, settings.METRICS_PORT, gauges)
    except OSError as error:
        raise CommandError(
            f"Cannot listen on THINNAI_METRICS_PORT {settings.METRICS_PORT}: {error.strerror}."
        ) from None


def _lag() -> float:
    now = timezone.now()
    queues = {
        "deadline": clocks.running(),
        "bot_due": Match.objects.exclude(bot_due=None),
        "due": Notification.objects,
    }
    try:
        oldest = [rows.aggregate(at=Min(field))["at"] or now for field, rows in queues.items()]  # type: ignore[attr-defined]
    except Error:
        return float("nan")
    finally:
        connection.close()
    return float((now - min(now, *oldest)).total_seconds())

"""All timed work, by lane, with the seconds between runs."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager

from django.conf import settings
from django.core.management import CommandError
from django.db import Error, connection
from django.db.models import Min
from django.utils import timezone

from accounts import repeats
from games.history import throws
from games.models import Match
from games.services import clocks
from games.thinking import bots, reviews, thinkers
from live import cache, metrics, pulse
from live.chores import Chore, Crew
from lobby import tidying
from lobby.models import Notification
from lobby.notifications import push, sending

from . import database

SERVER = {"uptime": [Chore(clocks.note_uptime, 1), Chore(cache.drop_expired, 20)]}
"""Only where pages are served: while no server is up, nobody can move."""
WORKER = {
    "clocks": [Chore(clocks.enforce_deadlines, 0.5), Chore(clocks.send_reminders, 30)],
    "bots": [Chore(bots.take_turns, 0.1)],
    "reviews": [Chore(reviews.make_next, 0.5)],
    "email": [Chore(sending.send_emails, 2)],
    "push": [Chore(sending.send_pushes, 2)],
    "tidying": [
        Chore(tidying.expire_challenges, 20),
        Chore(throws.count_finished_matches, 5),
        Chore(repeats.forget_old, 60),
        Chore(tidying.clear_out, 3600),
    ],
}


@contextmanager
def at_work(lanes: Mapping[str, Sequence[Chore]], say: Callable[[str], object]) -> Iterator[Crew]:
    """What a server and a worker both do as they start and stop. The caller starts the crew."""
    with database.running():
        if copy := database.bring_up_to_date():
            say(f"The database was upgraded. It is kept as it was in {copy}.")
        push.keys()
        if "uptime" in lanes:
            # Before anyone can move, so that time is given back only to turns that lost it.
            clocks.note_uptime()
        connection.close()
        _serve_metrics()
        crew = Crew(lanes)
        try:
            yield crew
        finally:
            crew.stop()
            thinkers.stop_all()


def _serve_metrics() -> None:
    gauges = {
        ("sockets", "Sockets open on this server."): lambda: len(pulse.sockets),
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

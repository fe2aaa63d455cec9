"""Enforces the time for each turn. A deadline passes only once a server has been recorded as running after it."""

import logging
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from games.analysis import turns
from games.models import Clock, Match, Review, Source, Uptime
from games.models.matches import AWAY, MOST_MISSED
from games.signals import clock_went_back, time_given_back, time_is_short
from live.scheduler import run_safely

from . import pauses
from .playing import choose
from .table import table_of

logger = logging.getLogger(__name__)
BUSY, IDLE = timedelta(seconds=1), timedelta(seconds=15)
"""How often a server records its uptime, when a deadline is near and when none is."""
LATE = timedelta(seconds=3)
TO_RECONNECT = timedelta(seconds=15)
NOTICE = timedelta(hours=1)
"""The least time between a reminder and its timeout."""


def running() -> QuerySet[Match]:
    return Match.objects.filter(clock__gt=0, deadline__isnull=False)


def record_uptime(now: datetime | None = None, has_jumped: bool = False) -> None:
    """Records that a server is running, and extends the deadlines by any downtime.

    If the last record is overdue, then no server was running, or the machine slept, or its clock jumped. Pass
    `has_jumped` after seeing a jump, because a small one does not make the record overdue.
    """
    now = now or timezone.now()
    gap = BUSY if running().filter(deadline__lt=now + 10 * IDLE).exists() else IDLE
    if not has_jumped and Uptime.objects.filter(seen__range=(now - gap, now + LATE), due__gt=now).exists():
        return
    with transaction.atomic():
        uptime, _ = Uptime.objects.select_for_update().get_or_create(pk=1, defaults={"seen": now, "due": now})
        if now < uptime.seen - LATE:
            _handle_backward_jump(now, uptime.seen - now)
            uptime.seen = now
        elif has_jumped or now > uptime.due + LATE:
            _extend_deadlines(now - uptime.seen + TO_RECONNECT)
        uptime.seen = max(now, uptime.seen)
        uptime.due = uptime.seen + gap
        uptime.save()


def _extend_deadlines(time: timedelta) -> None:
    """The revisions stay, so that nothing is rendered again. Pages get the deadline with each heartbeat or poll."""
    Match.objects.filter(deadline__isnull=False).update(deadline=F("deadline") + time)
    time_given_back.send(Uptime, by=time)


def wait_for_players() -> None:
    """Keeps every deadline some seconds away. A server calls it for as long as sockets must queue to connect."""
    soonest = timezone.now() + TO_RECONNECT
    running().filter(deadline__lt=soonest).update(deadline=soonest)


def _handle_backward_jump(now: datetime, by: timedelta) -> None:
    """Handles a clock that went back.

    A turn may have begun before or after the jump, so deadlines are not shifted. They are only capped at one whole turn
    from now.
    """
    logger.warning(
        "The clock went back by %s. If this repeats, the servers' clocks disagree, and nobody times out.", by
    )
    for clock in Clock.values:
        latest = now + (timedelta(seconds=clock) or AWAY) + TO_RECONNECT
        Match.objects.filter(clock=clock, deadline__gt=latest).update(deadline=latest, revision=F("revision") + 1)
        longest = now + pauses.longest(clock)
        Match.objects.filter(clock=clock, pause_ends__gt=longest).update(pause_ends=longest)
    Match.objects.filter(bot_due__gt=now).update(bot_due=now)
    Review.objects.filter(due__gt=now).update(due=F("due") - by)
    clock_went_back.send(Uptime, now=now, by=by)


def site_time() -> datetime | None:
    """Returns when a server was last recorded as running. No later deadline counts as passed."""
    return Uptime.objects.values_list("seen", flat=True).first()


def run_clocks() -> None:
    """The worker's job.

    It takes the earlier of two times, because uptime is in the future after the clock goes back.
    """
    pauses.end_those_due(timezone.now())
    if seen := site_time():
        enforce_deadlines(min(seen, timezone.now()))


def enforce_deadlines(now: datetime | None = None) -> None:
    if now := now or site_time():
        for match_id in running().filter(deadline__lte=now).values_list("pk", flat=True)[:200]:
            run_safely(expire, match_id, now)


def expire(match_id: str, now: datetime) -> None:
    """Handles a passed deadline: plays the turn for the player, or times them out."""
    with table_of(match_id) as table:
        match = table.match
        # A move or another worker may have got here first.
        if match.deadline is None or match.deadline > now or match.turn is None:
            return
        seat = table.seats[match.turn]
        if match.clock >= Clock.DAY and not match.is_reminded:
            return
        if match.clock >= Clock.DAY or seat.misses >= MOST_MISSED:
            table.time_out(seat.number, seat.number, Source.CLOCK)
            return
        table.count_misses(seat.number, seat.misses + 1)
        while not (table.turn_passed or table.position.outcome):
            choose(table, seat.number, turns.for_the_clock(table.rules, table.position), Source.CLOCK)


def send_reminders() -> None:
    """Reminds players on a clock of a day or more, when a quarter of their time is left."""
    if now := site_time():
        due = Q()
        for clock in Clock.values:
            due |= Q(clock=clock, deadline__lte=now + timedelta(seconds=clock / 4))
        for match_id in running().filter(due, clock__gte=Clock.DAY, is_reminded=False).values_list("pk", flat=True):
            run_safely(remind, match_id, now)


def remind(match_id: str, now: datetime) -> None:
    with table_of(match_id) as table:
        match = table.match
        if match.deadline and not match.is_reminded and match.deadline <= now + timedelta(seconds=match.clock / 4):
            table.change(is_reminded=True, deadline=max(match.deadline, now + NOTICE))
            time_is_short.send(Match, match=match, seats=table.seats)

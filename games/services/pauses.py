"""Pausing a match that has a clock. While it is paused it has no deadline, and the time left is kept in its Pause.

Each state of a pause ends at `Match.pause_ends`, and each seat has only a few pauses. So a match always goes on.
"""

from datetime import datetime, timedelta

from games.models import Clock, Match
from games.models.matches import MOST_PAUSES
from games.pause_state import ASKED, ENDING, PAUSED, Pause
from live.scheduler import run_safely

from .refusals import Refused
from .table import Table, table_of

LONGEST, LONGEST_OVER_DAYS = timedelta(hours=1), timedelta(days=3)
COUNTDOWN = timedelta(seconds=5)
TIME_TO_AGREE = timedelta(minutes=2)
"""With a longer clock, the others have one turn's time."""


def ask(table: Table, seat: int) -> None:
    """Pauses a friendly match. In any other, it asks for a pause or agrees to one. Raises Refused."""
    match, pause, asker = table.match, table.match.current_pause, table.seats[seat]
    if not match.clock:
        raise Refused("no clock")
    if pause and pause.stops_play:
        raise Refused("paused")
    if pause is None:
        if asker.pauses >= MOST_PAUSES:
            raise Refused("no more pauses")
        asker.pauses += 1
        table.changed_seats.add(asker)
        must_agree = tuple(range(len(table.seats))) if match.is_rated or match.bars_stand_ins else ()
        pause = Pause(ASKED, seat, awaited=must_agree)
        table.change(pause_ends=table.now + max(TIME_TO_AGREE, match.time_allowed))
    others = (each for each in pause.awaited if table.seats[each].phone_id not in (None, asker.phone_id))
    if awaited := tuple(each for each in others if not table.rules.has_left(table.position, each)):
        table.change(pause=pause._replace(awaited=awaited))
    else:
        _stop_the_clock(table, pause.seat)


def _stop_the_clock(table: Table, seat: int) -> None:
    match = table.match
    assert match.deadline
    table.change(
        pause=Pause(PAUSED, seat, max((match.deadline - table.now).total_seconds(), 0)),
        pause_ends=table.now + longest(match.clock),
        deadline=None,
        bot_due=None,
    )


def longest(clock: int) -> timedelta:
    return LONGEST if clock < Clock.DAY else LONGEST_OVER_DAYS


def resume(table: Table, seat: int) -> None:
    """Starts the countdown. If a pause has only been asked for, it says no."""
    pause = table.match.current_pause
    if pause and pause.state == PAUSED:
        table.change(pause=pause._replace(state=ENDING, seat=seat), pause_ends=table.now + COUNTDOWN)
    elif pause and pause.state == ASKED:
        table.change(pause=None, pause_ends=None)
    else:
        # So that a second tap gets an answer too.
        table.change()


def end_those_due(now: datetime) -> None:
    for match_id in Match.objects.filter(pause_ends__lte=now).values_list("pk", flat=True)[:200]:
        run_safely(_end, match_id, now)


def _end(match_id: str, now: datetime) -> None:
    with table_of(match_id) as table:
        match, pause = table.match, table.match.current_pause
        if not (pause and match.pause_ends and match.pause_ends <= now):
            return
        if pause.state == PAUSED:
            resume(table, pause.seat)
            return
        table.change(pause=None, pause_ends=None)
        if pause.state == ENDING:
            table.change(deadline=table.now + timedelta(seconds=pause.seconds_left))
            table.has_new_player = True

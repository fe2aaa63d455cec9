"""A time that does not follow a jump of the machine's clock, for all that is deleted by age.

It moves on while the site runs. A jump, a sleep and a stop look alike, and each is believed only when the clock has
kept to it for a whole trial: after 6 to 12 hours of running.
"""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import DateTimeField, Expression, Subquery, Value
from django.db.models.functions import Coalesce, Least
from django.utils import timezone

from config.models import TrustedTime
from games.services import clocks
from lobby import cleanup

TRIAL = timedelta(hours=6)
LONGEST_STEP = timedelta(minutes=2)
"""Between two readings. More than this is a jump."""
FAR_BEHIND = timedelta(days=1)


def _trusted(now: datetime) -> datetime:
    return TrustedTime.objects.values_list("trusted", flat=True).first() or now


def earliest() -> datetime:
    """The true time is not before this. Ages are measured to it."""
    return min(now := timezone.now(), _trusted(now))


def latest() -> datetime:
    """The true time is not after this. What must not seem old is dated with it."""
    return max(now := timezone.now(), _trusted(now))


def earliest_in_sql() -> Expression:
    """`earliest`, with no query of its own."""
    now = Value(timezone.now(), DateTimeField())
    return Least(now, Coalesce(Subquery(TrustedTime.objects.values("trusted")[:1]), now))


@transaction.atomic
def advance() -> TrustedTime:
    """Read the clock. Any number of processes may."""
    first = clocks.site_time() or timezone.now()
    row, _ = TrustedTime.objects.select_for_update().get_or_create(
        pk=1, defaults={"trusted": first, "seen": first, "on_trial": first, "trial_lasted": timedelta()}
    )
    if row.trusted - row.seen > FAR_BEHIND:
        cleanup.correct_dates((row.seen - LONGEST_STEP, row.seen + LONGEST_STEP), by=row.trusted - row.seen)
    now = timezone.now()
    if abs(step := now - row.seen) > LONGEST_STEP:
        step, row.jumped = timedelta(), now
    row.seen = now
    row.trusted += step
    row.trial_lasted += step
    # The middle one of the three is as much of the difference as has held all through this trial.
    row.on_trial = sorted([row.trusted, row.on_trial + step, now])[1]
    if row.trial_lasted >= TRIAL:
        row.trusted, row.on_trial, row.trial_lasted = row.on_trial, now, timedelta()
    row.save()
    return row

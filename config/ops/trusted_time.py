"""A clock that ignores jumps of the machine's clock. Everything that is deleted by age uses it.

It advances while the site runs. A jump, a sleep and a stop all look the same. The new time is accepted only after the
machine's clock has kept it for a whole trial period, which takes 6 to 12 hours of running.
"""

from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from config.models import TrustedTime
from games.services import clocks
from lobby import cleanup

TRIAL = timedelta(hours=6)
LONGEST_STEP = timedelta(minutes=2)
"""A longer gap between two readings counts as a jump."""
FAR_BEHIND = timedelta(days=1)


def _trusted(now: datetime) -> datetime:
    return TrustedTime.objects.values_list("trusted", flat=True).first() or now


def earliest() -> datetime:
    """Returns a lower bound of the true time. Use it to measure ages."""
    return min(now := timezone.now(), _trusted(now))


def latest() -> datetime:
    """Returns an upper bound of the true time. Use it to date things that must not expire early."""
    return max(now := timezone.now(), _trusted(now))


@transaction.atomic
def advance() -> TrustedTime:
    """Reads the machine's clock, and updates the trusted time. Several processes may call it at once."""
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
    # The median keeps only the part of the difference between the clocks that has lasted for the whole trial.
    row.on_trial = sorted([row.trusted, row.on_trial + step, now])[1]
    if row.trial_lasted >= TRIAL:
        row.trusted, row.on_trial, row.trial_lasted = row.on_trial, now, timedelta()
    row.save()
    return row

"""The machine's clock, and a site that runs by it."""

from datetime import timedelta

from django.db.models import F

from config.models import TrustedTime
from config.ops import trusted_time


def run_for(clock, time):
    """The site reads the clock all the while."""
    trusted_time.advance()
    for _ in range(time // (step := trusted_time.LONGEST_STEP - timedelta(seconds=1)) + 1):
        clock.shift(step)
        trusted_time.advance()


def skip(clock, time):
    """As `run_for` with a clock that is right, but at once."""
    trusted_time.advance()
    clock.shift(time)
    TrustedTime.objects.update(**{field: F(field) + time for field in ("trusted", "seen", "on_trial")})

"""Calls lobby.cleanup with the trusted time, so that a jump of the clock deletes nothing."""

from datetime import timedelta

from accounts.models import User
from lobby import cleanup

from . import trusted_time

WAIT_AFTER_JUMP = timedelta(seconds=15)
"""The wait after a jump of the clock. Everyone seems to be offline until their next heartbeat."""


def expire_challenges() -> None:
    clock = trusted_time.advance()
    if clock.jumped is None or abs(clock.seen - clock.jumped) > WAIT_AFTER_JUMP:
        cleanup.expire_challenges(clock.seen, trusted=min(clock.seen, clock.trusted))


def delete_old_rows() -> None:
    trusted_time.advance()
    cleanup.delete_old_rows(trusted_time.earliest())
    # A cookie is renewed a month after `last_login`. If a wrong clock put that in the future, the cookie would expire
    # first.
    now = trusted_time.latest()
    User.objects.filter(last_login__gt=now + timedelta(days=1)).update(last_login=now)

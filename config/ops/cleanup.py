"""Runs lobby.cleanup by the trusted time."""

from datetime import timedelta

from accounts.models import User
from lobby import cleanup

from . import trusted_time

TO_COME_BACK = timedelta(seconds=15)
"""After a jump everyone seems to be offline, until their next heartbeat."""


def expire_challenges() -> None:
    clock = trusted_time.advance()
    if clock.jumped is None or abs(clock.seen - clock.jumped) > TO_COME_BACK:
        cleanup.expire_challenges(clock.seen, trusted=min(clock.seen, clock.trusted))


def delete_old_rows() -> None:
    trusted_time.advance()
    cleanup.delete_old_rows(trusted_time.earliest())
    # A cookie is renewed a month after `last_login`, so one that a wrong clock dated ahead would run out.
    now = trusted_time.latest()
    User.objects.filter(last_login__gt=now + timedelta(days=1)).update(last_login=now)

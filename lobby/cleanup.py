"""Deletes old logins, uploads, challenges and guests. The worker passes a time that ignores jumps of the clock."""

from datetime import datetime, timedelta

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db.models import F

from accounts import lifecycle
from accounts.models import Kind, User
from games.models import Clock, Upload
from live import presence

from .challenges import services as challenges
from .models import Challenge, State

KEPT = timedelta(days=30)
UNANSWERED = timedelta(days=7)
DESERTED = timedelta(minutes=2)
"""An open table on a short clock goes after this long, once its host is offline."""


def expire_challenges(now: datetime, trusted: datetime | None = None) -> None:
    """Closes open tables whose host has gone, and challenges that nobody answered.

    The age of an unanswered challenge is measured to `trusted`, if that is given.
    """
    waiting = Challenge.objects.filter(state=State.OPEN)
    quick = waiting.filter(is_public=True, clock__gt=0, clock__lt=Clock.DAY, created__lt=now - DESERTED)
    hosts = dict(quick.values_list("pk", "host"))
    online = presence.online(hosts.values())
    stale = {*waiting.filter(created__lt=(trusted or now) - UNANSWERED).values_list("pk", flat=True)}
    for token in stale | {token for token, host in hosts.items() if host not in online}:
        with challenges.locked_challenge(token) as (challenge, _seats):
            if challenge.is_open:
                challenges.close(challenge, State.EXPIRED)


def correct_dates(between: tuple[datetime, datetime], by: timedelta) -> None:
    """Moves dates that were written while the clock was behind, so that those rows do not seem old."""
    for model in (Challenge, Upload):
        model.objects.filter(created__range=between).update(created=F("created") + by)
    for field in ("date_joined", "last_login"):
        User.objects.filter(kind=Kind.GUEST, **{f"{field}__range": between}).update(**{field: F(field) + by})


def delete_old_rows(now: datetime) -> None:
    Session.objects.filter(expire_date__lt=now).delete()
    Upload.objects.filter(created__lt=now - KEPT).delete()
    # A challenge that started stays, because its link leads to the match.
    Challenge.objects.filter(created__lt=now - KEPT).exclude(state__in=[State.OPEN, State.STARTED]).delete()
    guests = User.objects.filter(kind=Kind.GUEST).exclude(residences__is_in=True)
    guests = guests.filter(added_by=None).exclude(added_people__residences__is_in=True)
    has_nothing = dict.fromkeys(
        ["seats", "challenge_seats", "residences", "seats_given", "places_given", "added_people"]
    )
    guests.filter(date_joined__lt=now - KEPT, **has_nothing).delete()
    # By then no browser is logged in as them, and nothing else can be.
    for guest in guests.filter(last_login__lt=now - timedelta(seconds=settings.SESSION_COOKIE_AGE))[:500]:
        lifecycle.delete(guest)

"""Clearing away what nobody wants any more."""

from datetime import datetime, timedelta

from django.utils import timezone

from games.models import Clock
from live import presence

from . import challenges
from .models import Challenge, State

UNANSWERED = timedelta(days=7)
DESERTED = timedelta(minutes=2)
"""An open table on a short clock goes after this long, once its host is offline."""


def expire_challenges(now: datetime | None = None) -> None:
    now = now or timezone.now()
    waiting = Challenge.objects.filter(state=State.OPEN)
    quick = waiting.filter(is_public=True, clock__gt=0, clock__lt=Clock.DAY, created__lt=now - DESERTED)
    hosts = dict(quick.values_list("pk", "host"))
    online = presence.online(hosts.values())
    stale = {*waiting.filter(created__lt=now - UNANSWERED).values_list("pk", flat=True)}
    for token in stale | {token for token, host in hosts.items() if host not in online}:
        with challenges.changing(token) as (challenge, _places):
            if challenge.is_open:
                challenges.close(challenge, State.EXPIRED)

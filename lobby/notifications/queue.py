from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from django.utils import timezone

from accounts.models import User
from games.models import Match, Seat
from lobby.models import Challenge, Notification

DELAY = timedelta(seconds=5)
"""Someone who is there answers within this time, or is seen to be looking."""


def invitation(user: User, challenge: Challenge) -> None:
    _add(user, kind=Notification.Kind.CHALLENGE, challenge=challenge)


def decline(challenge: Challenge) -> None:
    _add(challenge.host, kind=Notification.Kind.DECLINE, challenge=challenge)


def lost_seat(user: User, match: Match) -> None:
    _add(user, kind=Notification.Kind.SEAT, match=match)


def turn(match: Match, seats: Sequence[Seat], kind: str) -> None:
    seat: Any = seats[match.turn or 0]
    is_wanted = (seat.by_email or seat.by_push) and not seat.has_stand_in
    if is_wanted and any(other.user_id not in (None, seat.user_id) for other in seats):
        _add(seat.user, kind=kind, match=match, turn=match.turn_began_at)


def _add(user: User, **about: Any) -> None:
    routes: list[int | None] = [None] if user.notify_by_email else []
    if user.notify_by_push:
        routes += user.subscriptions.values_list("pk", flat=True)
    for route in routes:
        Notification.objects.create(user=user, subscription_id=route, due=timezone.now() + DELAY, **about)

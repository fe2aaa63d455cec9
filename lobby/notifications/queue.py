"""Adds notifications to the queue: a row for email, and one for each browser that gets push.

A notification for someone who was added to a phone goes by the ways that the phone's account has chosen.
"""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from django.utils import timezone

from accounts import mail
from accounts.models import User
from games.models import Match, Seat
from lobby.models import Challenge, Evening, Notification, Pairing, Resident

from . import email, subscriptions

DELAY = timedelta(seconds=5)
"""Someone who is there answers within this time, or is seen to be looking."""


def invitation(user: User, challenge: Challenge) -> None:
    _add(user, kind=Notification.Kind.CHALLENGE, challenge=challenge)


def decline(challenge: Challenge) -> None:
    _add(challenge.host, kind=Notification.Kind.DECLINE, challenge=challenge)


def lost_seat(user: User, match: Match) -> None:
    _add(user, kind=Notification.Kind.SEAT, match=match)


def lost_place(user: User, place: Resident) -> None:
    _add(user, kind=Notification.Kind.PLACE, resident=place)


def call(user: User, pairing: Pairing) -> None:
    user.notifications.filter(pairing=pairing).delete()
    _add(user, kind=Notification.Kind.READY, pairing=pairing)


def evening(user: User, evening: Evening) -> None:
    user.notifications.filter(evening=evening).delete()
    _add(user, kind=Notification.Kind.EVENING, evening=evening)


def can_be_reached(user: User) -> bool:
    by_email = mail.has_mail_server() and email.is_wanted(user.account) and mail.confirmed_address(user.account)
    return bool(by_email or _devices(user))


def nudge(user: User, match: Match, by: Resident) -> None:
    """Queues a nudge by push, or else by email. It replaces a notice of the same turn that has not been sent yet."""
    about = {"user": user, "match": match, "turn": match.turn_began_at}
    Notification.objects.filter(kind=Notification.Kind.TURN, **about).delete()
    for route in _devices(user) or [None]:
        Notification.objects.create(
            kind=Notification.Kind.NUDGE, subscription_id=route, resident=by, due=timezone.now(), **about
        )


def turn(match: Match, seats: Sequence[Seat], kind: str) -> None:
    seat: Any = seats[match.turn or 0]
    is_wanted = (seat.by_email or seat.by_push) and not seat.has_stand_in
    if is_wanted and any(other.phone_id not in (None, seat.phone_id) for other in seats):
        _add(seat.user, kind=kind, match=match, turn=match.turn_began_at)


def _devices(user: User) -> list[int | None]:
    account = user.account
    return list(subscriptions.working(account).values_list("pk", flat=True)) if account.notify_by_push else []


def _add(user: User, **about: Any) -> None:
    devices = _devices(user)
    by_email = user.account.notify_by_email if devices else email.is_wanted(user.account)
    for route in [None] * by_email + devices:
        Notification.objects.create(user=user, subscription_id=route, due=timezone.now() + DELAY, **about)

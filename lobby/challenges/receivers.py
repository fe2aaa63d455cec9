from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any

from django.contrib.auth.signals import user_logged_out
from django.db.models import F, QuerySet
from django.dispatch import receiver
from django.http import HttpRequest

from accounts import signals as accounts
from accounts.models import User
from games import signals as games
from games.models import Match, Seat
from live.database import in_steps
from lobby.models import Challenge, Notification, Place, State
from lobby.notifications import queue, subscriptions

from . import services as challenges


def _open_with(user: User) -> QuerySet[Challenge]:
    return Challenge.objects.filter(state=State.OPEN, places__user=user).distinct()


@receiver(games.turn_began)
def notify_of_turn(match: Match, seats: Sequence[Seat], **kwargs: Any) -> None:
    queue.turn(match, seats, Notification.Kind.TURN)


@receiver(games.time_is_short)
def notify_of_deadline(match: Match, seats: Sequence[Seat], **kwargs: Any) -> None:
    queue.turn(match, seats, Notification.Kind.REMINDER)


@receiver(games.seat_moved)
def notify_of_lost_seat(match: Match, user: User, **kwargs: Any) -> None:
    queue.lost_seat(user, match)


@receiver(games.clock_went_back)
def bring_notifications_back(now: datetime, by: timedelta, **kwargs: Any) -> None:
    Notification.objects.filter(due__gt=now).update(due=F("due") - by)


@receiver(user_logged_out)
def end_push(request: HttpRequest, user: User | None, **kwargs: Any) -> None:
    if user and request.session.session_key:
        subscriptions.end_login(user, request.session.session_key)


@receiver(accounts.session_key_changed)
def keep_push(old_key: str, new_key: str, **kwargs: Any) -> None:
    subscriptions.follow_login(old_key, new_key)


@receiver(accounts.renamed)
def rename_places(user: User, old_name: str, **kwargs: Any) -> None:
    user.places.filter(name=old_name).update(name="")


@receiver(accounts.blocked)
def part(user: User, other: User, **kwargs: Any) -> None:
    for challenge in _open_with(user).filter(places__user=other):
        is_own_table = challenge.host == user and challenge.places.count() > 2
        challenges.decline(challenge.pk, other if is_own_table else user, tell_host=False)


@receiver(accounts.account_closed)
def withdraw(user: User, is_deleted: bool, **kwargs: Any) -> None:
    for step in in_steps(list(_open_with(user)), 10):
        for challenge in step:
            # It may have been closed since it was listed.
            with suppress(challenges.NotPossible):
                challenges.decline(challenge.pk, user, tell_host=False)
    user.notifications.all().delete()
    if is_deleted:
        user.subscriptions.all().delete()
        user.places.update(name="")
        user.declines.all().delete()


@receiver(accounts.guest_joined)
def hand_over_places(guest: User, user: User, **kwargs: Any) -> None:
    for challenge in _open_with(guest).filter(places__user=user):
        challenges.decline(challenge.pk, guest, tell_host=False)
    Place.objects.filter(user=guest, name=guest.name).update(name="")
    Place.objects.filter(user=guest).update(user=user)
    Challenge.objects.filter(host=guest).update(host=user)
    guest.declines.exclude(challenge__declines__user=user).exclude(challenge__host=user).update(user=user)
    guest.notifications.update(user=user)
    if guest.subscriptions.update(user=user):
        User.objects.filter(pk=user.pk).update(notify_by_push=True)

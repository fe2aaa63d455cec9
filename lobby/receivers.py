from collections.abc import Sequence
from typing import Any

from django.db.models import QuerySet
from django.dispatch import receiver

from accounts import signals as accounts
from accounts.models import User
from games import signals as games
from games.models import Match, Seat

from . import challenges
from .models import Challenge, Notification, Place, State
from .notifications import queue


def _open_with(user: User) -> QuerySet[Challenge]:
    return Challenge.objects.filter(state=State.OPEN, places__user=user).distinct()


@receiver(games.turn_began)
def notify_of_turn(match: Match, seats: Sequence[Seat], **kwargs: Any) -> None:
    queue.turn(match, seats, Notification.Kind.TURN)


@receiver(games.time_is_short)
def notify_of_deadline(match: Match, seats: Sequence[Seat], **kwargs: Any) -> None:
    queue.turn(match, seats, Notification.Kind.REMINDER)


@receiver(accounts.blocked)
def part(user: User, other: User, **kwargs: Any) -> None:
    for challenge in _open_with(user).filter(places__user=other):
        is_own_table = challenge.host == user and challenge.places.count() > 2
        challenges.decline(challenge.pk, other if is_own_table else user)


@receiver(accounts.account_closed)
def withdraw(user: User, is_deleted: bool, **kwargs: Any) -> None:
    for challenge in _open_with(user):
        challenges.decline(challenge.pk, user)
    user.notifications.all().delete()
    if is_deleted:
        user.subscriptions.all().delete()
        user.places.update(name="")


@receiver(accounts.guest_joined)
def hand_over_places(guest: User, user: User, **kwargs: Any) -> None:
    for challenge in _open_with(guest).filter(places__user=user):
        challenges.decline(challenge.pk, guest)
    Place.objects.filter(user=guest, name=guest.name).update(name="")
    Place.objects.filter(user=guest).update(user=user)
    Challenge.objects.filter(host=guest).update(host=user)
    if guest.subscriptions.update(user=user):
        User.objects.filter(pk=user.pk).update(notify_by_push=True)

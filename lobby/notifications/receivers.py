"""The events that cause, move or end notifications."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any

from django.contrib.auth.signals import user_logged_out
from django.db.models import F
from django.dispatch import receiver
from django.http import HttpRequest

from accounts import signals as accounts
from accounts.models import User
from games import signals as games
from games.models import Match, Seat
from lobby.models import Notification
from lobby.notifications import queue, subscriptions


@receiver(games.turn_began)
def notify_of_turn(match: Match, seats: Sequence[Seat], **kwargs: Any) -> None:
    queue.turn(match, seats, Notification.Kind.TURN)


@receiver(games.move_undone)
def forget_the_next_turn(match: Match, **kwargs: Any) -> None:
    Notification.objects.filter(match=match, turn__gt=match.turn_began_at).delete()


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


@receiver(accounts.account_closed)
def stop_notifying(user: User, is_deleted: bool, **kwargs: Any) -> None:
    user.notifications.all().delete()
    if is_deleted:
        user.subscriptions.all().delete()


@receiver(accounts.phone_changed)
def stop_notifying_the_old_phone(user: User, **kwargs: Any) -> None:
    user.notifications.all().delete()


@receiver(accounts.guest_joined)
def move_notifications(guest: User, user: User, **kwargs: Any) -> None:
    guest.notifications.update(user=user)
    if guest.subscriptions.update(user=user.account):
        User.objects.filter(pk=user.phone_id).update(notify_by_push=True)

"""The worker's jobs that send the queued notifications, and try failed ones again."""

import logging
from datetime import datetime, timedelta

from django.db.models import QuerySet
from django.utils import timezone, translation

from live import failures, presence
from live.scheduler import run_safely
from lobby.models import Notification

from . import email, push, subscriptions
from .notes import Expired, Undeliverable, note_for

logger = logging.getLogger(__name__)
RETRIES = [timedelta(minutes=minutes) for minutes in (1, 5, 30, 120, 480)]
WHILE_LOOKING = timedelta(seconds=20)
URGENT = (Notification.Kind.TURN, Notification.Kind.REMINDER, Notification.Kind.NUDGE, Notification.Kind.READY)


def send_emails(now: datetime | None = None) -> None:
    _send_due(now or timezone.now(), by_email=True)


def send_pushes(now: datetime | None = None) -> None:
    _send_due(now or timezone.now(), by_email=False)


def _send_due(now: datetime, by_email: bool) -> None:
    due = Notification.objects.filter(due__lte=now, subscription__isnull=by_email).order_by("due")
    for pk in due.values_list("pk", flat=True)[:500]:
        run_safely(_deliver, pk, max(now, timezone.now()))


def _deliver(pk: int, now: datetime) -> None:
    row = Notification.objects.filter(pk=pk)
    notification = row.filter(due__lte=now).select_related("user", "subscription", "match", "challenge").first()
    if notification is None:
        return
    with translation.override(notification.user.reads), timezone.override(notification.user.zone or None):
        _send(notification, row, now)


def _send(notification: Notification, row: QuerySet[Notification], now: datetime) -> None:
    pk, note, tries = notification.pk, note_for(notification), notification.tries
    if note is None or tries > len(RETRIES) or _has_logged_out(notification):
        row.delete()
    elif notification.match_id and presence.is_looking(notification.user_id, notification.match_id):
        # Kept, in case they leave without moving.
        row.update(due=now + WHILE_LOOKING)
    # Setting the next try is also the claim: of several workers, one changes the row.
    elif row.filter(tries=tries).update(tries=tries + 1, due=now + RETRIES[min(tries, len(RETRIES) - 1)]):
        way = "push" if notification.subscription else "mail"
        try:
            if notification.subscription:
                push.send(notification.subscription, note, notification.kind in URGENT)
            else:
                email.send(notification.user.account, note)
        except Expired:
            _fall_back_to_email(notification, row, now)
        except OSError as error:
            logger.warning("Notification %s failed on try %s: %s", pk, tries + 1, error)
            failures.record(way, str(error))
            if isinstance(error, Undeliverable):
                row.delete()
        else:
            failures.clear(way)
            row.delete()


def _has_logged_out(notification: Notification) -> bool:
    device = notification.subscription_id
    return device is not None and not subscriptions.logged_in(notification.user.account).filter(pk=device).exists()


def _fall_back_to_email(notification: Notification, row: QuerySet[Notification], now: datetime) -> None:
    """Turns a push into an email, unless another browser gets the push or an email was queued too."""
    has_an_email = notification.user.account.notify_by_email and notification.kind != Notification.Kind.NUDGE
    if has_an_email or subscriptions.working(notification.user.account).exists():
        row.delete()
    else:
        row.update(subscription=None, tries=0, due=now)

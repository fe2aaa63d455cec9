"""Which browsers get a user's pushes. A subscription belongs to a login, and is used only while that lasts."""

from typing import Any

from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.models import User
from live.digests import digest
from lobby.models import Subscription

MOST_DEVICES = 10


def logged_in(user: User) -> QuerySet[Subscription]:
    """Returns the subscriptions whose login still exists. This holds however a login has ended."""
    sessions = Session.objects.filter(pk=OuterRef("session_key"))
    return user.subscriptions.filter(Q(Exists(sessions)) | Q(session_key=""), password_digest=digest(user.password))


def working(user: User) -> QuerySet[Subscription]:
    return logged_in(user).filter(has_expired=False)


def have_all_expired(user: User) -> bool:
    """Whether the user wants push, and the push services have dropped every browser that is logged in."""
    return user.notify_by_push and set(logged_in(user).values_list("has_expired", flat=True)) == {True}


def _login(user: User, session_key: str) -> dict[str, Any]:
    return {"session_key": session_key, "password_digest": digest(user.password)}


@transaction.atomic
def add(user: User, session_key: str, endpoint: str, **keys: str) -> None:
    """Stores a subscription in place of the one that this login had."""
    fields = {"user": user, "has_expired": False, **_login(user, session_key), **keys}
    subscription, _ = Subscription.objects.update_or_create(endpoint=endpoint, defaults=fields)
    # A notice that still waits for the browser's last user must not be shown to this one.
    subscription.notification_set.exclude(user__in=User.objects.on_phone(user.pk)).delete()
    user.subscriptions.filter(session_key=session_key).exclude(endpoint=endpoint).delete()
    newest = list(user.subscriptions.order_by("-pk").values_list("pk", flat=True)[:MOST_DEVICES])
    user.subscriptions.exclude(pk__in=newest).delete()
    User.objects.filter(pk=user.pk).update(notify_by_push=True)


def claim(user: User, session_key: str, endpoint: str) -> None:
    """Ties a subscription to a new login of its user in the same browser."""
    user.subscriptions.filter(endpoint=endpoint).update(**_login(user, session_key))


def renewal_for(user: User, session_key: str) -> str:
    """What a page should have its browser do: "subscribe" again, "claim" the subscription that it has, or nothing."""
    subscriptions = list(user.subscriptions.all()) if user.notify_by_push else []
    if own := [each for each in subscriptions if each.session_key == session_key]:
        return "subscribe" if own[0].has_expired else ""
    has_unclaimed = subscriptions and len(subscriptions) > logged_in(user).exclude(session_key="").count()
    return "claim" if has_unclaimed else ""


def follow_login(old_key: str, new_key: str) -> None:
    for subscription in Subscription.objects.filter(session_key=old_key).select_related("user"):
        claim(subscription.user, new_key, subscription.endpoint)


def end_login(user: User, session_key: str) -> None:
    """Deletes this login's subscription. One whose login is unknown is paused until its browser claims it."""
    user.subscriptions.filter(session_key=session_key).delete()
    user.subscriptions.filter(session_key="").update(session_key=session_key)

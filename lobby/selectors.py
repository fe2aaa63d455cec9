from django.db.models import Exists, OuterRef, QuerySet

from accounts import friends
from accounts.models import User

from .models import Challenge, Decline, Place, State


def _open(user: User, is_taken: bool) -> QuerySet[Challenge]:
    challenges = Challenge.objects.filter(state=State.OPEN, places__user=user, places__is_taken=is_taken)
    return challenges.select_related("host").order_by("-created").distinct()


def invitations(user: User) -> QuerySet[Challenge]:
    """Challenges that wait for the user's answer."""
    return _open(user, is_taken=False)


def waiting(user: User) -> QuerySet[Challenge]:
    """Challenges in which the user waits for others."""
    return _open(user, is_taken=True).prefetch_related("places__user")


def declines(host: User) -> QuerySet[Decline]:
    """Those that the host has not yet put away, newest first."""
    unseen = Decline.objects.filter(
        challenge__host=host, is_seen=False, challenge__state__in=[State.OPEN, State.DECLINED]
    )
    return unseen.select_related("challenge", "user").order_by("-pk")


def open_tables(viewer: User | None) -> QuerySet[Challenge]:
    """Public challenges with a free seat, oldest first, and none with anyone blocked at it."""
    places = Place.objects.filter(challenge=OuterRef("pk"))
    tables = Challenge.objects.filter(Exists(places.filter(user=None, bot="")), state=State.OPEN, is_public=True)
    if viewer:
        tables = tables.exclude(Exists(places.filter(user__in=friends.blocked_ids(viewer))))
    return tables.select_related("host").prefetch_related("places__user").order_by("created")

"""Queries for lists of challenges, and of people to challenge."""

from django.db.models import Exists, OuterRef, QuerySet

from accounts import friends
from accounts.models import User
from games.models import Seat
from games.selectors import playing
from live import presence
from lobby.models import Challenge, ChallengeSeat, Decline, State

MOST_ASKED = 200
"""The home page asks of this many friends whether they are online."""


def _open(user: User, is_taken: bool) -> QuerySet[Challenge]:
    challenges = Challenge.objects.filter(state=State.OPEN, seats__user__in=user.phone_people, seats__is_taken=is_taken)
    return challenges.select_related("host").order_by("-created").distinct()


def invitations(user: User) -> QuerySet[Challenge]:
    """Challenges that wait for the user's answer."""
    return _open(user, is_taken=False)


def waiting(user: User) -> QuerySet[Challenge]:
    """Challenges in which the user waits for others."""
    return _open(user, is_taken=True).prefetch_related("seats__user")


def declines(host: User) -> QuerySet[Decline]:
    """Returns the declines that the host has not yet dismissed, newest first."""
    unseen = Decline.objects.filter(
        challenge__host=host, is_seen=False, challenge__state__in=[State.OPEN, State.DECLINED]
    )
    return unseen.select_related("challenge", "user").order_by("-pk")


def open_tables(viewer: User | None) -> QuerySet[Challenge]:
    """Public challenges with a free seat, oldest first, and none with anyone blocked at it."""
    seats = ChallengeSeat.objects.filter(challenge=OuterRef("pk"))
    tables = Challenge.objects.filter(Exists(seats.filter(user=None, bot="")), state=State.OPEN, is_public=True)
    if viewer:
        tables = tables.exclude(Exists(seats.filter(user__in=friends.blocked_ids(viewer))))
    return tables.select_related("host").prefetch_related("seats__user").order_by("created")


def people_of(user: User, most: int = 7) -> list[tuple[User, bool]]:
    """Members to challenge, and whether each is online: those first, then recent opponents, then other friends."""
    recent = (
        Seat.objects.filter(user=user, finished__isnull=False).order_by("-finished").values_list("match", flat=True)
    )
    matches = [*playing(user.pk).values_list("match", flat=True)[:10], *recent[:10]]
    met = Seat.objects.filter(match__in=matches, user__isnull=False).order_by("-pk").values_list("user", flat=True)
    others = friends.blocked_ids(user) | {user.pk}
    known = [pk for pk in dict.fromkeys([*met, *sorted(friends.friend_ids(user))[:MOST_ASKED]]) if pk not in others]
    online = presence.online(known)
    ranked = sorted(known, key=lambda pk: pk not in online)[: 4 * most]
    members = User.objects.members().in_bulk(ranked)
    return [(members[pk], pk in online) for pk in ranked if pk in members][:most]

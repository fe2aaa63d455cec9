"""Friends, mutes and blocks."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import Q, QuerySet

from live.hub import notify_pages

from . import locks, names
from .models import Friendship, Shun, User
from .signals import blocked

MOST_FOUND = 20


def between(user: User, other: User) -> QuerySet[Friendship]:
    return Friendship.objects.filter(Q(asker=user, asked=other) | Q(asker=other, asked=user))


def friendships_of(user: User) -> QuerySet[Friendship]:
    """Friendships and requests, in both directions."""
    return Friendship.objects.filter(Q(asker=user) | Q(asked=user))


def friend_ids(user: User) -> set[int]:
    pairs = friendships_of(user).filter(is_accepted=True).values_list("asker", "asked")
    return {one for pair in pairs for one in pair} - {user.pk}


def asked_by(user: User, is_accepted: bool = False) -> QuerySet[User]:
    """Returns the users to whom this user has sent a friend request."""
    ties = Friendship.objects.filter(asker=user, is_accepted=is_accepted)
    return User.objects.filter(pk__in=ties.values("asked"), is_active=True).order_by("name_key")


def asking(user: User, is_accepted: bool = False) -> QuerySet[User]:
    """Returns the users who have sent this user a friend request."""
    ties = Friendship.objects.filter(asked=user, is_accepted=is_accepted)
    return User.objects.filter(pk__in=ties.values("asker"), is_active=True).order_by("name_key")


def friends_of(user: User) -> QuerySet[User]:
    return asked_by(user, is_accepted=True) | asking(user, is_accepted=True)


def blocked_ids(user: User) -> set[int]:
    """Everyone who has blocked the user, or whom they have blocked."""
    blocks = Shun.objects.filter(Q(user=user) | Q(other=user), is_block=True).values_list("user", "other")
    return {one for pair in blocks for one in pair} - {user.pk}


def muted_or_blocked_ids(user: User) -> set[int]:
    """Returns the users whose chat is hidden from this user: those muted, and those with a block either way."""
    shuns = Shun.objects.filter(Q(user=user) | Q(other=user, is_block=True)).values_list("user", "other")
    return {one for pair in shuns for one in pair} - {user.pk}


def any_block(users: Sequence[User]) -> bool:
    """Whether any of these has blocked another."""
    return Shun.objects.filter(user__in=users, other__in=users, is_block=True).exists()


def find(user: User, text: str) -> list[User]:
    key = names.key_of(text).lstrip("@")
    begins = Q(name_key__startswith=key) | Q(name_key__startswith=names.twin_key_of(text.strip().lstrip("@")))
    found = User.objects.members().filter(begins).exclude(pk__in={user.pk, *blocked_ids(user)})
    return list(found.order_by("name_key")[:MOST_FOUND]) if key else []


def _lock(user: User, other: User) -> None:
    locks.lock([user.pk, other.pk])
    notify_pages(user.pk)
    notify_pages(other.pk)


@transaction.atomic
def befriend(user: User, other: User) -> bool:
    """Sends a friend request, or accepts the other's. Returns False if they cannot be friends."""
    _lock(user, other)
    if not (user.is_member and other.is_member and other.is_active) or any_block([user, other]):
        return False
    if not Friendship.objects.filter(asker=other, asked=user).update(is_accepted=True):
        Friendship.objects.get_or_create(asker=user, asked=other)
    return True


@transaction.atomic
def unfriend(user: User, other: User) -> None:
    _lock(user, other)
    between(user, other).delete()


@transaction.atomic
def mute_or_block(user: User, other: User, is_block: bool) -> None:
    _lock(user, other)
    Shun.objects.get_or_create(user=user, other=other, is_block=is_block)
    if is_block:
        between(user, other).delete()
        blocked.send(User, user=user, other=other)


def unmute_or_unblock(user: User, other: User, is_block: bool) -> None:
    Shun.objects.filter(user=user, other=other, is_block=is_block).delete()


def relation(user: User, other: User) -> dict[str, bool]:
    """Returns the flags that choose the friend, mute and block buttons on a profile."""
    friendship = between(user, other).first()
    shuns = set(Shun.objects.filter(user=user, other=other).values_list("is_block", flat=True))
    return {
        "is_friend": bool(friendship and friendship.is_accepted),
        "was_asked": bool(friendship and friendship.asker_id == user.pk),
        "has_asked": bool(friendship and friendship.asker_id == other.pk),
        "is_muted": False in shuns,
        "is_blocked": True in shuns,
        "has_a_block": any_block([user, other]),
    }

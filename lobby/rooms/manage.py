"""Making a room, changing it, and what only its keeper may do."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from accounts import locks, ratelimits
from accounts.models import Kind, User
from games.models import new_token
from live.hub import announce, tell
from lobby.challenges.services import NotPossible
from lobby.models import OldLink, Resident, Room


def room_group(room_id: int) -> str:
    return f"room.{room_id}"


def show_again(room_id: int) -> None:
    """The news says nothing. Each page then fetches what its viewer may see."""
    announce(room_group(room_id), {"type": "room"})


@contextmanager
def changing(room_id: int, user_ids: Iterable[int] = ()) -> Iterator[Room]:
    """Users are locked before rooms, and rooms before matches. So name everyone for whom a match may start."""
    with transaction.atomic():
        locks.lock(user_ids)
        room = Room.objects.select_for_update(no_key=True).filter(pk=room_id).first()
        if room is None:
            raise NotPossible(_("This room has been deleted."))
        yield room
        Room.objects.filter(pk=room_id).update(revision=room.revision + 1)
        show_again(room_id)


@contextmanager
def acting(me: Resident, user_ids: Iterable[int] = (), as_keeper: bool = False) -> Iterator[Room]:
    """The same, for someone who may have lost their place or their keys since their request began."""
    with changing(me.room_id, [me.user_id, *user_ids]) as room:
        if not room.residents.filter(pk=me.pk, user=me.user_id, is_in=True).exists():
            raise NotPossible(_("You are no longer in this room."))
        if as_keeper and room.keeper_id != me.user_id:
            raise NotPossible(_("Only the keeper of the room can do that."))
        yield room


def check_may_join_another(user: User) -> None:
    if user.residences.filter(is_in=True).count() >= Room.MOST_JOINED:
        message = _("You are in %(most)d rooms, which is the limit. Please leave one first.")
        raise NotPossible(message % {"most": Room.MOST_JOINED})


def _check_may_keep_another(user: User) -> None:
    if user.rooms.count() >= Room.MOST_KEPT:
        raise NotPossible(_("One person can keep at most %(most)d rooms.") % {"most": Room.MOST_KEPT})


@transaction.atomic
def create(keeper: User, name: str, **terms: Any) -> Room:
    locks.hold([keeper.pk])
    _check_may_keep_another(keeper)
    check_may_join_another(keeper)
    ratelimits.spend("rooms", keeper.pk)
    room = Room.objects.create(keeper=keeper, name=name, **terms)
    room.residents.create(user=keeper, name=keeper.name)
    tell(keeper.pk)
    return room


def arrange(me: Resident, **fields: Any) -> None:
    with acting(me, as_keeper=True) as room:
        Room.objects.filter(pk=room.pk).update(**fields)


def change_link(me: Resident) -> Room:
    ratelimits.spend("rooms", me.user_id)
    with acting(me, as_keeper=True) as room:
        replace_link(room)
    return room


def replace_link(room: Room) -> None:
    """In a room that is being changed. Outsiders who asked for a place by the old link must ask again."""
    OldLink.objects.create(token=room.token, room=room)
    room.token = new_token()
    room.save(update_fields=["token"])
    room.requests.exclude(asker__in=room.residents.filter(is_in=True).values("user")).delete()


def hand_on(me: Resident, heir: Resident) -> None:
    with acting(me, [heir.user_id], as_keeper=True) as room:
        member = User.objects.members().filter(residences=heir, residences__is_in=True).first()
        if member is None:
            raise NotPossible(_("Only someone with an account can keep a room."))
        if member.pk != room.keeper_id:
            _check_may_keep_another(member)
        Room.objects.filter(pk=room.pk).update(keeper=member)


def find_keeper(room: Room) -> None:
    """If the keeper is gone, the member who came first takes over. Without one, it waits for a guest to sign up."""
    people = room.residents.filter(is_in=True)
    if not people.exists():
        Room.objects.filter(pk=room.pk).delete()
    elif not people.filter(user=room.keeper_id or 0).exists():
        members = people.filter(user__kind=Kind.MEMBER).order_by("-user__is_active", "joined", "pk")
        Room.objects.filter(pk=room.pk).update(keeper=members.values_list("user", flat=True).first())


def delete(me: Resident) -> None:
    """Its matches stay, as private ones of those who played them."""
    with acting(me, as_keeper=True) as room:
        for user_id in room.residents.filter(is_in=True).values_list("user", flat=True):
            tell(user_id)
        Room.objects.filter(pk=room.pk).delete()

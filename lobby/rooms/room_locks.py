"""Every change to a room is made under its row lock, and then its open pages are refreshed."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils.translation import gettext as _

from accounts import locks
from accounts.exceptions import NotPossible, PasswordNeeded
from live.hub import publish_on_commit
from lobby.models import Resident, Room


def room_group(room_id: int) -> str:
    return f"room.{room_id}"


def refresh_pages(room_id: int) -> None:
    """Tells the room's open pages to fetch themselves again."""
    publish_on_commit(room_group(room_id), {"type": "room"})


@contextmanager
def locked_room(room_id: int, user_ids: Iterable[int] = ()) -> Iterator[Room]:
    """Locks the users and then the room, in a transaction. Raises NotPossible if the room is gone.

    Users must be locked before rooms, and rooms before matches. So pass every user for whom a match may start.
    """
    with transaction.atomic():
        locks.lock(user_ids)
        room = Room.objects.select_for_update(no_key=True).filter(pk=room_id).first()
        if room is None:
            raise NotPossible(_("This room has been deleted."))
        yield room
        Room.objects.filter(pk=room_id).update(revision=room.revision + 1)
        refresh_pages(room_id)


@contextmanager
def locked_room_for(me: Resident, user_ids: Iterable[int] = (), as_keeper: bool = False) -> Iterator[Room]:
    """Like `locked_room`. Also raises NotPossible if `me` is no longer in the room, or no longer its keeper."""
    with locked_room(me.room_id, [me.user_id, *user_ids]) as room:
        if not room.residents.filter(pk=me.pk, user=me.user_id, is_in=True).exists():
            raise NotPossible(_("You are no longer in this room."))
        if as_keeper:
            check_keeper(room, me)
        yield room


def check_keeper(room: Room, me: Resident) -> None:
    """Raises NotPossible for anyone but the keeper, and PasswordNeeded if the keeper must first prove it."""
    if room.keeper_id != me.user_id:
        raise NotPossible(_("Only the owner of the room can do that."))
    if me.needs_password:
        raise PasswordNeeded

"""Making a room, changing it, and what only its keeper may do."""

from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from accounts import locks, ratelimits
from accounts.exceptions import NotPossible
from accounts.models import Kind, User
from games.models import new_token
from live.hub import notify_pages
from lobby.models import OldLink, Resident, Room
from lobby.rooms.room_locks import locked_room_for


def check_may_join_another(user: User) -> None:
    if user.residences.filter(is_in=True).count() >= Room.MOST_JOINED:
        message = _("You are in %(most)d rooms, which is the limit. Please leave one first.")
        raise NotPossible(message % {"most": Room.MOST_JOINED})


def _check_may_keep_another(user: User) -> None:
    if user.rooms.count() >= Room.MOST_OWNED:
        raise NotPossible(_("One person can own at most %(most)d rooms.") % {"most": Room.MOST_OWNED})


@transaction.atomic
def create(keeper: User, name: str, **terms: Any) -> Room:
    locks.lock_or_raise([keeper.pk])
    _check_may_keep_another(keeper)
    check_may_join_another(keeper)
    ratelimits.consume("rooms", keeper.pk)
    room = Room.objects.create(keeper=keeper, name=name, **terms)
    room.residents.create(user=keeper, name=keeper.name)
    notify_pages(keeper.pk)
    return room


def update(me: Resident, **fields: Any) -> None:
    with locked_room_for(me, as_keeper=True) as room:
        Room.objects.filter(pk=room.pk).update(**fields)


def change_link(me: Resident) -> Room:
    ratelimits.consume("rooms", me.user_id)
    with locked_room_for(me, as_keeper=True) as room:
        replace_link(room)
    return room


def replace_link(room: Room) -> None:
    """Gives a locked room a new link. Outsiders who asked for a place by the old link must ask again.

    Its televisions are disconnected, because they would show the new link.
    """
    room.televisions.all().delete()
    OldLink.objects.create(token=room.token, room=room)
    room.token = new_token()
    room.save(update_fields=["token"])
    room.requests.exclude(asker__in=room.residents.filter(is_in=True).values("user")).delete()


def transfer_to(me: Resident, heir: Resident) -> None:
    with locked_room_for(me, [heir.user_id], as_keeper=True) as room:
        member = User.objects.members().filter(residences=heir, residences__is_in=True).first()
        if member is None:
            raise NotPossible(_("Only someone with an account can own a room."))
        if member.pk != room.keeper_id:
            _check_may_keep_another(member)
        Room.objects.filter(pk=room.pk).update(keeper=member)


def ensure_keeper(room: Room) -> None:
    """If the keeper has gone, makes the earliest member keeper.

    With no member it has none. An empty room is deleted.
    """
    people = room.residents.filter(is_in=True)
    if not people.exists():
        Room.objects.filter(pk=room.pk).delete()
    elif not people.filter(user=room.keeper_id or 0).exists():
        members = people.filter(user__kind=Kind.MEMBER).order_by("-user__is_active", "joined", "pk")
        Room.objects.filter(pk=room.pk).update(keeper=members.values_list("user", flat=True).first())


def delete(me: Resident) -> None:
    """Deletes the room. Its matches stay, and only their players can see them."""
    with locked_room_for(me, as_keeper=True) as room:
        for user_id in room.residents.filter(is_in=True).values_list("user", flat=True):
            notify_pages(user_id)
        Room.objects.filter(pk=room.pk).delete()

"""Joining a room, leaving it and being removed, and what renaming or closing an account does in rooms."""

from contextlib import suppress

from django.db.models import Q
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts import friends, locks, ratelimits
from accounts.exceptions import NotPossible
from accounts.models import Kind, User
from live import presence
from live.hub import notify_pages
from lobby.models import PlaceHandover, Resident, Room
from lobby.rooms.championships import services as championships

from .manage import check_may_join_another, ensure_keeper, replace_link
from .resident_names import find_by_name, give_name
from .room_locks import locked_room, locked_room_for

KEEPER_STAYS = gettext_lazy("The owner cannot leave the room. First make someone else the owner, or delete the room.")


def check_link(room: Room, token: str) -> None:
    if token != room.token:
        raise NotPossible(_("This link no longer works. Please ask for the new link."))


def check_not_blocked(room: Room, user: User | None) -> None:
    if user and any(room.keeper_id in friends.blocked_ids(each) for each in {user, user.account}):
        raise NotPossible(_("You cannot join this room."))


def check_joinable(room: Room, token: str, user: User | None) -> None:
    check_link(room, token)
    if not room.admits:
        raise NotPossible(_("This room is closed to new people."))
    check_not_blocked(room, user)
    if room.residents.filter(is_in=True).count() >= Room.MOST_PEOPLE:
        raise NotPossible(_("This room is full. It can have at most %(most)d people.") % {"most": Room.MOST_PEOPLE})


def join(room_id: int, token: str, user: User) -> Resident:
    """Adds the user to the room. Someone who was in it before gets their old place, with its scores."""
    with locked_room(room_id, [user.pk]) as room:
        locks.lock_or_raise([user.pk])
        earlier = room.residents.filter(user=user, merge=None).order_by("-is_in", "pk").first()
        resident = earlier or Resident(room=room, user=user)
        if not (resident.pk and resident.is_in):
            check_joinable(room, token, user)
            check_may_join_another(user)
            ratelimits.consume("rooms", user.pk)
            resident.is_in = True
            resident.save()
            give_name(resident, user.name)
            notify_pages(user.pk)
    return resident


def away_namesake(room: Room, name: str, user: User | None) -> Resident | None:
    """Returns the resident who has this name and does not have the site open. A newcomer may be that person."""
    if user and room.residents.filter(user=user, merge=None).exists():
        return None
    places = room.active_residents.select_related("user")
    place = find_by_name(places.filter(user__kind=Kind.GUEST) if user and user.is_member else places, name)
    return place if place and not presence.online([place.user_id]) else None


def mark_as_left(resident: Resident) -> None:
    """Takes a resident out of a locked room and its championship. Their ordinary matches go on."""
    Resident.objects.filter(pk=resident.pk).update(is_in=False)
    championships.drop(resident)
    notify_pages(resident.user_id)


def leave(me: Resident) -> None:
    with locked_room_for(me) as room:
        if room.keeper_id == me.user_id:
            raise NotPossible(KEEPER_STAYS)
        mark_as_left(me)


def remove(me: Resident, other: Resident) -> Room:
    """Removes a resident with the people whom they added to their phone, and changes the link.

    No earlier browser of theirs can take a place back afterwards.
    """
    with locked_room_for(me, as_keeper=True) as room:
        other = room.residents.get(pk=other.pk).current
        if other == me:
            raise NotPossible(KEEPER_STAYS)
        removed = [other, *room.residents.filter(user__added_by=other.user_id, is_in=True)]
        for each in removed:
            mark_as_left(each)
        places = [*removed, *(each for each in room.residents.filter(name="") if each.current in removed)]
        theirs = Q(resident__in=places) | Q(giver__in=[each.user_id for each in removed])
        PlaceHandover.objects.filter(theirs, resident__room=room).update(giver=None)
        replace_link(room)
    return room


def _places_of(user: User) -> list[Resident]:
    return list(user.residences.filter(merge=None).order_by("room", "pk"))


def rename(user: User) -> None:
    for resident in _places_of(user):
        with suppress(NotPossible), locked_room(resident.room_id):
            give_name(resident, user.name)


def withdraw_closed_account(user: User, is_deleted: bool) -> None:
    """Withdraws a suspended or deleted user from championships.

    A deleted one also loses their places, name and chat.
    """
    user.place_requests.all().delete()
    for resident in _places_of(user):
        with suppress(NotPossible), locked_room(resident.room_id) as room:
            if is_deleted:
                room.messages.filter(Q(author=user) | Q(resident=resident)).delete()
                Resident.objects.filter(pk=resident.pk).update(name="")
                mark_as_left(resident)
                ensure_keeper(room)
            else:
                championships.drop(resident)
    if is_deleted:
        user.room_messages.all().delete()
        user.places_given.update(giver=None)

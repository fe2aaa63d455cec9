"""The keeper says that two guests are one person, or undoes that."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts import friends
from accounts.exceptions import NotPossible
from accounts.models import Kind
from lobby.models import Merge, Resident, Room
from lobby.rooms import merging
from lobby.rooms.handover import give_back, record_handover
from lobby.rooms.room_locks import locked_room_for


def mergeable(room: Room) -> QuerySet[Resident]:
    """Guests' places, with those of guests who have left or were removed."""
    return room.residents.filter(user__kind=Kind.GUEST, user__is_active=True, merge=None).order_by("name")


def merge_guests(me: Resident, one_id: int, other_id: int | None) -> Resident:
    """The keeper says that two guests are one person. `other` goes on, unless only `one` is in the room."""
    users = me.room.residents.filter(pk__in=[one_id, other_id or 0]).values_list("user", flat=True)
    with locked_room_for(me, users, as_keeper=True) as room:
        found = mergeable(room).select_related("user").in_bulk([one_id, other_id or 0])
        if len(found) < 2:
            raise NotPossible(_("Choose two different guests."))
        source, into = sorted(found.values(), key=lambda place: (place.is_in, place.pk == other_id))
        if friends.any_block([source.user, into.user]):
            raise NotPossible(_("That place cannot be given to this browser."))
        if source.is_in:
            record_handover(room, source, me)
        merging.move_seats(source, into.user)
        merging.merge(source, into, is_by_keeper=True)
        merging.rename(into, into.user.name)
    return into


def separable(place: Resident) -> QuerySet[Merge]:
    """The keeper's merges into this place that can be undone."""
    merges = place.merges.filter(is_by_keeper=True, source__user__is_active=True)
    return merges.exclude(source__user=place.user_id).select_related("source__user").order_by("pk")


def separate(me: Resident, place: Resident, merge_id: int | None) -> Resident:
    """The keeper undoes a merge of theirs. Someone who had left or was removed stays out of the room."""
    chosen = separable(place).filter(pk=merge_id or 0)
    with locked_room_for(me, [place.user_id, *chosen.values_list("source__user", flat=True)], as_keeper=True) as room:
        if (made := chosen.first()) is None:
            raise NotPossible(_("That request was not understood, so nothing changed."))
        since = made.source.handovers.in_force().last() if made.was_in else None
        give_back(room, made.source, made.source.user, since, is_in=made.was_in and made.into.current.is_in)
    return room.residents.get(pk=made.source_id)

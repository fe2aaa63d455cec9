"""Handing a guest's place in a room over to another browser. games.models.handover describes the steps.

If the new browser has already joined the room, its place is merged into the one that it gets.
"""

from typing import Any

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import friends, locks, ratelimits, shared_phones
from accounts.exceptions import NotPossible
from accounts.models import Kind, User
from games.models.handover import check_is_away
from lobby.models import Merge, PlaceHandover, PlaceRequest, Resident, Room
from lobby.notifications import queue

from . import membership, merging
from .manage import ensure_keeper
from .resident_names import find_by_name
from .room_locks import locked_room, locked_room_for

MOST_REQUESTS = 20
"""Open at once in a room."""


def askable(room: Room) -> QuerySet[Resident]:
    return room.active_residents.filter(user__kind=Kind.GUEST).order_by("name")


def askable_at(match_id: str) -> QuerySet[Resident]:
    """The guests' places in a room's match that is under way."""
    playing = Resident.objects.filter(scores__played=match_id, scores__played__match__finished=None)
    return playing.filter(is_in=True, user__kind=Kind.GUEST, user__is_active=True).distinct()


def requests_for(me: Resident) -> dict[str, Any]:
    """What rooms/requests.html shows."""
    requests = list(me.room.requests.open().exclude(asker=me.user_id))
    places = list(askable(me.room).exclude(pk=me.pk)) if requests else []
    unheard = friends.blocked_ids(me.user) if requests else ()
    return {
        "requests": [(each, find_by_name(places, each.name)) for each in requests if each.asker_id not in unheard],
        "places": places,
        "is_asked_for": any(find_by_name([me], each.name) for each in requests) and me.user.is_guest,
    }


def check_askable(room: Room, token: str, user: User | None) -> None:
    """Raises NotPossible if this visitor may not ask. The answer does not depend on who is in the room."""
    membership.check_link(room, token)
    membership.check_not_blocked(room, user)
    if user and user.pk == room.keeper_id:
        raise NotPossible(membership.KEEPER_STAYS)
    if room.requests.open().exclude(asker=user.pk if user else 0).count() >= MOST_REQUESTS:
        raise NotPossible(_("Too many people are asking now. Please try again in ten minutes."))


def ask(room_id: int, token: str, user: User, name: str) -> PlaceRequest:
    ratelimits.consume("people", user.pk)
    with locked_room(room_id, [user.pk]) as room:
        check_askable(room, token, user)
        return room.requests.all().issue(user, room=room, name=name)


def approve(me: Resident, code: str, place_id: int | None = None) -> Resident:
    """Gives a place to the browser that has this code. Without `place_id`, it is the place that the asker named.

    The places of the people who were added to the old phone go with it.
    """
    ratelimits.consume("codes", me.user_id)
    requests = me.room.requests.exclude(asker=me.user_id)
    users = [requests.get_by_code(code).asker_id, *askable(me.room).values_list("user", flat=True)]
    with locked_room_for(me, users) as room:
        request = requests.get_by_code(code)
        places = list(askable(room).exclude(user__in=[me.user_id, request.asker_id]).select_related("user"))
        by_id = {each.pk: each for each in places}
        place = by_id.get(place_id) if place_id else find_by_name(places, request.name)
        if place is None:
            raise NotPossible(_("Choose whose place it is. You can give only the place of a guest."))
        if friends.any_block([place.user, request.asker]) or room.keeper_id in friends.blocked_ids(request.asker):
            raise NotPossible(_("That place cannot be given to this browser."))
        added = room.active_residents.filter(user__added_by=place.user_id)
        others = list(added.exclude(pk=me.pk).exclude(user=request.asker).select_related("user").order_by("pk"))
        record_handover(room, place, me)
        _move(room, place, request.asker, is_undo=False)
        for other in others:
            record_handover(room, other, me)
            _move(room, other, _added_again(other.user, request.asker.account), is_undo=False)
    return place


def _added_again(person: User, account: User) -> User:
    """Adds someone from a lost phone to the new one. They become a new user, so that only this room is handed over."""
    added = shared_phones.add(account, person.name)
    User.objects.filter(pk=added.pk).update(**{name: getattr(person, name) for name in User.PREFERENCES})
    return added


def record_handover(room: Room, place: Resident, approver: Resident) -> None:
    check_is_away(place.user_id, place.name)
    PlaceHandover.objects.create(resident=place, giver=place.user, approver=approver, link=room.token)
    queue.lost_place(place.user, place)


def to_take_back(user: User, room_id: int | None = None) -> list[PlaceHandover]:
    """Returns the handovers that the user can undo, oldest first."""
    given = user.places_given.in_force().select_related("resident__room")
    places = ((each, each.resident.current) for each in (given.filter(resident__room=room_id) if room_id else given))
    return [handover for handover, place in places if place.is_in and place.user_id != user.pk]


def take_back(room_id: int, user: User) -> None:
    """Returns a place to the user, and undoes later handovers of it. Its holder keeps the place that they had before.

    The places that went with it, of the people whom the user added to their phone, come back too.
    """
    people = [user, *user.added_people.filter(is_active=True)]
    holders = [each.resident.current.user_id for person in people for each in to_take_back(person, room_id)]
    with locked_room(room_id, [*(person.pk for person in people), *holders]) as room:
        locks.lock_or_raise([user.pk])
        if not to_take_back(user, room_id):
            raise NotPossible(_("You have no place to take back here."))
        for person in people:
            if handovers := to_take_back(person, room_id):
                give_back(room, handovers[0].resident, person, since=handovers[0], is_in=True)


def give_back(room: Room, place: Resident, owner: User, since: PlaceHandover | None, is_in: bool) -> None:
    """Gives a place to its earlier owner. First it undoes the merges that were made `since` that handover."""
    if made := Merge.objects.filter(source=place).first():
        merged, place = made.into.current, merging.split(made)
        merging.rename(merged, merged.user.name)
    holder, own = place.user, []
    if since:
        place.handovers.filter(pk__gte=since.pk).mark_taken_back()
        for made in place.merges.filter(handover__gte=since.pk).order_by("-pk"):
            own.append((merging.split(made), made.was_in))
    _move(room, place, owner, is_undo=True, is_in=is_in)
    if own:
        # One person has one place, so any others of the holder's are merged with these.
        _move(room, own[0][0], holder, is_undo=True, is_in=any(was_in for _place, was_in in own))


def _move(room: Room, place: Resident, taker: User, is_undo: bool, is_in: bool = True) -> None:
    """Makes the place the taker's, and merges their other places in the room into it.

    It is in the room afterwards if `is_in` is true, or if one of those was.
    """
    giver, others = place.user, list(room.residents.filter(user=taker, merge=None).exclude(pk=place.pk).order_by("pk"))
    has_read_the_chat = is_undo or any(other.is_in and not other.handed_over for other in others)
    is_in |= any(other.is_in for other in others)
    if taker.is_guest and not taker.nickname:
        taker.nickname = giver.nickname
        taker.save(update_fields=["nickname"])
    room.requests.filter(asker=taker).delete()
    merging.move_seats(place, taker, is_undo)
    room.residents.filter(user=taker).update(is_in=False)
    place.user, place.is_in, place.handed_over = taker, is_in, None if has_read_the_chat else timezone.now()
    place.save(update_fields=["user", "is_in", "handed_over"])
    for other in others:
        merging.merge(other, into=place)
    merging.rename(place, taker.name if is_undo or taker.is_member or giver.is_member else place.name)
    if not is_in:
        membership.mark_as_left(place)
    ensure_keeper(room)

"""Giving a guest their place back on a new phone, as games.services.seat_handover does for one seat.

Nothing moves while the place's own browser is present, and that browser can undo a handover at any time.
Whatever place the new browser has made meanwhile is merged into the old one.
"""

from typing import Any

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import friends, locks, ratelimits
from accounts.exceptions import NotPossible
from accounts.models import Kind, User
from games.models.handover import code_in, new_code
from games.services import seat_handover
from live import presence
from lobby.models import Merge, PlaceHandover, PlaceRequest, Resident, Room
from lobby.notifications import queue

from . import membership, merging
from .manage import ensure_keeper
from .resident_names import find_by_name
from .room_locks import locked_room, locked_room_for

MOST_REQUESTS = 20
"""Open at once in a room."""


def open_requests(room: Room) -> QuerySet[PlaceRequest]:
    return room.requests.filter(created__gt=timezone.now() - PlaceRequest.LASTS, asker__is_active=True).order_by("pk")


def askable(room: Room) -> QuerySet[Resident]:
    return room.residents.filter(is_in=True, user__kind=Kind.GUEST, user__is_active=True).order_by("name")


def likeliest(request: PlaceRequest, places: list[Resident]) -> Resident | None:
    return find_by_name(places, request.name)


def askable_at(match_id: str) -> QuerySet[Resident]:
    """The guests' places in a room's match that is under way."""
    playing = Resident.objects.filter(scores__played=match_id, scores__played__match__finished=None)
    return playing.filter(is_in=True, user__kind=Kind.GUEST, user__is_active=True).distinct()


def requests_for(me: Resident) -> dict[str, Any]:
    """What rooms/requests.html shows."""
    requests = list(open_requests(me.room).exclude(asker=me.user_id))
    places = list(askable(me.room).exclude(pk=me.pk)) if requests else []
    unheard = friends.blocked_ids(me.user) if requests else ()
    return {
        "requests": [(each, likeliest(each, places)) for each in requests if each.asker_id not in unheard],
        "places": places,
        "is_asked_for": any(likeliest(each, [me]) for each in requests) and me.user.is_guest,
    }


def check_askable(room: Room, token: str, user: User | None) -> None:
    """No answer here depends on who is in the room."""
    membership.check_link(room, token)
    membership.check_not_blocked(room, user)
    if user and user.pk == room.keeper_id:
        raise NotPossible(_("A keeper cannot leave. Hand the room on first, or delete it."))
    if open_requests(room).exclude(asker=user.pk if user else 0).count() >= MOST_REQUESTS:
        raise NotPossible(_("Too many people are asking just now. Please try again in ten minutes."))


def ask(room_id: int, token: str, user: User, name: str) -> PlaceRequest:
    ratelimits.consume("people", user.pk)
    with locked_room(room_id, [user.pk]) as room:
        check_askable(room, token, user)
        requests = open_requests(room)
        if earlier := requests.filter(asker=user, name=name).first():
            return earlier
        room.requests.exclude(pk__in=requests.exclude(asker=user).values("pk")).delete()
        in_use = set(requests.values_list("code", flat=True))
        code = next(code for code in iter(new_code, None) if code not in in_use)
        return room.requests.create(asker=user, name=name, code=code)


def approve(me: Resident, code: str, place_id: int | None = None) -> Resident:
    """Without `place_id`, it is the place of the name that the asker gave."""
    ratelimits.consume("codes", me.user_id)
    asked = open_requests(me.room).filter(code=code_in(code)).exclude(asker=me.user_id)
    with locked_room_for(
        me, [*asked.values_list("asker", flat=True), *askable(me.room).values_list("user", flat=True)]
    ) as room:
        request = asked.select_related("asker").first()
        if request is None:
            raise NotPossible(_("That is not the code, or it is more than ten minutes old."))
        places = list(askable(room).exclude(user__in=[me.user_id, request.asker_id]).select_related("user"))
        place = next((each for each in places if each.pk == place_id), None) if place_id else likeliest(request, places)
        if place is None:
            raise NotPossible(_("Choose whose place it is. Only a guest’s can be given."))
        if friends.any_block([place.user, request.asker]) or room.keeper_id in friends.blocked_ids(request.asker):
            raise NotPossible(_("That place cannot be given to this browser."))
        _record_handover(room, place, me)
        _move(room, place, request.asker, is_undo=False)
    return place


def _record_handover(room: Room, place: Resident, approver: Resident) -> None:
    if presence.online([place.user_id]):
        raise NotPossible(seat_handover.STILL_HERE % {"name": place.name})
    PlaceHandover.objects.create(resident=place, giver=place.user, approver=approver, link=room.token)
    queue.lost_place(place.user, place)


def to_take_back(user: User, room_id: int | None = None) -> list[PlaceHandover]:
    """Oldest first."""
    given = user.places_given.filter(taken_back=None).select_related("resident__room").order_by("pk")
    places = ((each, each.resident.current) for each in (given.filter(resident__room=room_id) if room_id else given))
    return [handover for handover, place in places if place.is_in and place.user_id != user.pk]


def take_back(room_id: int, user: User) -> None:
    """Later handovers of the place are undone too. Whoever had it keeps any place that they had before."""
    holders = [handover.resident.current.user_id for handover in to_take_back(user, room_id)]
    with locked_room(room_id, [user.pk, *holders]) as room:
        locks.lock_or_raise([user.pk])
        if not (handovers := to_take_back(user, room_id)):
            raise NotPossible(_("You have no place to take back here."))
        _give_back(room, handovers[0].resident, user, since=handovers[0], is_in=True)


def _give_back(room: Room, place: Resident, owner: User, since: PlaceHandover | None, is_in: bool) -> None:
    if made := Merge.objects.filter(source=place).first():
        merged, place = made.into.current, merging.split(made)
        merging.rename(merged, merged.user.name)
    holder, own = place.user, []
    if since:
        place.handovers.filter(pk__gte=since.pk, taken_back=None).update(taken_back=timezone.now())
        for made in place.merges.filter(handover__gte=since.pk).order_by("-pk"):
            own.append((merging.split(made), made.was_in))
    _move(room, place, owner, is_undo=True, is_in=is_in)
    if own:
        # One person has one place, so any others of the holder's are merged with these.
        _move(room, own[0][0], holder, is_undo=True, is_in=any(was_in for _place, was_in in own))


def _move(room: Room, place: Resident, taker: User, is_undo: bool, is_in: bool = True) -> None:
    """The place becomes the taker's only one. It is in the room if `is_in`, or if one of their others was."""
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
            _record_handover(room, source, me)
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
        since = made.source.handovers.filter(taken_back=None).order_by("pk").last() if made.was_in else None
        _give_back(room, made.source, made.source.user, since, is_in=made.was_in and made.into.current.is_in)
    return room.residents.get(pk=made.source_id)

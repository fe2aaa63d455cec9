"""Proposing, answering and cancelling an evening, and the worker's job that reminds people and moves evenings on."""

from contextlib import suppress

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import friends, ratelimits
from accounts.exceptions import NotPossible
from live.scheduler import run_safely
from lobby.models import Evening, Resident, Room
from lobby.notifications import queue
from lobby.rooms.room_locks import locked_room, locked_room_for


def propose(me: Resident, evening: Evening) -> Evening:
    """Stores an evening, and tells the others. If the room already has it, that one is returned."""
    with locked_room_for(me) as room:
        same = room.evenings.filter(starts=evening.starts, is_weekly=evening.is_weekly).first()
        if same is None:
            if room.evenings.count() >= Evening.MOST:
                message = _("This room has %(most)d game evenings, which is the limit. Please cancel one first.")
                raise NotPossible(message % {"most": Evening.MOST})
            ratelimits.consume("rooms", me.user.phone_id)
            evening.room, evening.proposer = room, me
            evening.is_reminded = evening.starts - timezone.now() <= Evening.REMINDER_BEFORE
            evening.save()
            _notify(evening, apart_from=me.user.phone_id)
        (same or evening).answers.update_or_create(resident=me, defaults={"is_coming": True})
    return same or evening


def answer(me: Resident, pk: int, is_coming: bool) -> None:
    with locked_room_for(me) as room:
        _evening_in(room, pk).answers.update_or_create(resident=me, defaults={"is_coming": is_coming})


def cancel(me: Resident, pk: int) -> None:
    """Only its proposer or the keeper may."""
    with locked_room_for(me, as_keeper=_evening_in(me.room, pk).proposer.current != me) as room:
        room.evenings.filter(pk=pk).delete()


def _evening_in(room: Room, pk: int) -> Evening:
    if (evening := room.evenings.filter(pk=pk).first()) is None:
        raise NotPossible(_("That game evening is over, or was cancelled."))
    return evening


def _notify(evening: Evening, apart_from: int | None = None) -> None:
    """Queues one notification for each phone."""
    people = evening.room.active_residents.select_related("user").order_by("-pk")
    for phone_id, user in {place.user.phone_id: place.user for place in people}.items():
        if phone_id != apart_from and evening.proposer.user_id not in friends.muted_or_blocked_ids(user):
            queue.evening(user, evening)


def advance_due() -> None:
    """The worker's job."""
    now = timezone.now()
    is_due = Q(starts__lte=now - Evening.LASTS) | Q(is_reminded=False)
    due = Evening.objects.filter(is_due, starts__lte=now + Evening.REMINDER_BEFORE)
    for pk, room_id in due.values_list("pk", "room"):
        run_safely(_advance, pk, room_id)


def _advance(pk: int, room_id: int) -> None:
    with suppress(NotPossible), locked_room(room_id) as room:
        evening, now = _evening_in(room, pk), timezone.now()
        if evening.starts <= now - Evening.LASTS and not evening.is_weekly:
            evening.delete()
        elif evening.starts <= now - Evening.LASTS:
            evening.starts, evening.is_reminded = evening.first_start_after(now - Evening.LASTS), False
            evening.save()
            evening.answers.all().delete()
        elif not evening.is_reminded and evening.starts <= now + Evening.REMINDER_BEFORE:
            evening.is_reminded = True
            evening.save()
            _notify(evening)

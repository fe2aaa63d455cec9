"""What the keeper and the players do about a championship."""

import random
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import ratelimits
from accounts.exceptions import NotPossible
from accounts.models import User
from live.hub import notify_pages
from live.scheduler import run_safely
from lobby.models import Championship, Entry, Pairing, Resident
from lobby.rooms import room_matches
from lobby.rooms.room_locks import locked_room, locked_room_for

from . import draws, progress
from .bracket import Bracket


def announce(me: Resident, **fields: Any) -> Championship:
    ratelimits.consume("rooms", me.user_id)
    with locked_room_for(me, as_keeper=True) as room:
        if room.championships.filter(finished=None).exists():
            raise NotPossible(_("This room already has a championship. Finish it first, or cancel it."))
        return room.championships.create(**fields)


@contextmanager
def _locked_championship(
    me: Resident, pk: int, as_keeper: bool = False, newcomers: Sequence[int] = ()
) -> Iterator[Championship]:
    with locked_room_for(me, [*progress.entrants(pk), *newcomers], as_keeper) as room:
        championship = room.championships.filter(pk=pk, finished=None).first()
        if championship is None:
            raise NotPossible(_("This championship is over."))
        yield championship
        if championship.began and championship.pk:
            progress.advance(championship)


def enter(me: Resident, pk: int, people: Sequence[Resident] = ()) -> None:
    """Enters `people`, or else `me`. Only the keeper may enter someone who plays on another phone."""
    people = people or [me]
    is_for_others = any(person.user.phone_id != me.user.phone_id for person in people)
    with _locked_championship(me, pk, is_for_others, [person.user_id for person in people]) as championship:
        field, ids = Bracket(championship), [person.pk for person in people]
        entered = [entry.resident_id for entry in field.people if not entry.has_withdrawn]
        if not (new := me.room.active_residents.filter(pk__in=ids).exclude(pk__in=entered)):
            return
        if championship.began and not field.takes_latecomers:
            raise NotPossible(_("Too late: the championship has already begun."))
        if championship.began and championship.is_for_pairs and len(new) != 2:
            raise NotPossible(_("This championship is for pairs. Choose two people to join together."))
        if len(field.people) + len(new) > Championship.MOST:
            raise NotPossible(_("A championship can have at most %(most)d players.") % {"most": Championship.MOST})
        entries = [championship.entries.create(resident=person) for person in new.order_by("pk")]
        if championship.began:
            draws.add_latecomers(field, entries)


def make_pair(me: Resident, pk: int, people: Sequence[Resident]) -> None:
    """Makes two entrants partners, in place of any that they had. Only the keeper may do so for other people."""
    with _locked_championship(me, pk, as_keeper=me not in people) as championship:
        entries = championship.entries.filter(resident__in=people)
        if championship.began or not championship.is_for_pairs or len(entries) != 2:
            raise NotPossible(_("Choose two different people who have joined the championship."))
        championship.entries.filter(Q(pk__in=entries) | Q(partner__in=entries)).update(partner=None)
        championship.entries.filter(pk=entries[0].pk).update(partner=entries[1])


def withdraw(me: Resident, pk: int, resident: Resident) -> None:
    """Withdraws a resident. Only the keeper may withdraw someone who plays on another phone."""
    with _locked_championship(me, pk, as_keeper=resident.user.phone_id != me.user.phone_id):
        drop(resident)


def drop(resident: Resident) -> None:
    """Withdraws a resident from the current championship, and their partner too once it has begun.

    The room must be locked. `advance` then ends their matches.
    """
    entries = Entry.objects.filter(resident=resident, championship__finished=None)
    entries.filter(championship__began=None).delete()
    with_partners = Entry.objects.filter(Q(pk__in=entries) | Q(partner__in=entries) | Q(lead__in=entries))
    if with_partners.update(has_withdrawn=True):
        Championship.objects.filter(room=resident.room_id, finished=None).update(due=timezone.now())


def begin(me: Resident, pk: int, lots: random.Random | None = None) -> None:
    with _locked_championship(me, pk, as_keeper=True) as championship:
        if not championship.began:
            draws.make_draw(Bracket(championship), lots or random.SystemRandom())


def begin_due() -> None:
    """The worker's job. It begins the championships whose evening has come."""
    due = Championship.objects.filter(began=None, finished=None, evening__starts__lte=timezone.now())
    for pk, room_id in due.values_list("pk", "room"):
        run_safely(_begin_at_its_time, pk, room_id)


def _begin_at_its_time(pk: int, room_id: int) -> None:
    """With too few people, it is left for the keeper to begin."""
    with suppress(NotPossible), locked_room(room_id, progress.entrants(pk)) as room:
        for championship in room.championships.filter(pk=pk, began=None):
            if (field := Bracket(championship)).has_enough_people:
                draws.make_draw(field, random.SystemRandom())
                progress.advance(championship)
            room.championships.filter(pk=pk).update(evening=None)


def call_off(me: Resident, pk: int) -> None:
    """Deletes the championship. Its matches stay in the room, as ordinary ones."""
    with _locked_championship(me, pk, as_keeper=True) as championship:
        for user_id in progress.entrants(pk):
            notify_pages(user_id)
        room_matches.make_ordinary(championship.matches.all())
        championship.delete()


def calls_for(user: User) -> QuerySet[Pairing]:
    """Returns the pairings that wait for their players to be ready, and have one of the people on the user's phone."""
    rooms = user.residences.filter(is_in=True).values("room")
    running = Championship.objects.filter(room__in=rooms, finished=None)
    # Every page asks, and usually there is none.
    if not (ids := list(running.values_list("pk", flat=True))):
        return Pairing.objects.none()
    on_phone = Q(resident__user__in=user.phone_people) | Q(partner__resident__user__in=user.phone_people)
    own = list(Entry.objects.filter(on_phone, championship__in=ids, has_withdrawn=False).values_list("pk", flat=True))
    has_one = Q(first__in=own) | Q(second__in=own) | Q(third__in=own) | Q(fourth__in=own)
    return Pairing.objects.filter(has_one, state=Pairing.State.CALLED).select_related("championship__room")


def be_ready(me: Resident, pk: int) -> Pairing:
    """Marks the people of this phone as ready for their next match, and starts it if all its players are."""

    def own(entries: list[Entry]) -> list[Entry]:
        return [entry for entry in entries if entry.resident.user.phone_id == me.user.phone_id]

    with _locked_championship(me, pk) as championship:
        progress.advance(championship)
        is_on = (Pairing.State.CALLED, Pairing.State.PLAYING)
        current = (each for each in Bracket(championship).pairings if own(each.players) and each.state in is_on)
        # After a merge of two entries there can be two. The one that waits for this person comes first.
        pairing = min(current, key=lambda each: each.state == each.State.PLAYING or not own(each.awaited), default=None)
        if pairing and pairing.state == Pairing.State.CALLED:
            _mark_ready(championship, pairing, own(pairing.players))
    # Raised only now, so that what `advance` has decided is kept.
    if pairing is None:
        raise NotPossible(_("You have no match to play now."))
    return pairing


def _mark_ready(championship: Championship, pairing: Pairing, entries: list[Entry]) -> None:
    is_news = any(entry in pairing.awaited for entry in entries)
    pairing.came |= {str(entry.pk): timezone.now().timestamp() for entry in entries}
    if not pairing.awaited:
        progress.start_if_still_ready(championship, pairing)
        return
    if is_news:
        progress.notify_awaited(pairing)
    progress.save(pairing)

"""What the keeper and the players do about a championship."""

import random
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import ratelimits
from accounts.exceptions import NotPossible
from accounts.models import User
from live import presence
from live.hub import notify_pages
from lobby.models import Championship, Entry, Pairing, Resident
from lobby.notifications import queue
from lobby.rooms import room_matches
from lobby.rooms.room_locks import locked_room_for

from . import progress, schedules

STAYS_READY = timedelta(minutes=2)
"""After that, someone is ready only while they have the site open."""


def announce(me: Resident, **fields: Any) -> Championship:
    ratelimits.consume("rooms", me.user_id)
    with locked_room_for(me, as_keeper=True) as room:
        if room.championships.filter(finished=None).exists():
            raise NotPossible(_("This room already has a championship. Finish it first, or cancel it."))
        return room.championships.create(**fields)


@contextmanager
def _locked_championship(me: Resident, pk: int, as_keeper: bool = False) -> Iterator[Championship]:
    with locked_room_for(me, progress.entrants(pk), as_keeper) as room:
        championship = room.championships.filter(pk=pk, finished=None).first()
        if championship is None:
            raise NotPossible(_("This championship is over."))
        yield championship
        if championship.began and championship.pk:
            progress.advance(championship)


def enter(me: Resident, pk: int) -> None:
    with _locked_championship(me, pk) as championship:
        if championship.entries.filter(resident=me, has_withdrawn=False).exists():
            return
        if championship.began:
            raise NotPossible(_("Too late: the championship has already begun."))
        if championship.entries.count() >= Championship.MOST:
            raise NotPossible(_("A championship can have at most %(most)d players.") % {"most": Championship.MOST})
        championship.entries.create(resident=me)


def withdraw(me: Resident, pk: int, resident: Resident) -> None:
    """Withdraws a resident. Only the keeper may withdraw someone else."""
    with _locked_championship(me, pk, as_keeper=resident != me):
        drop(resident)


def drop(resident: Resident) -> None:
    """Withdraws a resident from the current championship.

    The room must be locked. `advance` then ends their matches.
    """
    entries = Entry.objects.filter(resident=resident, championship__finished=None)
    entries.filter(championship__began=None).delete()
    if entries.update(has_withdrawn=True):
        Championship.objects.filter(room=resident.room_id, finished=None).update(due=timezone.now())


def begin(me: Resident, pk: int, lots: random.Random | None = None) -> None:
    with _locked_championship(me, pk, as_keeper=True) as championship:
        if championship.began:
            return
        entries = list(championship.entries.all())
        if len(entries) < Championship.FEWEST:
            raise NotPossible(_("A championship needs at least %(least)d players.") % {"least": Championship.FEWEST})
        (lots or random.SystemRandom()).shuffle(entries)
        for lot, entry in enumerate(entries):
            entry.lot = lot
        Entry.objects.bulk_update(entries, ["lot"])
        by_lot: dict[int | None, Entry] = dict(enumerate(entries))
        rounds = (schedules.knockout if championship.is_knockout else schedules.round_robin)(len(entries))
        Pairing.objects.bulk_create(
            Pairing(championship=championship, round=number, slot=slot, first=by_lot.get(one), second=by_lot.get(other))
            for number, pairs in enumerate(rounds, 1)
            for slot, (one, other) in enumerate(pairs)
        )
        championship.began = timezone.now()
        championship.save(update_fields=["began"])


def call_off(me: Resident, pk: int) -> None:
    """Deletes the championship. Its matches stay in the room, as ordinary ones."""
    with _locked_championship(me, pk, as_keeper=True) as championship:
        for user_id in progress.entrants(pk):
            notify_pages(user_id)
        room_matches.make_ordinary(championship.matches.all())
        championship.delete()


def calls_for(user: User) -> QuerySet[Pairing]:
    """Returns the user's pairings that wait for both players to say that they are ready."""
    entries = Entry.objects.filter(resident__user=user, has_withdrawn=False, championship__finished=None)
    called = Pairing.objects.filter(Q(first__in=entries) | Q(second__in=entries), state=Pairing.State.CALLED)
    return called.select_related("championship__room", "first__resident", "second__resident", "ready__resident")


def be_ready(me: Resident, pk: int) -> Pairing:
    """Marks the resident as ready, and starts the match if the opponent is too.

    An opponent who was ready and has left the site must say so again.
    """
    with _locked_championship(me, pk) as championship:
        progress.advance(championship)
        field = progress.Bracket(championship)
        own = next((entry for entry in field.entries if entry.resident == me), None)
        is_on = (Pairing.State.CALLED, Pairing.State.PLAYING)
        current = (each for each in field.pairings if own in each.sides and each.state in is_on)
        # After a merge of two entries there can be two. The one that waits for this person comes first.
        pairing = min(current, key=lambda each: each.state == each.State.PLAYING or each.ready == own, default=None)
        if pairing and own and pairing.state == Pairing.State.CALLED:
            _mark_ready(championship, pairing, own)
    # Raised only now, so that what `advance` has decided is kept.
    if pairing is None:
        raise NotPossible(_("You have no match to play now."))
    return pairing


def _mark_ready(championship: Championship, pairing: Pairing, own: Entry) -> None:
    (opponent,) = (entry for entry in pairing.sides if entry != own)
    if pairing.ready == opponent and _is_still_ready(pairing, opponent):
        progress.start(championship, pairing)
    else:
        if pairing.ready != own:
            queue.call(opponent.resident.user, pairing)
        pairing.both_came |= pairing.ready == opponent
        pairing.ready, pairing.ready_since = own, timezone.now()
    pairing.save()
    for entry in pairing.sides:
        notify_pages(entry.resident.user_id)


def _is_still_ready(pairing: Pairing, entry: Entry) -> bool:
    is_recent = pairing.ready_since is not None and timezone.now() - pairing.ready_since < STAYS_READY
    return is_recent or bool(presence.online([entry.resident.user_id]))

"""Merges two places that are one person's, and splits them again. The room and both users must be locked."""

from contextlib import suppress

from django.db.models import Count, Exists, OuterRef, QuerySet

from accounts.exceptions import NotPossible
from accounts.models import User
from games.history import throws
from games.models import Result, Seat
from games.services import seat_handover
from live.hub import notify_pages
from lobby.models import Merge, Resident, RoomMessage, Score
from lobby.rooms.championships.merging import combine_entries

from . import scoring
from .manage import ensure_keeper
from .resident_names import give_name
from .room_locks import locked_room

BELONGINGS = {"scores": "resident", "messages": "resident", "entries": "resident", "titles": "winner"}
"""A resident's relations, each with the field that points back."""
BATCH = 500


def seats_of(place: Resident) -> QuerySet[Seat]:
    scores = Score.objects.filter(resident=place, played=OuterRef("match"), number=OuterRef("number"))
    return Seat.objects.filter(Exists(scores), user=place.user_id)


def move_seats(place: Resident, taker: User, is_undo: bool = False) -> None:
    if place.user != taker:
        seat_handover.move_all(seats_of(place), place.user, taker, is_undo)
        for user in (place.user, taker):
            throws.recount(user.pk)
            notify_pages(user.pk)


def rename(place: Resident, name: str) -> None:
    """Renames a place, and its seats in the room's matches."""
    give_name(place, name)
    seat_handover.rename_all(seats_of(place), place.name)


def merge(source: Resident, into: Resident, is_by_keeper: bool = False) -> None:
    """`into` gets all that the source had. Their matches against each other then count for neither."""
    combine_entries(source, into)
    rows = {name: getattr(source, name).all() for name in BELONGINGS}
    rows["entries"] = rows["entries"].exclude(championship__in=into.entries.values("championship"))
    moved = {name: list(each.values_list("pk", flat=True)) for name, each in rows.items()}
    _move(moved, source, into)
    handover = into.handovers.in_force().last()
    Merge.objects.create(
        source=source, into=into, moved=moved, was_in=source.is_in, is_by_keeper=is_by_keeper, handover=handover
    )
    into.is_in |= source.is_in
    source.is_in, source.name = False, ""
    source.save(update_fields=["is_in", "name"])
    into.save(update_fields=["is_in"])
    finished = into.scores.filter(played__match__finished__isnull=False).exclude(result=Result.SHARED).order_by()
    for row in finished.values("played").annotate(seats=Count("*")).filter(seats__gt=1):
        scoring.score(row["played"])


def split(made: Merge) -> Resident:
    """Undoes a merge, and returns its source. That is not yet in the room, and belongs to the merged place's user."""
    source, holder = made.source, made.into.current
    _move(made.moved, holder, source)
    made.delete()
    source.user = holder.user
    source.save(update_fields=["user"])
    for match_id in set(source.scores.filter(result=Result.SHARED).values_list("played", flat=True)):
        scoring.score(match_id)
    return source


def _move(ids: dict[str, list[int]], giver: Resident, taker: Resident) -> None:
    for name, field in BELONGINGS.items():
        for start in range(0, len(ids[name]), BATCH):
            getattr(giver, name).filter(pk__in=ids[name][start : start + BATCH]).update(**{field: taker})


def take_over(guest: User, user: User) -> None:
    """Gives a guest's places to the user. Where both have a place in a room, the two are merged."""
    RoomMessage.objects.filter(author=guest).update(author=user)
    guest.place_requests.update(asker=user)
    guest.places_given.update(giver=user)
    for room_id in sorted(set(guest.residences.filter(merge=None).values_list("room", flat=True))):
        with suppress(NotPossible), locked_room(room_id) as room:
            places = room.residents.filter(user__in=[guest, user], merge=None)
            kept, *others = sorted(places, key=lambda place: (place.user_id != user.pk, not place.is_in, place.pk))
            for other in others:
                merge(other, into=kept)
            places.update(user=user)
            give_name(kept, user.name)
            ensure_keeper(room)
    guest.residences.update(user=user)

"""Applies changes of an account to its matches. There may be thousands, so the work is done in batches."""

from collections import defaultdict
from collections.abc import Callable
from itertools import groupby

from django.db.models import F, QuerySet

from accounts.models import User
from games import selectors
from games.models import Match, Message, Seat, Source
from live.database import in_batches

from .seat_handover import reseat
from .seat_names import make_names_distinct
from .table import table_of, tables_of

MOST_PUBLISHED = 20
"""A change is published to this many of the user's latest matches. The others get it with the next heartbeat."""
MATCH_BATCH, ROW_BATCH = 20, 500
MOST_RESIGNED = 60
"""In one call of `erase`, because the person is waiting for the first."""


def refresh_pages(user: User) -> None:
    """Makes the open pages of the user's unfinished matches update."""
    newest_first = list(selectors.playing(user.pk).order_by("-match__moved").values_list("match", flat=True))
    for step in in_batches(newest_first[MOST_PUBLISHED:], ROW_BATCH):
        Match.objects.filter(pk__in=step).update(revision=F("revision") + 1)
    with tables_of(newest_first[:MOST_PUBLISHED], wait=True) as tables:
        for table in tables.values():
            table.change()


def _ids(seats: QuerySet[Seat]) -> list[str]:
    return sorted(set(seats.values_list("match_id", flat=True)))


def rename(user: User, old_name: str) -> None:
    """Renames the user's seats. Other people who played at the user's device keep their names."""
    _name_seats(user, user.name, lambda seat, is_sole: is_sole or seat.name in (old_name, ""))
    refresh_pages(user)


def _name_seats(user: User, name: str, is_theirs: Callable[[Seat, bool], bool]) -> None:
    """Renames each seat of the user for which `is_theirs(seat, is the user's only seat in the match)` is true."""
    for match_ids in in_batches(_ids(user.seats.all()), ROW_BATCH // 2):
        everyone = Seat.objects.filter(match__in=match_ids).only(
            "match", "number", "game", "name", "user", "is_guest", "bot"
        )
        renamed = defaultdict(list)
        for _, table in groupby(everyone.order_by("match", "number"), lambda seat: seat.match_id):
            before = {seat: seat.name for seat in table}
            own = [seat for seat in before if seat.user_id == user.pk]
            for seat in own:
                if is_theirs(seat, len(own) == 1):
                    seat.name = name
            make_names_distinct(list(before), user.pk)
            for seat, old_name in before.items():
                if seat.name != old_name:
                    renamed[seat.name].append(seat.pk)
        for new_name, seats in renamed.items():
            Seat.objects.filter(pk__in=seats).update(name=new_name)


def take_over(guest: User, user: User) -> None:
    """Moves a guest's seats and messages to a user.

    If both had a seat in a match, each seat keeps its name, and the match becomes a one-device match.
    """
    Message.objects.filter(author=guest).update(author=user)
    guest.seats_given.update(giver=user)
    guest.seats_taken.update(taker=user)
    guest.seat_requests.update(asker=user)
    for match_id in _ids(user.seats.filter(match__seats__user=guest)):
        _join_seats(match_id, guest, user)
    # Locks the unfinished matches. One that ended meanwhile would store the guest as a rival again.
    list(Match.objects.select_for_update(no_key=True).filter(pk__in=selectors.playing(guest.pk).values("match")))
    guest.seats.update(is_guest=user.is_guest)
    _name_seats(guest, user.name, lambda seat, is_sole: is_sole or seat.name in (guest.name, ""))
    guest.seats.update(user=user)
    Seat.objects.filter(rival=guest).update(rival=user)
    refresh_pages(user)


def _join_seats(match_id: str, guest: User, user: User) -> None:
    with table_of(match_id) as table:
        for seat in table.seats:
            if seat.user_id == guest.pk:
                reseat(table, seat, user, seat.name)


def erase(user: User) -> bool:
    """Removes the user's name and messages, and resigns their latest unfinished matches. It is safe to run again.

    Returns whether there may be more matches to resign.
    """
    user.seats.exclude(name="", is_guest=False).update(name="", is_guest=False)
    Message.objects.filter(author=user).delete()
    unfinished = selectors.playing(user.pk).order_by("-match__moved").values_list("match", flat=True)
    latest = list(unfinished[:MOST_RESIGNED])
    for match_ids in in_batches(sorted(set(latest)), MATCH_BATCH):
        with tables_of(match_ids, wait=True) as tables:
            for table in tables.values():
                table.change()
                for seat in table.seats:
                    is_in = not (table.position.outcome or table.rules.has_left(table.position, seat.number))
                    if seat.user_id == user.pk and is_in:
                        table.append(seat.number, f"resign {seat.number}", Source.PLAYER)
    return len(latest) == MOST_RESIGNED and list(unfinished[:MOST_RESIGNED]) != latest

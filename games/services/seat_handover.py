"""Handing a guest's seats over to another browser. games.models.handover describes the steps."""

from collections.abc import Sequence

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _

from accounts import friends, ratelimits
from accounts.exceptions import NotPossible
from accounts.models import User
from games.models import Handover, Match, Seat, SeatRequest
from games.models.handover import Requests, check_is_away
from games.signals import seat_moved
from live.hub import notify_pages, publish_on_commit, user_group

from .results import save_results
from .seat_names import make_names_distinct
from .table import Table, table_of, tables_of


def askable(match: Match, seats: Sequence[Seat], user: User | None) -> list[Seat]:
    """The seats that this visitor could ask for: guests' that are still in, with another player there to vouch.

    In a room's match, a guest asks for their whole place in the room instead.
    """
    users = [seat.user_id for seat in seats if seat.user_id]
    if match.is_public or match.is_from_a_room or match.finished or len(set(users)) < 2 or (user and user.pk in users):
        return []
    position = match.rules.load(match.position)
    guests = (seat for seat in seats if seat.user and seat.user.is_guest and seat.user.is_active)
    return [seat for seat in guests if not match.rules.has_left(position, seat.number)]


def check(match: Match, seats: Sequence[Seat], number: int | None, user: User | None) -> Seat:
    seat = next((seat for seat in askable(match, seats, user) if seat.number == number), None)
    if seat is None or (user and not friends.blocked_ids(user).isdisjoint(each.user_id for each in seats)):
        raise NotPossible(_("You cannot ask for that seat."))
    check_is_away(seat.user_id or 0, seat.shown_name)
    return seat


def requests_in(match_id: str) -> Requests[SeatRequest]:
    return SeatRequest.objects.filter(seat__match=match_id).select_related("seat")


def ask(match_id: str, number: int | None, user: User) -> SeatRequest:
    ratelimits.consume("people", user.pk)
    with table_of(match_id) as table:
        seat = check(table.match, table.seats, number, user)
        table.change()
        return requests_in(match_id).issue(user, seat=seat)


def approve(match_id: str, code: str, user: User) -> Seat:
    ratelimits.consume("codes", user.pk)
    with table_of(match_id) as table:
        own = next((seat for seat in table.seats if seat.user_id == user.pk), None)
        requests = requests_in(match_id).exclude(seat__user=user)
        request = (requests if own else requests.none()).get_by_code(code)
        seat = check(table.match, table.seats, request.seat.number, request.asker)
        handover = Handover.objects.create(seat=seat, giver=seat.user, taker=request.asker, approver=own)
        _give(table, seat, request.asker)
        seat_moved.send(Match, match=table.match, user=handover.giver)
    return seat


def to_take_back(user: User) -> QuerySet[Handover]:
    given = user.seats_given.in_force().filter(approver__isnull=False)
    return given.exclude(seat__user=user).select_related("seat")


def take_back(match_id: str, user: User) -> set[int]:
    """Returns a seat to the user, and undoes later handovers of it.

    Returns the ids of the users whose seats changed.
    """
    with table_of(match_id) as table:
        handover = to_take_back(user).filter(seat__match=match_id).first()
        if handover is None:
            raise NotPossible(_("You have no seat to take back here."))
        seat = table.seats[handover.seat.number]
        seat.handovers.filter(pk__gte=handover.pk).mark_taken_back()
        changed = {user.pk, seat.user_id or user.pk}
        _give(table, seat, user)
    return changed


def move_all(seats: QuerySet[Seat], giver: User, taker: User, is_undo: bool = False) -> None:
    """Gives the taker those of these seats that the giver has, finished or not. Each keeps its name."""
    seats = seats.filter(user=giver)
    if is_undo:
        Handover.objects.filter(seat__in=seats, approver=None).mark_taken_back()
    else:
        new_tables = seats.exclude(match__in=taker.seats.values("match")).values_list("pk", flat=True)
        Handover.objects.bulk_create(Handover(seat_id=pk, giver=giver, taker=taker) for pk in new_tables)
    # A result depends on whether someone has two seats. All other finished matches need no more than an update.
    with_care = seats.filter(Q(match__finished=None) | Exists(_beside().filter(user__in=[giver, taker])))
    chosen = dict(with_care.values_list("pk", "match"))
    with tables_of(set(chosen.values()), wait=True) as tables:
        for table in tables.values():
            for seat in table.seats:
                if seat.pk in chosen:
                    _give(table, seat, taker, seat.name)
    Seat.objects.filter(rival=giver, match__in=seats.values("match")).update(rival=taker)
    seats.update(user=taker, is_guest=taker.is_guest)


def rename_all(seats: QuerySet[Seat], name: str) -> None:
    """Renames the seats, except where another seat of the match has that name or the same user."""
    seats = seats.exclude(name=name).exclude(Exists(_beside().filter(Q(name=name) | Q(user=OuterRef("user")))))
    unfinished = list(seats.filter(match__finished=None).values_list("match", flat=True))
    seats.update(name=name)
    with tables_of(unfinished, wait=True) as tables:
        for table in tables.values():
            table.change()


def _beside() -> QuerySet[Seat]:
    return Seat.objects.filter(match=OuterRef("match")).exclude(pk=OuterRef("pk"))


def reseat(table: Table, seat: Seat, user: User, name: str = "") -> None:
    """Changes a seat's user.

    If they then have two seats, the match is unrated. If they have all, it loses its clock.
    """
    seat.user, seat.is_guest, seat.name = user, user.is_guest, name or user.name
    seat.phone_id, seat.language = user.phone_id, user.language
    make_names_distinct(table.seats, user.pk)
    Seat.objects.bulk_update(table.seats, ["user", "is_guest", "name"])
    save_results(table.match, table.seats)
    table.change()
    if sum(each.user_id == user.pk for each in table.seats) > 1:
        table.change(is_rated=False)
    if all(each.user_id in (user.pk, None) for each in table.seats):
        table.change(clock=0, deadline=None)


def _give(table: Table, seat: Seat, user: User, name: str = "") -> None:
    notify_pages(seat.user_id or user.pk)
    seat.requests.all().delete()
    reseat(table, seat, user, name)
    if not table.match.finished:
        publish_on_commit(user_group(user.pk), {"type": "match_started", "id": table.match.pk})

"""What a change to an account does to its matches."""

from collections.abc import Callable
from itertools import groupby

from django.db.models import QuerySet

from accounts.models import User
from games import selectors
from games.models import Message, Seat, Source

from .naming import tell_apart
from .results import save_results
from .table import table_of


def show_again(user: User) -> None:
    """Have the pages of the user's unfinished matches look again."""
    for match_id in _ids(selectors.playing(user.pk)):
        with table_of(match_id) as table:
            table.change()


def _ids(seats: QuerySet[Seat]) -> list[str]:
    return sorted(set(seats.values_list("match_id", flat=True)))


def rename(user: User, old_name: str) -> None:
    """Other people at the user's device keep their own names."""
    _name_seats(user, lambda seat, is_sole: is_sole or seat.name == old_name)
    show_again(user)


def _name_seats(user: User, is_theirs: Callable[[Seat, bool], bool]) -> None:
    """`is_theirs` is asked of each of the user's seats, with whether it is their only one at its table."""
    everyone = list(Seat.objects.filter(match__in=user.seats.values("match")).order_by("match", "number"))
    before = {seat.pk: seat.name for seat in everyone}
    for _, table in groupby(everyone, lambda seat: seat.match_id):
        seats = list(table)
        own = [seat for seat in seats if seat.user_id == user.pk]
        for seat in own:
            if is_theirs(seat, len(own) == 1):
                seat.name = user.name
        tell_apart(seats, user.pk)
    Seat.objects.bulk_update([seat for seat in everyone if seat.name != before[seat.pk]], ["name"], batch_size=200)


def take_over(guest: User, user: User) -> None:
    """Where both had a seat, each seat keeps its name, and it is a one-device match from then on."""
    shared = set(_ids(user.seats.filter(match__seats__user=guest)))
    Message.objects.filter(author=guest).update(author=user)
    guest.seats_given.update(giver=user)
    guest.seats_taken.update(taker=user)
    guest.seat_requests.update(asker=user)
    for match_id in _ids(guest.seats.all()):
        with table_of(match_id) as table:
            own = [seat for seat in table.seats if seat.user_id == guest.pk]
            for seat in own:
                keeps_name = match_id in shared or (len(own) > 1 and seat.name != guest.name)
                seat.user, seat.is_guest, seat.name = user, False, seat.name if keeps_name else user.name
            tell_apart(table.seats, user.pk)
            Seat.objects.bulk_update(table.seats, ["user", "is_guest", "name"])
            save_results(table.match, table.seats)
            table.change()
            if match_id in shared:
                table.change(is_rated=False)
            if all(seat.user_id in (user.pk, None) for seat in table.seats):
                table.change(clock=0, deadline=None)


def erase(user: User) -> None:
    """Resign what is unfinished, and take the person's name and words out of everything."""
    unfinished = _ids(selectors.playing(user.pk))
    user.seats.update(is_guest=False)
    _name_seats(user, lambda seat, is_sole: True)
    Message.objects.filter(author=user).delete()
    for match_id in unfinished:
        with table_of(match_id) as table:
            table.change()
            for seat in table.seats:
                is_in = not (table.position.outcome or table.rules.has_left(table.position, seat.number))
                if seat.user_id == user.pk and is_in:
                    table.append(seat.number, f"resign {seat.number}", Source.PLAYER)

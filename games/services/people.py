"""What a change to an account does to its matches."""

from django.db.models import QuerySet

from accounts.models import User
from games import selectors
from games.models import Message, Seat, Source

from .results import save_results
from .table import table_of


def _show_again(match_ids: list[str]) -> None:
    for match_id in match_ids:
        with table_of(match_id) as table:
            table.change()


def _ids(seats: QuerySet[Seat]) -> list[str]:
    return sorted(set(seats.values_list("match_id", flat=True)))


def rename(user: User, old_name: str) -> None:
    """Other people at the user's device keep their own names."""
    user.seats.filter(name=old_name).update(name=user.name)
    _show_again(_ids(selectors.playing(user.pk)))


def take_over(guest: User, user: User) -> None:
    """Where both had a seat, each seat keeps its name, and it is a one-device match from then on."""
    shared = set(_ids(user.seats.filter(match__seats__user=guest)))
    for match_id in _ids(guest.seats.all()):
        with table_of(match_id) as table:
            for seat in table.seats:
                if seat.user_id == guest.pk:
                    keeps_name = match_id in shared or seat.name != guest.name
                    seat.user, seat.is_guest, seat.name = user, False, seat.name if keeps_name else user.name
                    seat.save(update_fields=["user", "is_guest", "name"])
            save_results(table.match, table.seats)
            table.change()
            if match_id in shared:
                table.change(is_rated=False)
            if all(seat.user_id in (user.pk, None) for seat in table.seats):
                table.change(clock=0, deadline=None)


def erase(user: User) -> None:
    """Resign what is unfinished, and take the person's name and words out of everything."""
    unfinished = _ids(selectors.playing(user.pk))
    user.seats.update(name=user.name, is_guest=False)
    Message.objects.filter(seat__user=user).delete()
    for match_id in unfinished:
        with table_of(match_id) as table:
            table.change()
            for seat in table.seats:
                is_in = not (table.position.outcome or table.rules.has_left(table.position, seat.number))
                if seat.user_id == user.pk and is_in:
                    table.append(seat.number, f"resign {seat.number}", Source.PLAYER)

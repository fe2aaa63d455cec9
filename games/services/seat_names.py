"""Makes sure that no two names in a match look alike."""

from collections.abc import Sequence

from accounts.names.lookalikes import told_apart
from games.default_names import name_for
from games.models import Seat


def make_names_distinct(seats: Sequence[Seat], newcomer: int | None = None) -> None:
    """Changes names that look alike, without saving.

    Members keep their names before guests and bots, and other users before `newcomer`. A name that equals the default
    name is cleared, so that it is not stored in one language.
    """
    for seat in seats:
        if seat.name == name_for(seat.game, seat.number, seat.bot, seat.is_guest):
            seat.name = ""
    named = [seat for seat in seats if seat.name]

    def rank(index: int) -> tuple[bool, bool]:
        seat = named[index]
        return seat.is_guest or not seat.user_id, seat.user_id == newcomer

    for seat, name in zip(named, told_apart([seat.name for seat in named], rank), strict=True):
        seat.name = name

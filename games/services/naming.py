"""No two names at a table look alike."""

from collections.abc import Sequence

from accounts.lookalikes import told_apart
from games.models import Seat


def tell_apart(seats: Sequence[Seat], newcomer: int | None = None) -> None:
    """Members keep their names before guests and bots, and others before the user whose name is new here."""

    def rank(index: int) -> tuple[bool, bool]:
        seat = seats[index]
        return seat.is_guest or not seat.user_id, seat.user_id == newcomer

    for seat, name in zip(seats, told_apart([seat.name for seat in seats], rank), strict=True):
        seat.name = name

"""Copies a match's result to its seats."""

from collections.abc import Sequence

from games.models import Match, Result, Seat
from games.rules import Reason
from games.sql import update_rows


def mark_seats(match: Match, seats: Sequence[Seat]) -> None:
    """Sets `result`, `rival` and `finished`, without saving.

    A user's first seat gets them, so a match is listed once.
    """
    for seat in seats:
        own = [other for other in seats if seat.user_id and other.user_id == seat.user_id] or [seat]
        seat.result = _result(match, seat, shared=len(own) > 1) if seat is own[0] else Result.EXTRA
        is_duel = len(seats) == 2 and seat.result in (Result.WON, Result.LOST, Result.DRAWN)
        seat.rival_id = seats[1 - seat.number].user_id if is_duel else None
        seat.finished = match.finished if seat is own[0] else None


def save_results(match: Match, seats: Sequence[Seat]) -> None:
    mark_seats(match, seats)
    update_rows((seat, ["result", "finished", "rival"]) for seat in seats)


def _result(match: Match, seat: Seat, shared: bool) -> Result:
    if not match.finished:
        return Result.PLAYING
    if match.reason == Reason.ABORT:
        return Result.CALLED_OFF
    if match.is_practice or match.given:
        return Result.PRACTICE
    if shared:
        return Result.SHARED
    if match.winner is not None:
        return Result.WON if seat.number in match.winners else Result.LOST
    left = match.rules.has_left(match.rules.load(match.position), seat.number)
    return Result.LOST if left else Result.DRAWN

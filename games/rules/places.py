"""Playing on for second place, which is the house rule `places`. A position's `finished` lists the seats in order."""

from collections.abc import Mapping, Sequence
from typing import Any

from .errors import ImpossibleStart
from .protocol import Outcome, Reason

VALUES = ("first", "all")


def at_the_end(finished: Sequence[int], last_part: Outcome) -> tuple[tuple[int, ...], Outcome]:
    """Adds the winner of the last part, if it has one. The first seat to finish has won the whole game."""
    everyone = (*finished, *(() if last_part.winner is None else (last_part.winner,)))
    return everyone, last_part._replace(winner=next(iter(everyone), None))


def ranks_of(finished: Sequence[int], is_on_board: Sequence[bool], outcome: Outcome | None) -> dict[int, int]:
    """By seat, counted from 1. At the end, those who remain share the next rank, and those who left the one after."""
    ranks = {seat: rank for rank, seat in enumerate(finished, 1)}
    if outcome and finished:
        is_by_leaving = outcome.reason in (Reason.RESIGN, Reason.TIMEOUT)
        others = [seat for seat in range(len(is_on_board)) if seat not in ranks]
        remaining = [seat for seat in others if is_on_board[seat] and not is_by_leaving]
        ranks |= {seat: len(finished) + 1 + (seat not in remaining) * len(remaining) for seat in others}
    return ranks


def read_finished(start: Mapping[str, Any], is_on_board: Sequence[bool]) -> tuple[int, ...]:
    seats = start.get("finished") or []
    gone = [seat for seat, is_there in enumerate(is_on_board) if not is_there]
    is_valid = isinstance(seats, list) and all(type(seat) is int and seat in gone for seat in seats)
    if not is_valid or len(set(seats)) < len(seats):
        raise ImpossibleStart('"finished" must list different seats that are no longer on the board')
    return tuple(seats)

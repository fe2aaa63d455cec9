"""Which Goose positions a record may start from."""

from collections.abc import Mapping
from typing import Any

from ..errors import ImpossibleStart
from ..starts import by_seat, flags, seat_in_turn, whole_number
from .board import FINISH, START, TRAPS, Board, GoosePosition


def read_start(board: Board, players: int, start: Mapping[str, Any]) -> GoosePosition:
    squares = tuple(
        None if square is None else whole_number(square, f"seat {seat}'s square", START, FINISH)
        for seat, square in enumerate(by_seat(start, "squares", players))
    )
    waits = tuple(
        whole_number(turns, f"seat {seat}'s turns to miss", 0, board.turns_lost_on(squares[seat]) or board.hotel_turns)
        for seat, turns in enumerate(by_seat(start, "waits", players, 0))
    )
    held = flags(start, "held", players, False)
    turn = seat_in_turn(start, players)

    if FINISH in squares or squares.count(None) >= players - 1:
        raise ImpossibleStart("the game is already won")
    for seat, square in enumerate(squares):
        if square is not None and (board.is_goose(square) or board.shortcut(square)):
            raise ImpossibleStart(f"seat {seat} is on square {square}, where no piece can stay")
        if held[seat] and square not in TRAPS:
            raise ImpossibleStart(f"seat {seat} is held, but is not in the Well or the Prison")
        if held[seat] and board.traps == "miss":
            raise ImpossibleStart(f"seat {seat} is held, but under these rules nobody is")
        if waits[seat] and not board.turns_lost_on(square):
            places = "the Hotel, the Well or the Prison" if board.traps == "miss" else "the Hotel"
            raise ImpossibleStart(f"seat {seat} has turns to miss, but is not at {places}")
    for trap in TRAPS:
        if sum(is_held and square == trap for square, is_held in zip(squares, held, strict=True)) > 1:
            raise ImpossibleStart(f"two pieces are held on square {trap}")
    if squares[turn] is None:
        raise ImpossibleStart(f"seat {turn} is in turn, but has left")
    if held[turn]:
        raise ImpossibleStart(f"seat {turn} is in turn, but is held")
    if waits[turn]:
        raise ImpossibleStart(f"seat {turn} is in turn, but has turns to miss")
    return GoosePosition(squares, waits, held, turn)

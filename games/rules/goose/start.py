"""Which Goose positions a record may start from."""

from collections.abc import Mapping
from typing import Any

from games.rules.errors import Fault

from ..errors import ImpossibleStart
from ..places import read_finished
from ..starts import by_seat, flags, seat_in_turn, whole_number
from .board import FINISH, START, TRAPS, Board, GoosePosition


def read_start(board: Board, players: int, start: Mapping[str, Any]) -> GoosePosition:
    squares = tuple(
        None if square is None else whole_number(square, Fault("seat %(seat)s's square", seat=seat), START, FINISH)
        for seat, square in enumerate(by_seat(start, "squares", players))
    )
    waits = tuple(
        whole_number(
            turns,
            Fault("seat %(seat)s's turns to miss", seat=seat),
            0,
            board.turns_lost_on(squares[seat]) or board.hotel_turns,
        )
        for seat, turns in enumerate(by_seat(start, "waits", players, 0))
    )
    held = flags(start, "held", players, False)
    turn = seat_in_turn(start, players)

    if FINISH in squares or squares.count(None) >= players - 1:
        raise ImpossibleStart("the game is already won")
    for seat, square in enumerate(squares):
        if square is not None and (board.is_goose(square) or board.shortcut(square)):
            raise ImpossibleStart(
                "seat %(seat)s is on square %(square)s, where no piece can stay", seat=seat, square=square
            )
        if held[seat] and square not in TRAPS:
            raise ImpossibleStart("seat %(seat)s is held, but is not in the Well or the Prison", seat=seat)
        if held[seat] and board.traps == "miss":
            raise ImpossibleStart("seat %(seat)s is held, but under these rules nobody is", seat=seat)
        if waits[seat] and not board.turns_lost_on(square):
            if board.traps == "miss":
                raise ImpossibleStart(
                    "seat %(seat)s has turns to miss, but is not at the Hotel, the Well or the Prison", seat=seat
                )
            raise ImpossibleStart("seat %(seat)s has turns to miss, but is not at the Hotel", seat=seat)
    for trap in TRAPS:
        if sum(is_held and square == trap for square, is_held in zip(squares, held, strict=True)) > 1:
            raise ImpossibleStart("two pieces are held on square %(trap)s", trap=trap)
    if squares[turn] is None:
        raise ImpossibleStart("seat %(seat)s is in turn, but has left", seat=turn)
    if held[turn]:
        raise ImpossibleStart("seat %(seat)s is in turn, but is held", seat=turn)
    if waits[turn]:
        raise ImpossibleStart("seat %(seat)s is in turn, but has turns to miss", seat=turn)
    finished = read_finished(start, [each is not None for each in squares]) if board.places == "all" else ()
    return GoosePosition(squares, waits, held, turn, finished=finished)

"""The rules of Goose for many games at once. A test holds them equal to the real ones.

A piece is one byte: its square, or a code for being held or having turns to miss. The turn visits every
seat in order, and a piece that is skipped takes a step in which only its turns to miss change.
"""

from functools import lru_cache
from itertools import product

import numpy as np
from numpy.typing import NDArray

from games.rules.goose import Goose, GoosePosition
from games.rules.goose.board import FINISH, HOTEL, PRISON, START, WELL

Pieces = NDArray[np.uint8]

HELD = {WELL: FINISH + 1, PRISON: FINISH + 2}
WAITING = FINISH + 2
MISSING = {HOTEL: WAITING, WELL: WAITING + 3, PRISON: WAITING + 5}
"""By square, and plus the number of turns to miss."""
SQUARES = np.array([*range(FINISH + 1), *HELD, HOTEL, HOTEL, HOTEL, WELL, WELL, PRISON, PRISON], np.uint8)
_IS_TRAPPED = np.isin(SQUARES, list(HELD)) & (np.arange(len(SQUARES)) > FINISH)
ROLLS = tuple(product(range(1, 7), range(1, 7)))


def seats_from_turn(position: GoosePosition) -> list[int]:
    """The seats still in the game, beginning with the one in turn."""
    assert position.turn is not None
    count = len(position.squares)
    order = ((position.turn + offset) % count for offset in range(count))
    return [seat for seat in order if position.squares[seat] is not None]


def piece_of(position: GoosePosition, seat: int) -> int:
    square = position.squares[seat]
    assert square is not None
    if position.held[seat]:
        return HELD[square]
    return MISSING[square] + position.waits[seat] if position.waits[seat] else square


def resting_pieces(rules: Goose) -> list[int]:
    """Everything that a piece can be between turns, in a game that is not over."""
    free = [square for square in range(FINISH) if not rules.is_goose(square) and not rules.shortcut(square)]
    missing = [code + turns + 1 for square, code in MISSING.items() for turns in range(rules.turns_lost_on(square))]
    return [*free, *(HELD.values() if rules.traps == "hold" else ()), *missing]


@lru_cache(maxsize=64)
def lone_steps(rules: Goose) -> Pieces:
    """What each piece becomes after each roll, with no other piece on the board."""
    table = np.repeat(np.arange(len(SQUARES), dtype=np.uint8)[:, None], len(ROLLS), axis=1)
    stops = HELD | {square: code + turns for square, code in MISSING.items() if (turns := rules.turns_lost_on(square))}
    for piece in resting_pieces(rules):
        if piece < FINISH:
            ends = (rules.journey(0, piece, dice)[-1].to for dice in ROLLS)
            table[piece] = [stops.get(end, end) for end in ends]
        elif piece > WAITING:
            table[piece] = SQUARES[piece] if piece - 1 in MISSING.values() else piece - 1
    return table


def is_held(pieces: Pieces) -> NDArray[np.bool_]:
    return (pieces > FINISH) & (pieces <= WAITING)


def step(rules: Goose, pieces: list[Pieces], rolls: NDArray[np.uint16] | int) -> list[Pieces]:
    """The first piece takes its turn, and goes to the back of the list. A roll is an index into ROLLS."""
    origin, *others = pieces
    mover = lone_steps(rules).take(origin.astype(np.uint16) * len(ROLLS) + rolls)
    has_rolled = origin < FINISH
    is_trapped = _IS_TRAPPED.take(mover)
    trapped = np.flatnonzero(has_rolled & is_trapped)
    others = [other.copy() for other in others]
    for other in others:
        freed = trapped[SQUARES[other[trapped]] == SQUARES[mover[trapped]]]
        other[freed] = SQUARES[other[freed]]
    if rules.occupied != "share":
        _meet(rules, origin, mover, others, has_rolled & ~is_trapped & (mover != FINISH))
    # There are two traps, so only two pieces can all be held.
    if rules.deadlock == "release" and rules.traps == "hold" and len(others) == 1:
        released = trapped[is_held(others[0][trapped])]
        others[0][released] = SQUARES[others[0][released]]
    return [*others, mover]


def _meet(rules: Goose, origin: Pieces, mover: Pieces, others: list[Pieces], may: NDArray[np.bool_]) -> None:
    square = SQUARES.take(mover)
    for other in others:
        met = np.flatnonzero(may & (SQUARES.take(other) == square))
        if rules.occupied == "return":
            mover[met] = origin[met]
        else:
            met = met[square[met] != START]
            other[met] = origin[met]

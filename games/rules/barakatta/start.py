"""Which Barakatta positions a record may start from."""

from collections.abc import Mapping
from typing import Any

from ..errors import ImpossibleStart
from ..starts import by_seat, flags, seat_in_turn, whole_number
from .board import GATE, GOAL, HOME, OPPOSITE, BarakattaPosition, Board, Coins, opponent, turn_start


def read_start(board: Board, players: int, start: Mapping[str, Any]) -> BarakattaPosition:
    coins = tuple(_coins(board, seat, own) for seat, own in enumerate(by_seat(start, "coins", players)))
    killed = flags(start, "killed", players)
    turn = seat_in_turn(start, players)

    for seat, own in enumerate(coins):
        for step in set(own) - board.safe - {HOME}:
            if own.count(step) > 1 or OPPOSITE[step] in coins[opponent(seat)]:
                raise ImpossibleStart(f"two coins are on one plain box, seat {seat}'s step {step}")
        if max(own) > GATE and not killed[seat]:
            raise ImpossibleStart(f"seat {seat} has a coin past the gate without a kill")
        if min(own) == GOAL or board.is_shutout(coins, killed, seat):
            raise ImpossibleStart(f"the game is already won, by seat {seat}")
    if board.is_deadlock(coins, killed):
        raise ImpossibleStart("the game is already drawn")
    return turn_start(coins, killed, turn)


def _coins(board: Board, seat: int, steps: Any) -> Coins:
    if not isinstance(steps, list) or len(steps) != board.coins:
        raise ImpossibleStart(f"seat {seat} must have a list of {board.coins} coins")
    return tuple(sorted(whole_number(step, f"the step of seat {seat}'s coin", HOME, GOAL) for step in steps))

"""Which positions of a cowrie game a record may start from."""

from collections.abc import Mapping
from typing import Any

from ..errors import ImpossibleStart
from ..starts import by_seat, flags, seat_in_turn, whole_number
from .board import HOME, BarakattaPosition, Board, Coins, turn_start


def read_start(board: Board, players: int, start: Mapping[str, Any]) -> BarakattaPosition:
    coins = tuple(_coins(board, seat, own) for seat, own in enumerate(by_seat(start, "coins", players)))
    killed = tuple(bool(own) and flag for own, flag in zip(coins, flags(start, "killed", players), strict=True))
    turn = seat_in_turn(start, players)

    if not coins[turn]:
        raise ImpossibleStart(f"seat {turn} is in turn, but has left")
    if not board.rivals(coins, turn):
        raise ImpossibleStart(f"the game is already won, by seat {turn}")
    for seat, own in enumerate(coins):
        if own:
            _check_seat(board, coins, killed, seat)
    if board.is_deadlock(coins, killed):
        raise ImpossibleStart("the game is already drawn")
    return turn_start(coins, killed, turn)


def _check_seat(board: Board, coins: tuple[Coins, ...], killed: tuple[bool, ...], seat: int) -> None:
    own, taken = coins[seat], {*board.prey(coins, seat), *board.blocked(coins, seat)}
    for step in set(own) - board.safe - {HOME}:
        if own.count(step) > 1 or step in taken:
            raise ImpossibleStart(f"two coins are on one plain box, seat {seat}'s step {step}")
    if max(own) >= board.layout.inner and not killed[seat]:
        raise ImpossibleStart(f"seat {seat} has a coin past the gate without a kill")
    if any(killed[ally] != killed[seat] for ally in board.allies(coins, seat)):
        raise ImpossibleStart(f'seat {seat} and its partner differ in "killed", but one kill opens both gates')
    if min(own) == board.layout.goal or board.is_shutout(coins, killed, seat):
        raise ImpossibleStart(f"the game is already won, by seat {seat}")


def _coins(board: Board, seat: int, steps: Any) -> Coins:
    if steps is None:
        return ()
    if not isinstance(steps, list) or len(steps) != board.coins:
        raise ImpossibleStart(f"seat {seat} must have a list of {board.coins} coins")
    ends = board.layout.rest, board.layout.goal
    return tuple(sorted(whole_number(step, f"the step of seat {seat}'s coin", *ends) for step in steps))

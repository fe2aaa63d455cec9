"""Which positions of a cowrie game a record may start from."""

from collections.abc import Mapping
from typing import Any

from games.rules.errors import Fault

from ..errors import ImpossibleStart
from ..places import read_finished
from ..starts import by_seat, flags, seat_in_turn, whole_number
from .board import Board, Coins, CowriePosition, turn_start
from .layout import HOME


def read_start(board: Board, players: int, start: Mapping[str, Any]) -> CowriePosition:
    coins = tuple(_coins(board, seat, own) for seat, own in enumerate(by_seat(start, "coins", players)))
    killed = tuple(bool(own) and flag for own, flag in zip(coins, flags(start, "killed", players), strict=True))
    turn = seat_in_turn(start, players)

    if not coins[turn]:
        raise ImpossibleStart("seat %(seat)s is in turn, but has left", seat=turn)
    if not board.rivals(coins, turn):
        raise ImpossibleStart("the game is already won, by seat %(seat)s", seat=turn)
    for seat, own in enumerate(coins):
        if own:
            _check_seat(board, coins, killed, seat)
    if board.is_deadlock(coins, killed):
        raise ImpossibleStart("the game is already drawn")
    finished = read_finished(start, list(map(bool, coins))) if board.places == "all" else ()
    return turn_start(coins, killed, turn, finished)


def _check_seat(board: Board, coins: tuple[Coins, ...], killed: tuple[bool, ...], seat: int) -> None:
    own, taken = coins[seat], {*board.prey(coins, seat), *board.blocked(coins, seat)}
    for step in set(own) - board.safe - {HOME}:
        is_a_double = board.doubles != "none" and board.is_double(own, step)
        if (own.count(step) > 1 and not is_a_double) or step in taken:
            raise ImpossibleStart("two coins are on one plain box, seat %(seat)s's step %(step)s", seat=seat, step=step)
    if max(own) >= board.layout.inner and not killed[seat]:
        raise ImpossibleStart("seat %(seat)s has a coin past the gate without a kill", seat=seat)
    if any(killed[ally] != killed[seat] for ally in board.allies(coins, seat)):
        raise ImpossibleStart(
            'seat %(seat)s and its partner differ in "killed", but one kill opens both gates', seat=seat
        )
    if min(own) == board.layout.goal or board.is_shutout(coins, killed, seat):
        raise ImpossibleStart("the game is already won, by seat %(seat)s", seat=seat)


def _coins(board: Board, seat: int, steps: Any) -> Coins:
    if steps is None:
        return ()
    if not isinstance(steps, list) or len(steps) != board.coins:
        raise ImpossibleStart("seat %(seat)s must have a list of %(coins)s coins", seat=seat, coins=board.coins)
    ends = board.layout.rest, board.layout.goal
    return tuple(
        sorted(whole_number(step, Fault("the step of seat %(seat)s's coin", seat=seat), *ends) for step in steps)
    )

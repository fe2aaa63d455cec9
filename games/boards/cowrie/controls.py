"""The buttons of a turn in a cowrie game."""

from collections import Counter
from typing import NamedTuple

from games.analysis.cowrie.automatic import forced_move
from games.analysis.cowrie.reversals import loses_turn, will_be_reversed
from games.boards.values import View
from games.rules.cowrie import Cowrie, CowriePosition

from .coins import spots_of
from .words import move_in_words


class MoveButton(NamedTuple):
    action: str
    throw: int
    origin: int
    path: str
    kills: bool
    is_risky: bool
    """It makes a reversal certain, and another choice does not."""
    words: str = ""
    is_safe: bool = False
    is_forced: bool = False
    coins: int = 1


class Throw(NamedTuple):
    number: int
    times: int
    moves: tuple[MoveButton, ...] = ()


class Controls(NamedTuple):
    is_seated: bool
    bank: tuple[Throw, ...]
    is_in_turn: bool = False
    owed: int = 0
    will_be_reversed: bool = False
    is_forced: bool = False
    reverses: bool = True
    is_earned: bool = False
    """Whether the throw that is owed is not the turn's first."""


def controls(rules: Cowrie, view: View) -> Controls:
    position: CowriePosition = view.position
    counts = Counter(position.throws)
    if not view.is_in_turn:
        is_seated = any(position.coins[seat] for seat in view.seats)
        return Controls(is_seated, tuple(Throw(number, times) for number, times in counts.items()))
    lost = will_be_reversed(rules, position)
    forced = None if lost else forced_move(rules, position)
    # A move with the last throw cannot cause a reversal.
    warn = not lost and position.throws_left > 1
    bank = tuple(Throw(number, times, _moves(rules, view, number, warn, forced)) for number, times in counts.items())
    is_earned = bool(position.throws) or position.coins != position.coins_before
    return Controls(True, bank, True, position.throws_owed, lost, bool(forced), rules.unspent == "reverse", is_earned)


def _moves(rules: Cowrie, view: View, throw: int, warn: bool, forced: str | None) -> tuple[MoveButton, ...]:
    position, seat = view.position, view.position.turn
    moves, prey = [], rules.prey(position.coins, seat)
    for move in rules.moves_in(position, throw):
        action, origin, to = move.action, move.origin, move.to
        path = spots_of(rules, view, seat, rules.layout.route(origin, to))
        is_risky = warn and loses_turn(rules, position, action)
        told = move_in_words(rules, position, move), to in rules.safe, action == forced, move.coins
        moves.append(MoveButton(action, throw, path[0], " ".join(map(str, path)), to in prey, is_risky, *told))
    return tuple(moves)

"""The buttons of a Barakatta turn."""

from collections import Counter
from typing import NamedTuple

from games.analysis.planning import is_lost, loses_turn
from games.boards.base import View
from games.rules.barakatta import Barakatta, BarakattaPosition

from .coins import place_of


class Move(NamedTuple):
    action: str
    origin: int
    to: int
    path: str
    kills: bool
    scores: bool
    is_risky: bool
    """It makes a reversal certain, and another choice does not."""


class Throw(NamedTuple):
    number: int
    times: int
    moves: tuple[Move, ...] = ()


class Controls(NamedTuple):
    is_seated: bool
    bank: tuple[Throw, ...]
    is_in_turn: bool = False
    owed: int = 0
    is_lost: bool = False
    is_forced: bool = False
    reverses: bool = True


def controls(rules: Barakatta, view: View) -> Controls:
    position: BarakattaPosition = view.position
    counts = Counter(position.throws)
    if not view.is_in_turn:
        return Controls(bool(view.seats), tuple(Throw(number, times) for number, times in counts.items()))
    lost = is_lost(rules, position)
    bank = tuple(Throw(number, times, _moves(rules, view, number, warn=not lost)) for number, times in counts.items())
    is_forced = not (lost or position.throws_owed) and len(rules.legal(position)) == 1
    return Controls(True, bank, True, position.throws_owed, lost, is_forced, rules.unspent == "reverse")


def _moves(rules: Barakatta, view: View, throw: int, warn: bool) -> tuple[Move, ...]:
    position, seat = view.position, view.position.turn
    moves = []
    for origin, to in rules.moves_in(position, throw):
        action = f"move {throw} from {origin}"
        path = [place_of(rules, view, seat, step) for step in rules.layout.route(origin, to)]
        kills, scores = to in rules.prey(position.coins, seat), to == rules.layout.goal
        is_risky = warn and loses_turn(rules, position, action)
        moves.append(Move(action, path[0], path[-1], " ".join(map(str, path)), kills, scores, is_risky))
    return tuple(moves)

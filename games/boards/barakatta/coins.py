"""Where the coins are drawn, and what each says when it is touched."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from games.boards.base import View
from games.rules.barakatta import Barakatta
from games.rules.barakatta.board import GOAL, HOME, OPPOSITE, Obstacle, opponent

from . import floor

SHARED_BOX = 21
"""How far from the middle each player's stack stands on a box that both are on."""


class Stack(NamedTuple):
    seat: int
    place: int
    x: int
    y: int
    coins: int
    is_crowded: bool
    tip: str
    """Keys of the board's tips, each perhaps after the throw that it is about. Empty if the coin can move."""

    @property
    def row(self) -> list[int]:
        """At home the coins lie side by side."""
        return [(2 * index + 1 - self.coins) * floor.HOME_SPACING // 2 for index in range(self.coins)]


class Gate(NamedTuple):
    seat: int
    x: int
    y: int
    angle: int
    is_open: bool


def pieces(rules: Barakatta, view: View) -> list[Gate | Stack]:
    seats = range(len(view.names))
    gates = tuple(Gate(seat, *floor.gate(seat == view.bottom), view.position.killed[seat]) for seat in seats)
    return [*gates, *stacks(rules, view)]


def stacks(rules: Barakatta, view: View) -> list[Stack]:
    return [stack for seat in range(len(view.names)) for stack in _stacks(rules, view, seat)]


def _stacks(rules: Barakatta, view: View, seat: int) -> Iterator[Stack]:
    is_near = seat == view.bottom
    for step, coins in Counter(view.position.coins[seat]).items():
        place = floor.place(step, is_near)
        x, y = floor.CENTRES[place]
        is_shared = step != HOME and OPPOSITE[step] in view.position.coins[opponent(seat)]
        shift = is_shared * (SHARED_BOX if is_near else -SHARED_BOX)
        yield Stack(seat, place, x - shift, y + shift, coins, is_shared or step == HOME, _tip(rules, view, seat, step))


def _tip(rules: Barakatta, view: View, seat: int, step: int) -> str:
    position = view.position
    if step in (HOME, GOAL):
        return "home" if step == HOME else "done"
    if view.seats and seat not in view.seats:
        return "theirs"
    if seat != position.turn or not view.is_in_turn:
        return "wait"
    own, has_killed = position.coins[seat], position.killed[seat]
    landings = {throw: rules.landing(own, has_killed, step, throw) for throw in position.throws}
    obstacles = [f"{throw}:{to.name.lower()}" for throw, to in landings.items() if isinstance(to, Obstacle)]
    return "" if len(obstacles) < len(landings) else " ".join(obstacles) or "throw"

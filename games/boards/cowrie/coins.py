"""Where the coins are drawn, and what each says when it is touched."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from games.boards.values import View
from games.rules.cowrie import Cowrie
from games.rules.cowrie.board import Obstacle
from games.rules.cowrie.layout import HOME, quarters_between

from . import geometry

SHARED_BOX, PACKED_BOX = 21, 25
"""How far from the middle each stack stands on a box that two seats share, and on one that more do."""


class Stack(NamedTuple):
    seat: int
    spot: int
    x: int
    y: int
    coins: int
    is_crowded: bool
    tip: str
    """Keys of `Board.tips`, separated by spaces, such as "3:past_goal". Empty if the coin can move."""
    is_packed: bool = False
    is_double: bool = False
    is_wall: bool = False

    @property
    def classes(self) -> str:
        kinds = {"small": self.is_crowded, "packed": self.is_packed, "movable": not self.tip, "double": self.is_double}
        return " ".join(["piece", *(name for name, is_so in kinds.items() if is_so)])

    @property
    def row(self) -> list[int]:
        """The x offset of each coin at home, where the coins lie side by side."""
        spacing = geometry.TIGHT_SPACING if self.is_packed else geometry.HOME_SPACING
        return [(2 * index + 1 - self.coins) * spacing // 2 for index in range(self.coins)]


class Gate(NamedTuple):
    seat: int
    x: int
    y: int
    angle: int
    is_open: bool
    is_own: bool = False


def edge_of(view: View, seat: int) -> int:
    """Where the viewer sees the seat: 0 is the bottom, 1 the right, 2 the top and 3 the left."""
    return quarters_between(len(view.names), view.bottom, seat)


def spots_of(rules: Cowrie, view: View, seat: int, steps: Iterable[int]) -> list[int]:
    shape, edge = geometry.geometry_for(rules.layout), edge_of(view, seat)
    return [shape.spot(step, edge) for step in steps]


def pieces(rules: Cowrie, view: View) -> list[Gate | Stack]:
    shape, position = geometry.geometry_for(rules.layout), view.position
    seats = (seat for seat, own in enumerate(position.coins) if own)
    gates = (
        Gate(seat, *shape.gates[edge_of(view, seat)], position.killed[seat], seat == view.bottom) for seat in seats
    )
    return [*gates, *stacks(rules, view)]


def stacks(rules: Cowrie, view: View) -> list[Stack]:
    """One stack for each seat on each spot. Those that can move come last, so that they are drawn on top."""
    shape, by_spot, found = geometry.geometry_for(rules.layout, len(view.names)), defaultdict(list), []
    for seat, own in enumerate(view.position.coins):
        edge = edge_of(view, seat)
        for step in dict.fromkeys(own):
            by_spot[shape.spot(step, edge)].append((edge, seat, step, own.count(step)))
    for spot, sharing in by_spot.items():
        (x, y), shift = shape.centres[spot], (0, SHARED_BOX, PACKED_BOX)[min(len(sharing), 3) - 1]
        for order, (edge, seat, step, coins) in enumerate(sorted(sharing)):
            across, down = geometry.CORNERS[edge if len(sharing) > 2 else 2 * order]
            is_crowded, is_packed = (
                len(sharing) > 1 or step == HOME,
                len(sharing) > 2 or (step == HOME and shape.is_table),
            )
            tip = _tip(rules, view, seat, step)
            is_double = rules.is_double(view.position.coins[seat], step)
            stack = Stack(seat, spot, x + across * shift, y + down * shift, coins, is_crowded, tip, is_packed)
            found.append(stack._replace(is_double=True, is_wall=rules.passing == "wall") if is_double else stack)
    return sorted(found, key=lambda stack: not stack.tip)


def _tip(rules: Cowrie, view: View, seat: int, step: int) -> str:
    position = view.position
    if step in (HOME, rules.layout.goal):
        return "home" if step == HOME else "done"
    if not any(position.coins[own] for own in view.seats):
        return "watching"
    if seat not in view.seats:
        theirs = "double" if rules.is_double(position.coins[seat], step) else "theirs"
        return "partners" if rules.side_of(seat) == rules.side_of(view.bottom) else theirs
    if seat != position.turn or not view.is_in_turn:
        return "wait"
    if not position.throws:
        return "throw"
    own, has_killed, blocked = position.coins[seat], position.killed[seat], rules.blocked(position.coins, seat)
    doubles = rules.their_doubles(position.coins, seat)
    landings = {throw: rules.landing(own, has_killed, step, throw, blocked, doubles) for throw in position.throws}
    for throw, alone in landings.items():
        as_double = rules.double_landing(own, step, throw, blocked)
        landings[throw] = as_double if alone == Obstacle.BOUND or isinstance(as_double, int) else alone
    obstacles = [f"{throw}:{to.name.lower()}" for throw, to in landings.items() if isinstance(to, Obstacle)]
    return "" if len(obstacles) < len(landings) else " ".join(obstacles)

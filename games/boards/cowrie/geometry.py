"""The coordinates of a cowrie board on the page.

A spot is a box or one of the homes. A box's spot is its step on the path of the viewer, who sits at the bottom. Homes
have negative numbers.
"""

import math
import random
from dataclasses import dataclass
from functools import cache, cached_property

from games.rules.cowrie.layout import HOME, START, Layout

Point = tuple[int, int]
BOX, LEFT, TOP = 100, 16, 78
NEAR_HOME, FAR_HOME, RIGHT_HOME, LEFT_HOME = -1, -2, -3, -4
HOMES = (NEAR_HOME, RIGHT_HOME, FAR_HOME, LEFT_HOME)
CORNERS = ((-1, 1), (1, 1), (1, -1), (-1, -1))
"""By edge, the corner that a seat uses: of the board for its home, and of a box that it shares with others."""
HOME_SPACING, TIGHT_SPACING = 88, 50


@dataclass(frozen=True)
class Geometry:
    layout: Layout
    is_table: bool = False
    """With more than two players, two homes share the strip above the board, and two the strip below."""

    @cached_property
    def top(self) -> int:
        return TOP if self.layout.bring_on else LEFT

    @cached_property
    def size(self) -> Point:
        return 2 * LEFT + self.layout.size * BOX, 2 * self.top + self.layout.size * BOX

    @cached_property
    def home_width(self) -> float:
        """The homes are drawn for a board of seven boxes, and are made narrower by this factor."""
        return round(self.size[0] / (2 * LEFT + 7 * BOX), 3)

    @cached_property
    def centres(self) -> dict[int, Point]:
        width, height = self.size
        boxes = self.layout.boxes.items()
        centres = {
            step: (LEFT + BOX * column + BOX // 2, self.top + BOX * row + BOX // 2) for step, (row, column) in boxes
        }
        for home, (across, down) in zip(HOMES, CORNERS, strict=True):
            if self.layout.bring_on and (self.is_table or home in (NEAR_HOME, FAR_HOME)):
                centres[home] = (
                    width // 2 + across * self.is_table * round(176 * self.home_width),
                    (height + down * (height - TOP)) // 2,
                )
        return centres

    def spot(self, step: int, edge: int) -> int:
        return HOMES[edge] if step == HOME else self.layout.turned[edge][step]

    def between(self, one: int, other: int) -> Point:
        (x0, y0), (x1, y1) = self.centres[one], self.centres[other]
        return (x0 + x1) // 2, (y0 + y1) // 2

    @cached_property
    def gates(self) -> list[tuple[int, int, int]]:
        """By edge, the gate's x, y and angle. At an angle of 0, its drawing points up and to the left."""
        sides = ((turned[self.layout.inner - 1], turned[self.layout.inner]) for turned in self.layout.turned)
        return [(*self.between(*boxes), (self._heading(*boxes) + 135) % 360) for boxes in sides]

    def _heading(self, origin: int, to: int) -> int:
        (x0, y0), (x1, y1) = self.centres[origin], self.centres[to]
        return round(math.degrees(math.atan2(y1 - y0, x1 - x0)))

    def arrows(self, safe: frozenset[int]) -> list[tuple[int, int, int]]:
        """The x, y and angle of an arrow in each plain box, pointing to the next box."""
        steps = [step for step in range(START, self.layout.goal) if step not in safe and step != self.layout.inner - 1]
        return [(self.centres[step][0], self.centres[step][1] + 4, self._heading(step, step + 1)) for step in steps]

    def grid(self) -> str:
        hand, span, top = random.Random(7), self.layout.size * BOX, self.top
        offsets = range(0, span + 1, BOX)
        across = (_chalk(hand, (LEFT, top + offset), (LEFT + span, top + offset)) for offset in offsets)
        down = (_chalk(hand, (LEFT + offset, top), (LEFT + offset, top + span)) for offset in offsets)
        return "".join([*across, *down])

    def crosses(self, safe: frozenset[int]) -> str:
        hand, arm = random.Random(12), BOX // 2 - 7
        return "".join(
            _chalk(hand, (x - arm, y - slope), (x + arm, y + slope))
            for x, y in (self.centres[step] for step in sorted(safe))
            for slope in (arm, -arm)
        )


def _chalk(hand: random.Random, begin: Point, end: Point) -> str:
    """A line as a hand draws it: a little bent, and a little long or short."""

    def near(share: float, wobble: int) -> str:
        return " ".join(
            str(round(a + (b - a) * share) + hand.randint(-wobble, wobble)) for a, b in zip(begin, end, strict=True)
        )

    return f"M{near(-0.006, 2)}C{near(0.33, 4)} {near(0.66, 4)} {near(1.006, 2)}"


@cache
def geometry_for(layout: Layout, players: int = 2) -> Geometry:
    return Geometry(layout, players > 2)

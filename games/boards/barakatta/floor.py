"""The shape of the Barakatta board.

A *place* is a box by its step on the path of the viewer, who sits at the bottom, or one of the two homes.
"""

import math
import random

from games.rules.barakatta.board import BOXES, GATE, GOAL, HOME, INNER, OPPOSITE, SIZE, START

Point = tuple[int, int]
BOX, LEFT, TOP = 100, 16, 78
WIDTH, HEIGHT = 2 * LEFT + SIZE * BOX, 2 * TOP + SIZE * BOX
NEAR_HOME, FAR_HOME = -1, -2
HOME_SPACING = 88

CENTRES = {step: (LEFT + column * BOX + BOX // 2, TOP + row * BOX + BOX // 2) for step, (row, column) in BOXES.items()}
CENTRES[NEAR_HOME], CENTRES[FAR_HOME] = (WIDTH // 2, HEIGHT - TOP // 2), (WIDTH // 2, TOP // 2)


def place(step: int, is_near: bool) -> int:
    if step == HOME:
        return NEAR_HOME if is_near else FAR_HOME
    return step if is_near else OPPOSITE[step]


def between(one: int, other: int) -> Point:
    (x0, y0), (x1, y1) = CENTRES[one], CENTRES[other]
    return (x0 + x1) // 2, (y0 + y1) // 2


def gate(is_near: bool) -> tuple[int, int, int]:
    """Its x, its y, and the angle that the drawing is turned by."""
    return *between(place(GATE, is_near), place(INNER, is_near)), 0 if is_near else 180


def _heading(origin: int, to: int) -> int:
    (x0, y0), (x1, y1) = CENTRES[origin], CENTRES[to]
    return round(math.degrees(math.atan2(y1 - y0, x1 - x0)))


def arrows(safe: frozenset[int]) -> list[tuple[int, int, int]]:
    """One in each plain box, pointing the way on."""
    steps = [step for step in range(START, GOAL) if step not in safe and step != GATE]
    return [(CENTRES[step][0], CENTRES[step][1] + 10, _heading(step, step + 1)) for step in steps]


def _chalk(hand: random.Random, begin: Point, end: Point) -> str:
    """A line as a hand draws it: a little bent, and a little long or short."""

    def near(share: float, wobble: int) -> str:
        return " ".join(
            str(round(a + (b - a) * share) + hand.randint(-wobble, wobble)) for a, b in zip(begin, end, strict=True)
        )

    return f"M{near(-0.006, 2)}C{near(0.33, 4)} {near(0.66, 4)} {near(1.006, 2)}"


def grid() -> str:
    hand, span = random.Random(7), SIZE * BOX
    offsets = range(0, span + 1, BOX)
    across = (_chalk(hand, (LEFT, TOP + offset), (LEFT + span, TOP + offset)) for offset in offsets)
    down = (_chalk(hand, (LEFT + offset, TOP), (LEFT + offset, TOP + span)) for offset in offsets)
    return "".join([*across, *down])


def crosses(safe: frozenset[int]) -> str:
    hand, arm = random.Random(12), BOX // 2 - 7
    return "".join(
        _chalk(hand, (x - arm, y - slope), (x + arm, y + slope))
        for x, y in (CENTRES[step] for step in sorted(safe))
        for slope in (arm, -arm)
    )

"""The shape of the Goose board: a rounded square spiral, cut into squares of equal length."""

import math
from bisect import bisect
from itertools import accumulate, pairwise

from games.rules.goose.board import FINISH

Point = tuple[int, int]
SIZE = 1000
MARGIN = 14
RADIUS, BAND, TURNS = 565, 121, 2.75
SQUARENESS = 2.9
"""The exponent of the superellipse. 2 would be a circle, and waste a phone's corners."""
START_LENGTH = 1.25
"""In squares. Four pieces wait there."""
SAMPLES = 2000


def _raw(turns: float, across: float) -> tuple[float, float]:
    """Anticlockwise from the bottom left. `across` is 0 on the band's outer edge and 1 on its inner one."""
    angle = math.radians(128) - turns * math.tau
    x, y = math.cos(angle), math.sin(angle)
    radius = (RADIUS - BAND * (turns + across)) / (abs(x) ** SQUARENESS + abs(y) ** SQUARENESS) ** (1 / SQUARENESS)
    return x * radius, y * radius


_RIM = [_raw(step / 200, 0) for step in range(201)]
_BOUNDS = [(min(values), max(values)) for values in zip(*_RIM, strict=True)]


def point(turns: float, across: float) -> Point:
    x, y = (
        round(MARGIN + (value - low) / (high - low) * (SIZE - 2 * MARGIN))
        for value, (low, high) in zip(_raw(turns, across), _BOUNDS, strict=True)
    )
    return x, y


def _cuts() -> list[float]:
    """Where each square begins, in turns, and where the last one ends."""
    samples = [TURNS * step / SAMPLES for step in range(SAMPLES + 1)]
    # Measured a little inside the middle, so that squares on the tight inner bends get more room.
    lengths = list(accumulate(math.dist(_raw(a, 0.62), _raw(b, 0.62)) for a, b in pairwise(samples)))
    square = lengths[-1] / (START_LENGTH + FINISH - 1)
    return [0, *(samples[bisect(lengths, square * (START_LENGTH + n))] for n in range(FINISH - 1)), TURNS]


CUTS = _cuts()


def edge(begin: float, end: float, across: float) -> list[Point]:
    steps = max(2, round(abs(end - begin) * 110))
    return [point(begin + (end - begin) * step / steps, across) for step in range(steps + 1)]


def path(points: list[Point]) -> str:
    moves = (f"{x - x0} {y - y0}" for (x0, y0), (x, y) in pairwise(points))
    return f"M{points[0][0]} {points[0][1]}l{' '.join(moves)}".replace(" -", "-")


def outline(square: int) -> str:
    if square == FINISH:
        return path(edge(TURNS - 1, TURNS, 1)) + "z"
    begin, end = CUTS[square], CUTS[square + 1]
    return path(edge(begin, end, 0) + edge(end, begin, 1)) + "z"


def _centre(square: int) -> Point:
    if square == FINISH:
        xs, ys = zip(*edge(TURNS - 1, TURNS, 1), strict=True)
        return (min(xs) + max(xs)) // 2, (min(ys) + max(ys)) // 2
    return point((CUTS[square] + CUTS[square + 1]) / 2, 0.5)


CENTRES = [_centre(square) for square in range(FINISH + 1)]
RIM = path(edge(0, 1, 0)) + "z"
WALL = path([point(0, 1), *edge(0, TURNS + 1, 0)])
"""The line that parts each turn of the spiral from the next."""

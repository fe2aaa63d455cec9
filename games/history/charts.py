"""The points of line charts, in a box of WIDTH by HEIGHT."""

from collections.abc import Sequence

WIDTH, HEIGHT = 600, 200
MOST_POINTS = 600


def x_of(index: float, last: int) -> float:
    return round(WIDTH * index / max(last, 1), 1)


def y_of(value: float, low: float = 0, high: float = 1) -> float:
    return round(HEIGHT * (high - value) / (high - low), 1)


def spread(last: int, most: int) -> list[int]:
    """At most about this many indexes, evenly from 0 to `last`."""
    return sorted({round(last * step / most) for step in range(most + 1)})


def line(values: Sequence[float], low: float = 0, high: float = 1) -> str:
    last = len(values) - 1
    return " ".join(f"{x_of(index, last):g},{y_of(values[index], low, high):g}" for index in spread(last, MOST_POINTS))

"""Computes SVG coordinates for line charts, in a box of WIDTH by HEIGHT."""

from collections.abc import Sequence
from itertools import pairwise

WIDTH, HEIGHT = 600, 200
MOST_POINTS = 600


def x_of(index: float, last: int) -> float:
    return round(WIDTH * index / max(last, 1), 1)


def y_of(value: float, low: float = 0, high: float = 1) -> float:
    return round(HEIGHT * (high - value) / (high - low), 1)


def spread(last: int, most: int) -> list[int]:
    """Returns up to `most` + 1 indexes, evenly spaced from 0 to `last`."""
    return sorted({round(last * step / most) for step in range(most + 1)})


def line(values: Sequence[float], low: float = 0, high: float = 1) -> str:
    last = len(values) - 1
    return " ".join(f"{x_of(index, last):g},{y_of(values[index], low, high):g}" for index in spread(last, MOST_POINTS))


def bands(shares: Sequence[Sequence[float]]) -> list[str]:
    """Returns the outline of each series in a stacked chart, from the top. The shares add up to at most 1."""
    last = len(shares[0]) - 1
    shown = spread(last, MOST_POINTS // 3)
    # With one position, a band is as wide as the chart.
    columns = [(x_of(index, last), index) for index in shown] if last else [(0, 0), (WIDTH, 0)]
    edges = [
        [f"{x:g},{y_of(1 - sum(series[index] for series in shares[:count])):g}" for x, index in columns]
        for count in range(len(shares) + 1)
    ]
    return [" ".join([*upper, *reversed(lower)]) for upper, lower in pairwise(edges)]


def apart(xs: Sequence[float], gap: float) -> list[float]:
    """Returns x positions for labels near the ascending `xs`, moved so that they are at least `gap` apart."""
    positions: list[float] = []
    for index, x in enumerate(xs):
        earliest = positions[-1] + gap if positions else 0
        positions.append(round(min(max(x, earliest), WIDTH - gap * (len(xs) - 1 - index)), 1))
    return positions

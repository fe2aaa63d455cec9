"""The standings of a round robin, and how ties are broken. Players are numbered by the draw, from 0."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

WIN, DRAW = 2, 1


class Standing(NamedTuple):
    player: int
    played: int
    points: int


def standings(players: int, results: Iterable[Mapping[int, int]], withdrawn: Collection[int] = ()) -> list[Standing]:
    """Returns the players, best first. Each result maps its two players to their points.

    Ties go by the points won among those who are tied, then by Sonneborn-Berger, then by the draw.
    """
    meetings = [(one, other, result[one]) for result in results for one in result for other in result if one != other]
    played, points, among_tied, strength = (Counter[int]() for _ in range(4))
    for one, _, won in meetings:
        played[one] += 1
        points[one] += won
    for one, other, won in meetings:
        among_tied[one] += won * (points[one] == points[other] and other not in withdrawn)
        strength[one] += won * points[other]
    order = sorted(
        range(players), key=lambda each: (each in withdrawn, -points[each], -among_tied[each], -strength[each])
    )
    return [Standing(each, played[each], points[each]) for each in order]

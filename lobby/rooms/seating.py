"""Divides more than four people among several matches. People are numbers here, and no database is needed."""

import random
from collections.abc import Callable, Mapping, Sequence
from itertools import combinations

SEATS = 4
TRIES = 200

Group = Sequence[int]


def divide(
    phones: Sequence[Group],
    met: Mapping[frozenset[int], float],
    is_blocked: Callable[[frozenset[int]], bool],
    lots: random.Random,
) -> list[list[int]] | None:
    """Returns the people of each match, or None if people with a block between them cannot be kept apart.

    The people of one phone stay together. The matches are as few as can be, then as even as can be, and then they
    bring together those who have `met` least.
    """

    def cost(tables: list[list[int]]) -> tuple[int, float]:
        pairs = (frozenset(pair) for table in tables for pair in combinations(table, 2))
        return sum(len(table) ** 2 for table in tables), sum(met.get(pair, 0) for pair in pairs)

    for count in range(-(-sum(map(len, phones)) // SEATS), len(phones) + 1):
        if found := [tables for _ in range(TRIES) if (tables := _deal(phones, count, is_blocked, lots))]:
            return min(found, key=cost)
    return None


def _deal(
    phones: Sequence[Group], count: int, is_blocked: Callable[[frozenset[int]], bool], lots: random.Random
) -> list[list[int]] | None:
    """Gives each phone, the largest first, to the emptiest match that can take it."""
    tables: list[list[int]] = [[] for _ in range(count)]
    for phone in sorted(phones, key=lambda people: (-len(people), lots.random())):
        able = [
            table
            for table in tables
            if len(table) + len(phone) <= SEATS
            and not any(is_blocked(frozenset(pair)) for pair in combinations([*table, *phone], 2))
        ]
        if not able:
            return None
        min(able, key=lambda table: (len(table), lots.random())).extend(phone)
    return tables

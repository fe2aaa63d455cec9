"""A spell is what a player does between one throw and the next: mostly a whole turn. This needs no NumPy."""

from collections.abc import Sequence
from typing import NamedTuple

from games.rules import Events
from games.rules.cowrie import Cowrie, CowriePosition

MOST_POSITIONS = 600


class Way(NamedTuple):
    actions: tuple[str, ...]
    end: CowriePosition
    events: Events = ()


def is_over(start: CowriePosition, now: CowriePosition) -> bool:
    """Asked after each action. Someone who is owed a throw chooses afresh whether to make it."""
    return now.turn != start.turn or bool(now.throws_owed)


def way_of(rules: Cowrie, start: CowriePosition, actions: Sequence[str]) -> Way:
    way = Way((), start)
    for action in actions:
        way = then(rules, way, action)
    return way


def then(rules: Cowrie, way: Way, action: str) -> Way:
    end, events = (way.end, ()) if action == rules.chance else rules.apply(way.end, action)
    return Way((*way.actions, action), end, way.events + events)


def ways_from(rules: Cowrie, start: CowriePosition) -> list[Way]:
    """One for each position that the spell can end in, or as many as are found among MOST_POSITIONS."""
    found: dict[CowriePosition, Way] = {}
    stack, seen = [Way((), start)], set[CowriePosition]()
    while stack and len(seen) < MOST_POSITIONS:
        way = stack.pop()
        for longer in [then(rules, way, action) for action in rules.legal(way.end)]:
            if is_over(start, longer.end):
                found.setdefault(longer.end, longer)
            elif longer.end not in seen:
                stack.append(longer)
            seen.add(longer.end)
    return list(found.values())

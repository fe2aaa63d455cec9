"""Reading the values of a record's `start`."""

from collections.abc import Mapping
from typing import Any

from .errors import Fault, ImpossibleStart, quoted


def by_seat(start: Mapping[str, Any], key: str, players: int, default: Any = None) -> list[Any]:
    values = start.get(key)
    if values is None and default is not None:
        return [default] * players
    if not isinstance(values, list) or len(values) != players:
        raise ImpossibleStart(
            '"%(key)s" must be a list with one entry for each of the %(players)s players', key=key, players=players
        )
    return values


def whole_number(value: Any, what: str | Fault, low: int, high: int) -> int:
    if type(value) is not int or not low <= value <= high:
        raise ImpossibleStart(
            "%(what)s must be a whole number from %(low)s to %(high)s, not %(value)s",
            what=what,
            low=low,
            high=high,
            value=quoted(value),
        )
    return value


def flags(start: Mapping[str, Any], key: str, players: int, default: bool | None = None) -> tuple[bool, ...]:
    values = by_seat(start, key, players, default)
    if not all(isinstance(value, bool) for value in values):
        raise ImpossibleStart('"%(key)s" must hold only true and false', key=key)
    return tuple(values)


def seat_in_turn(start: Mapping[str, Any], players: int) -> int:
    return whole_number(start.get("turn"), '"turn"', 0, players - 1)

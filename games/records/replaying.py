"""Playing a record's actions through the rules."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from games.rules import Events, IllegalAction, ImpossibleStart
from games.rules.actions import normalise
from games.rules.errors import quoted

from .record import BadAction, BadRecord, Record

LONGEST_TURN = 200
"""Actions. A position holds a turn's unspent throws, so without this a record's cost would grow as its square."""


class Step(NamedTuple):
    number: int
    seat: int
    """The seat that was in turn."""
    action: str
    events: Events
    position: Any
    """The position after the action."""


def first_position(record: Record) -> Any:
    if record.start is None:
        return record.rules.initial(len(record.players), record.first or 0)
    try:
        return record.rules.from_start(len(record.players), record.start)
    except ImpossibleStart as error:
        raise BadRecord("impossible start: %(cause)s", cause=error) from None


def replay(record: Record) -> Iterator[Step]:
    position, turn_began = first_position(record), 0
    for number, action in enumerate(record.actions):
        if number - turn_began >= LONGEST_TURN:
            raise BadAction(
                "action %(number)s makes a turn longer than the limit of %(most)s actions",
                number=number,
                most=LONGEST_TURN,
            )
        seat = position.turn
        try:
            position, events = record.rules.apply(position, action)
        except IllegalAction as error:
            raise BadAction(
                "action %(number)s (%(action)s) is illegal: %(cause)s",
                number=number,
                action=quoted(action),
                cause=error,
            ) from None
        if any(event.kind == "turn" for event in events):
            turn_began = number + 1
        yield Step(number, seat, normalise(action), events, position)


def final_position(record: Record) -> Any:
    position = first_position(record)
    for step in replay(record):
        position = step.position
    return position

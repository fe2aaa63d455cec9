"""Checkpoints: positions stored along a log, so that reading a part of it costs the same however long it is."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from .models import Action, Match
from .records import Record
from .records.replaying import first_position
from .rules import Events

EVERY = 16


class Played(NamedTuple):
    number: int
    seat: int
    source: str
    events: Events
    position: Any


def is_checkpoint(number: int) -> bool:
    """Returns whether the position after this action is stored."""
    return (number + 1) % EVERY == 0


def opening_of(match: Match, players: int) -> Any:
    return first_position(Record(match.rules, ("",) * players, first=match.first, start=match.start, actions=()))


def played(match: Match, players: int, since: int, until: int) -> Iterator[Played]:
    """Yields the actions from `since` up to `until`, replayed from the last checkpoint before them."""
    rules, base = match.rules, since - since % EVERY
    actions = Action.objects.filter(match=match, number__gte=base - 1, number__lt=until)
    rows = list(actions.values_list("number", "seat", "source", "text", "position"))
    if base == 0:
        position = opening_of(match, players)
    elif kept := rows.pop(0)[-1]:
        position = rules.load(kept)
    else:
        position = _store_checkpoints(match, players)[base - 1]
    for number, seat, source, text, _ in rows:
        position, events = rules.apply(position, text)
        if number >= since:
            yield Played(number, seat, source, events, position)


def _store_checkpoints(match: Match, players: int) -> dict[int, Any]:
    """Stores the checkpoints of a log that has none. Returns the positions by action number."""
    kept = {
        each.number: each.position for each in played(match, players, 0, match.version) if is_checkpoint(each.number)
    }
    actions = list(match.actions.filter(number__in=kept))
    for action in actions:
        action.position = match.rules.dump(kept[action.number])
    Action.objects.bulk_update(actions, ["position"], batch_size=100)
    return kept

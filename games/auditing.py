"""Checks a match's stored state against its log."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from .models import Match
from .records import BadRecord, final_position, replay
from .records.verifying import verify_periods
from .snapshots import dice_of, log_of, record_of


def faults_in(match: Match) -> Iterator[str]:
    """Yields a description of each difference."""
    log, seats = log_of(match), list(match.seats.all())
    later = match.actions.filter(number__gte=match.version).exists()
    kept: dict[int, Any] = dict(match.actions.filter(position__isnull=False).values_list("number", "position"))
    # A match in play may have changed since it was read. After an undo, what was read does not belong together.
    if Match.objects.filter(pk=match.pk, undos__gt=match.undos).exists():
        yield from faults_in(Match.objects.get(pk=match.pk))
        return
    if len(log) != match.version or (later and Match.objects.filter(pk=match.pk, version=match.version).exists()):
        yield f"its log does not have the {match.version} actions that it should"
    record = record_of(match, seats, [text for text, _, _ in log])
    try:
        position = final_position(record)
        winner, reason = position.outcome or (None, "")
        if position != match.rules.load(match.position):
            yield "its log does not replay to its stored position"
        if (position.turn, winner, reason, bool(reason)) != (
            match.turn,
            match.winner,
            match.reason,
            bool(match.finished),
        ):
            yield "its stored turn or result is not the log's"
        if any(step.number in kept and step.position != match.rules.load(kept[step.number]) for step in replay(record)):
            yield "a position that is kept along its log is not the log's"
        if verify_periods(replace(record, dice=dice_of(match, seats, with_seeds=True)))[-1] != match.throws:
            yield "its count of throws is not the log's"
    except BadRecord as error:
        yield str(error)
    except (KeyError, TypeError, ValueError):
        yield "its stored position cannot be read"

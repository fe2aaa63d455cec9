"""Checking a record's throws against its seed."""

import re
from bisect import bisect_right
from contextlib import nullcontext
from typing import Any

from games.rules.actions import normalise, verb_of

from . import dice
from .reading import in_later_entry
from .record import BadAction, BadRecord, Dice, Record
from .replaying import replay


def verify(record: Record) -> int:
    """The number of throws checked. Raises BadRecord for the first thing that does not match."""
    return sum(verify_periods(record))


def verify_periods(record: Record) -> list[int]:
    """The number of throws checked in each period."""
    if record.dice is None:
        raise BadRecord('the record has no "dice" to check')
    periods = record.dice.periods
    seeds = [_seed_of(period, index) for index, period in enumerate(periods)]
    if record.start is None and not record.given:
        first = dice.first_seat(seeds[0], len(record.players))
        if first != record.first:
            raise BadRecord("the first seat is %(seat)s, but the seed gives %(drawn)s", seat=record.first, drawn=first)

    beginnings, counts = [period.begins for period in periods], [0] * len(periods)
    salts = [[""] * len(record.players) for _ in periods]
    for step in replay(record):
        if step.number < record.given or verb_of(step.action) != record.rules.chance:
            continue
        now = bisect_right(beginnings, step.number) - 1
        salts[now][step.seat] = periods[now].salts[step.seat]
        drawn = record.rules.draw(dice.entropy(seeds[now], counts[now], salts[now]))
        if drawn != step.action:
            raise BadAction(
                'action %(number)s is "%(action)s", but the seed and salts give "%(drawn)s"',
                number=step.number,
                action=step.action,
                drawn=drawn,
            )
        counts[now] += 1
    return counts


def _seed_of(period: Dice, index: int) -> str:
    with in_later_entry(index - 1) if index else nullcontext():
        return _sound_seed(period)


def _sound_seed(period: Dice) -> str:
    if period.seed is None:
        raise BadRecord("the record has no seed, which is only given out once the match is over")
    seed = period.seed.strip()
    if not re.fullmatch(r"[0-9a-fA-F]{64}", seed):
        raise BadRecord("the seed must be 64 hex digits")
    if dice.commitment_to(seed) != period.commitment.strip().lower():
        raise BadRecord("the seed does not match the commitment")
    for seat, salt in enumerate(period.salts):
        if not dice.is_salt(salt):
            raise BadRecord("the salt of seat %(seat)s must be at most 32 hex digits", seat=seat)
    return seed


def unchecked(record: Record) -> int:
    """How many throws are `given`, and so could be anything."""
    return sum(verb_of(normalise(action)) == record.rules.chance for action in record.actions[: record.given])


def result_agrees(record: Record, position: Any) -> bool:
    """Whether the `result` that the record gives, if any, is that of the position which its actions reach."""
    winner, reason = position.outcome or (None, None)
    true = {"winner": winner, "winners": list(record.rules.winners(position)), "reason": reason}
    return all(true[key] == value for key, value in (record.result or {}).items())

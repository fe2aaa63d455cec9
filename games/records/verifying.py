"""Checking a record's throws against its seed."""

import re
from bisect import bisect_right

from games.rules.actions import tidy, verb_of

from . import dice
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
            raise BadRecord(f"the first seat is {record.first}, but the seed gives {first}")

    beginnings, counts = [period.begins for period in periods], [0] * len(periods)
    salts = [[""] * len(record.players) for _ in periods]
    for step in replay(record):
        if step.number < record.given or verb_of(step.action) != record.rules.chance:
            continue
        now = bisect_right(beginnings, step.number) - 1
        salts[now][step.seat] = periods[now].salts[step.seat]
        drawn = record.rules.draw(dice.entropy(seeds[now], counts[now], salts[now]))
        if drawn != step.action:
            raise BadAction(step.number, f'is "{step.action}", but the seed and salts give "{drawn}"')
        counts[now] += 1
    return counts


def _seed_of(period: Dice, index: int) -> str:
    where = f'in entry {index - 1} of "later", ' if index else ""
    if period.seed is None:
        raise BadRecord(f"{where}the record has no seed, which is only given out once the match is over")
    seed = period.seed.strip()
    if not re.fullmatch(r"[0-9a-fA-F]{64}", seed):
        raise BadRecord(f"{where}the seed must be 64 hex digits")
    if dice.commitment_to(seed) != period.commitment.strip().lower():
        raise BadRecord(f"{where}the seed does not match the commitment")
    for seat, salt in enumerate(period.salts):
        if not dice.is_salt(salt):
            raise BadRecord(f"{where}the salt of seat {seat} must be at most 32 hex digits")
    return seed


def unchecked(record: Record) -> int:
    """How many throws are `given`, and so could be anything."""
    return sum(verb_of(tidy(action)) == record.rules.chance for action in record.actions[: record.given])

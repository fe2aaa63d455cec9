"""Checking a record's throws against its seed."""

import re

from games.rules.actions import tidy, verb_of

from . import dice
from .record import BadAction, BadRecord, Record
from .replaying import replay


def verify(record: Record) -> int:
    """The number of throws checked. Raises BadRecord for the first thing that does not match."""
    if record.dice is None:
        raise BadRecord('the record has no "dice" to check')
    if record.dice.seed is None:
        raise BadRecord("the record has no seed, which is only given out once the match is over")
    seed = record.dice.seed.strip()
    if not re.fullmatch(r"[0-9a-fA-F]{64}", seed):
        raise BadRecord("the seed must be 64 hex digits")
    if dice.commitment_to(seed) != record.dice.commitment.strip().lower():
        raise BadRecord("the seed does not match the commitment")
    for seat, salt in enumerate(record.dice.salts):
        if not dice.is_salt(salt):
            raise BadRecord(f"the salt of seat {seat} must be at most 32 hex digits")
    if record.start is None and not record.given:
        first = dice.first_seat(seed, len(record.players))
        if first != record.first:
            raise BadRecord(f"the first seat is {record.first}, but the seed gives {first}")

    salts = [""] * len(record.players)
    throws = 0
    for step in replay(record):
        if step.number < record.given or verb_of(step.action) != record.rules.chance:
            continue
        salts[step.seat] = record.dice.salts[step.seat]
        drawn = record.rules.draw(dice.entropy(seed, throws, salts))
        if drawn != step.action:
            raise BadAction(step.number, f'is "{step.action}", but the seed and salts give "{drawn}"')
        throws += 1
    return throws


def unchecked(record: Record) -> int:
    """How many throws are `given`, and so could be anything."""
    return sum(verb_of(tidy(action)) == record.rules.chance for action in record.actions[: record.given])

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from django.db import transaction

from accounts.models import User
from games.models import Match, Seat
from games.records import dice
from games.signals import turn_began
from live.hub import announce, user_group

from .results import mark_seats


class Entrant(NamedTuple):
    name: str
    user_id: int | None
    is_guest: bool = False
    bot: str = ""

    @classmethod
    def of(cls, user: User, name: str = "") -> "Entrant":
        return cls(name or user.name, user.pk, user.is_guest)


@transaction.atomic
def start_match(
    entrants: Sequence[Entrant], start: Mapping[str, Any] | None = None, seed: str = "", **terms: Any
) -> Match:
    """`terms` are the fields of `Terms`, and `start` is as in a record. Only a test gives a seed."""
    seed = seed or dice.new_seed()
    match = Match(seed=seed, commitment=dice.commitment_to(seed), start=start, **terms)
    rules = match.rules
    if len(entrants) not in rules.seats:
        raise ValueError(f"{rules.name} cannot be played by {len(entrants)}")
    if start is None:
        position = rules.initial(len(entrants), dice.first_seat(seed, len(entrants)))
    else:
        position = rules.from_start(len(entrants), start)
    match.first = match.turn = position.turn
    match.position = rules.dump(position)
    if len({entrant.user_id for entrant in entrants} - {None}) > 1:
        match.deadline = match.created + match.time_allowed
    else:
        # Nobody is kept waiting at one device, or by the computer.
        match.clock = 0
    match.save(force_insert=True)

    seats = [
        Seat(match=match, number=number, game=match.game, **entrant._asdict())
        for number, entrant in enumerate(entrants)
    ]
    mark_seats(match, seats)
    Seat.objects.bulk_create(seats)
    turn_began.send(Match, match=match, seats=seats)
    for user_id in {seat.user_id for seat in seats if seat.user_id}:
        announce(user_group(user_id), {"type": "match_started", "id": match.id})
    return match

from collections.abc import Mapping, Sequence
from datetime import timedelta
from typing import Any, NamedTuple

from django.db import transaction

from accounts.locks import lock_or_raise
from accounts.models import User
from games.models import Audience, Match, Seat
from games.records import dice
from games.signals import turn_began
from games.sql import seats_with_preferences
from live.hub import publish_on_commit, user_group

from .results import mark_seats
from .seat_names import make_names_distinct
from .table import table_of

FIRST_BOT_DELAY = timedelta(seconds=2)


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
    """Creates a match and its seats. Raises `accounts.locks.AccountGone` if a user no longer exists.

    `terms` are the fields of `Terms`, and `start` is a starting position as in a record. The seed is new by default.
    """
    lock_or_raise(entrant.user_id for entrant in entrants)
    seed = seed or dice.new_seed()
    match = Match(seed=seed, commitment=dice.commitment_to(seed), start=start, **terms)
    rules = match.rules
    if len(entrants) not in rules.table_sizes:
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
        # A match at one device, or against the computer, keeps nobody waiting. So it has no clock.
        match.clock = 0
    if entrants[position.turn].bot:
        match.bot_due = match.created + FIRST_BOT_DELAY
    match.save(force_insert=True)

    seats = [
        Seat(match=match, number=number, game=match.game, **entrant._asdict())
        for number, entrant in enumerate(entrants)
    ]
    make_names_distinct(seats)
    mark_seats(match, seats)
    Seat.objects.bulk_create(seats)
    turn_began.send(Match, match=match, seats=seats_with_preferences([match.pk]))
    for user_id in {seat.user_id for seat in seats if seat.user_id}:
        publish_on_commit(user_group(user_id), {"type": "match_started", "id": match.id})
    return match


@transaction.atomic
def play_on_from(old: Match, version: int, entrants: Sequence[Entrant]) -> Match:
    """Creates a practice match with new dice, whose log begins with the first `version` actions of `old`."""
    # A record's first seat must follow from its seed.
    seeds = iter(dice.new_seed, None)
    seed = next(seed for seed in seeds if dice.first_seat(seed, len(entrants)) == old.first)
    terms = {"game": old.game, "edition": old.edition, "options": old.options}
    # The new match shows the old one's moves and names, so it must be as private.
    terms["audience"] = Audience.ROOM if old.is_from_a_room else Audience.LINK
    match = start_match(entrants, old.start, seed, is_practice=True, origin=old, given=version, **terms)
    with table_of(match.pk) as table:
        for action in old.actions.filter(number__lt=version):
            table.append(action.seat, action.text, action.source)
    return table.match

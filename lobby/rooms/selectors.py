"""Queries for who is in a room and what they are playing. None takes longer as the room's history grows."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from django.db.models import QuerySet
from django.db.models.functions import Coalesce

from accounts import friends
from accounts.models import User
from games.default_names import names_at
from games.models import Seat
from live import presence
from lobby.models import Resident, Room

HERE, PLAYING, AWAY = "here", "playing", "away"


class Person(NamedTuple):
    pk: int
    user_id: int
    name: str
    phone_id: int
    state: str

    @property
    def colour(self) -> int:
        return self.pk % 4


class SeatInPlay(NamedTuple):
    """A seat of a match that is under way."""

    user_id: int | None
    match_id: str
    number: int
    name: str
    game: str
    is_guest: bool
    bot: str
    has_stand_in: bool
    turn: int
    turn_began_at: int
    nudged_at: int | None


class Table(NamedTuple):
    match_id: str
    names: tuple[str, ...]
    in_turn: SeatInPlay
    is_own: bool
    is_own_turn: bool


def room_at(token: str) -> Room | None:
    """Returns the room that has this link, or had it earlier."""
    rooms = Room.objects.select_related("keeper")
    return rooms.filter(token=token).first() or rooms.filter(old_links=token).first()


def place_in(room: Room, user: User | None) -> Resident | None:
    if user and (place := room.residents.filter(user=user, is_in=True).first()):
        place.user = user
        return place
    return None


def rooms_of(user: User) -> QuerySet[Room]:
    return Room.objects.filter(residents__user=user, residents__is_in=True).order_by("name", "pk")


def presence_key(room_id: int) -> str:
    """Returns the name under which `live.presence` marks someone as looking at the room."""
    return f"room-{room_id}"


def seats_in_play(room_id: int) -> list[SeatInPlay]:
    """Returns the seats of the room's unfinished matches, newest match first."""
    seats = Seat.objects.filter(match__in_room__room=room_id, match__in_room__finished=None, match__finished=None)
    of_the_match = ("match__turn", "match__turn_began_at", "match__in_room__nudged_at")
    rows = seats.values_list(
        "user", "match", "number", "name", "game", "is_guest", "bot", "has_stand_in", *of_the_match
    )
    return [SeatInPlay(*row) for row in rows.order_by("-match__created", "match", "number")]


def tables_for(me: Resident, seats: Sequence[SeatInPlay]) -> list[Table]:
    """Returns the unfinished matches: first those that wait for the viewer, then their others, then the rest."""
    tables, own = [], [person.pk for person in me.user.phone_people]
    for match_id, group in groupby(seats, lambda seat: seat.match_id):
        sitters = list(group)
        in_turn = sitters[sitters[0].turn]
        is_own = any(seat.user_id in own for seat in sitters)
        names = names_at(in_turn.game, [(seat.name, seat.bot, seat.is_guest) for seat in sitters])
        in_turn = in_turn._replace(name=names[in_turn.number])
        tables.append(Table(match_id, names, in_turn, is_own, in_turn.user_id in own))
    return sorted(tables, key=lambda table: (not table.is_own_turn, not table.is_own))


def people_in(room_id: int, seats: Sequence[SeatInPlay]) -> list[Person]:
    """Returns the residents: first those in the room's pages, then those in a match, then those who are away."""
    people = Resident.objects.filter(room=room_id, is_in=True, user__is_active=True).order_by("pk")
    rows: list[tuple[int, int, str, int]] = list(
        people.values_list("pk", "user", "name", Coalesce("user__added_by", "user"))
    )
    in_matches = [(seat.user_id, seat.match_id) for seat in seats if seat.user_id]
    seen = presence.seen([*((row[1], presence_key(room_id)) for row in rows), *in_matches])
    states = {user: HERE for user, _ in seen}
    states |= {user: PLAYING for user, where in seen if where != presence_key(room_id)}
    found = (Person(*row, states.get(row[1], AWAY)) for row in rows)
    return sorted(found, key=lambda person: (HERE, PLAYING, AWAY).index(person.state))


def default_opponents(me: Resident, people: Sequence[Person]) -> list[Person]:
    """Returns the people with whom the Play button would start a match."""
    here = [person for person in people if person.state == HERE and person.pk != me.pk]
    blocked = friends.blocked_ids(me.user) if here else ()
    return [person for person in here if person.user_id not in blocked]


class RoomState(NamedTuple):
    """All that a room's pages show. They need a refresh only when it changes."""

    revision: int | None
    seats: list[SeatInPlay]
    people: list[Person]


def state_of(room_id: int) -> RoomState:
    revision, seats = Room.objects.filter(pk=room_id).values_list("revision", flat=True).first(), seats_in_play(room_id)
    return RoomState(revision, seats, people_in(room_id, seats))

"""Starting a match in a room."""

from collections import Counter
from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from django.core.cache import cache
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import friends, ratelimits
from accounts.exceptions import NotPossible
from games.models import Audience, Match, Source
from games.rules import AnyRules, in_pairs, sides_of
from games.services import Entrant, start_match
from games.services.table import table_of, tables_of
from live.hub import publish_on_commit
from lobby.models import Championship, Resident, Room, RoomMatch, Score

from .room_locks import locked_room_for, room_group

Player = Resident | str
"""A person, or the level of a computer player."""

JUST_STARTED = timedelta(seconds=20)
"""For this long, a new match may not yet have reached all its players' screens."""


class AlreadyStarted(NotPossible):
    """Someone else has just started a match with this person, which is `match`."""

    def __init__(self, message: str, match: Match) -> None:
        super().__init__(message)
        self.match = match


def start(me: Resident, others: Sequence[Resident], bots: Sequence[str] = (), **terms: Any) -> Match:
    """Starts a match at once. `bots` are the levels of computer players. In pairs, the partner is the first other."""
    with locked_room_for(me, [each.user_id for each in others]) as room:
        people, rules = check_players(room, [me, *others]), Match(**terms).rules
        if friends.any_block([each.user for each in people]):
            raise NotPossible(_("These players cannot be challenged to one match."))
        if (players := len(people) + len(bots)) not in rules.table_sizes or not others:
            if in_pairs(rules):
                raise NotPossible(
                    _("Two against two needs four players, but there are %(players)d.") % {"players": players}
                )
            raise NotPossible(_("Choose who plays with you."))
        table = in_seat_order([*people, *bots], rules)
        if same := _check_just_started(room, table, rules):
            return same
        check_limits(room, me, 1)
        return create_match(table, **terms)


def check_players(room: Room, people: Sequence[Resident]) -> list[Resident]:
    """Reads the residents again, in a locked room. Raises NotPossible if any of them cannot play now."""
    here = room.active_residents.select_related("user")
    if len(found := here.in_bulk([each.pk for each in people])) < len(people):
        raise NotPossible(_("These players cannot be challenged to one match."))
    return [found[each.pk] for each in people]


def check_limits(room: Room, me: Resident, new_matches: int) -> None:
    if room.matches.filter(finished=None, match__finished=None).count() + new_matches > Room.MOST_MATCHES:
        message = _("This room has %(most)d unfinished matches, which is the limit. Please finish one first.")
        raise NotPossible(message % {"most": Room.MOST_MATCHES})
    ratelimits.consume("matches", me.user.phone_id)


def in_seat_order(players: Sequence[Player], rules: AnyRules) -> list[Player]:
    """In pairs, the first two are partners, and so sit opposite each other."""
    return [players[number] for number in (0, 2, 1, 3)] if in_pairs(rules) else list(players)


def just_started(room: Room) -> list[tuple[Match, list[Player]]]:
    """Returns the room's newest ordinary matches, each with its players in the order of their seats."""
    since = timezone.now() - JUST_STARTED
    recent = room.matches.filter(finished=None, championship=None, match__finished=None, match__created__gt=since)
    found = []
    for each in recent.select_related("match"):
        residents = {score.number: score.resident for score in each.scores.select_related("resident")}
        found.append((each.match, [residents.get(seat.number) or seat.bot for seat in each.match.seats.all()]))
    return found


def _check_just_started(room: Room, table: Sequence[Player], rules: AnyRules) -> Match | None:
    """Returns a match that has just been started with the same sides and rules. `table[0]` is who taps Play now.

    If someone else has just started a different match with any of these people, it raises NotPossible, but only once.
    If the same person has, and now chooses another partner among the same people, that match is called off.
    """

    def sides(seated: Sequence[Player]) -> set[frozenset[Player]]:
        return set(map(frozenset, sides_of(rules, seated)))

    me, found = table[0], just_started(room)
    assert isinstance(me, Resident)
    for match, seated in found:
        if match.rules == rules and len(seated) == len(table) and sides(seated) == sides(table):
            return match
    for match, seated in found:
        taken = [each for each in table if isinstance(each, Resident) and each in seated]
        if seated[0] == me and Counter(seated) == Counter(table) and match.rules == rules:
            with table_of(match.pk) as earlier:
                if not earlier.match.version:
                    earlier.append(0, "abort", Source.PLAYER)
        elif seated[0] != me and taken and cache.add(f"told-of-match:{me.pk}:{match.pk}", True, JUST_STARTED.seconds):
            if me in seated:
                message = _("%(name)s has just started this match with you, so yours was not started.")
                raise AlreadyStarted(message % {"name": seated[0]}, match)
            message = _("%(name)s has just started another match, so yours was not started.")
            raise NotPossible(message % {"name": taken[0].name})
    return None


def create_match(table: Sequence[Player], championship: Championship | None = None, **terms: Any) -> Match:
    entrants = [Entrant("", None, bot=p) if isinstance(p, str) else Entrant.of(p.user, p.name) for p in table]
    match = start_match(entrants, bars_stand_ins=championship is not None, **terms)
    _show_in_room(match, table, championship)
    return match


def _show_in_room(match: Match, table: Sequence[Player], championship: Championship | None = None) -> None:
    match.audience = Audience.ROOM
    match.save(update_fields=["audience"])
    people = [(number, each) for number, each in enumerate(table) if isinstance(each, Resident)]
    played = RoomMatch.objects.create(match=match, room_id=people[0][1].room_id, championship=championship)
    Score.objects.bulk_create(
        Score(played=played, resident=resident, number=number, side=match.rules.side_of(number), game=match.game)
        for number, resident in people
    )
    publish_on_commit(room_group(played.room_id), {"type": "room", "match": match.pk})


def make_ordinary(matches: QuerySet[RoomMatch]) -> None:
    """Takes matches out of their championship, so that they allow a stand-in and a rematch again."""
    with tables_of(list(matches.values_list("pk", flat=True)), wait=True) as tables:
        for table in tables.values():
            table.change(bars_stand_ins=False)
    matches.update(championship=None)


def keep_rematch(old_id: str, match: Match) -> None:
    """Adds a rematch to the room, if all its players are still in it."""
    people = Resident.objects.filter(room__matches=old_id, is_in=True, user__in=match.seats.values("user"))
    by_user = {each.user_id: each for each in people}
    seats = list(match.seats.all())
    if len(by_user) == sum(not seat.bot for seat in seats):
        _show_in_room(match, [seat.bot or by_user[seat.user_id or 0] for seat in seats])

"""Starting a match in a room."""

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
from games.rules import AnyRules
from games.services import Entrant, start_match
from games.services.table import table_of, tables_of
from live.hub import publish_on_commit
from lobby.models import Championship, Resident, Room, RoomMatch, Score

from .room_locks import locked_room_for, room_group

JUST_STARTED = timedelta(seconds=20)
"""For this long, a new match may not yet have reached all its players' screens."""


class AlreadyStarted(NotPossible):
    """Someone else has just started a match with this person, which is `match`."""

    def __init__(self, message: str, match: Match) -> None:
        super().__init__(message)
        self.match = match


def start(me: Resident, others: Sequence[Resident], **terms: Any) -> Match:
    """Starts a match at once, with no clock. In pairs, the first of `others` is the partner."""
    table = [me, *others]
    with locked_room_for(me, [each.user_id for each in others]) as room:
        here = room.residents.filter(is_in=True, user__is_active=True).select_related("user")
        found = here.in_bulk([each.pk for each in table])
        if len(found) < len(table) or friends.any_block([each.user for each in found.values()]):
            raise NotPossible(_("These players cannot be challenged to one match."))
        rules = Match(**terms).rules
        if len(table) not in rules.table_sizes:
            if rules.side_of(2) == 0:
                raise NotPossible(
                    _("Two against two needs four players, but there are %(players)d.") % {"players": len(table)}
                )
            raise NotPossible(_("Choose one, two or three people to play with."))
        order = (0, 2, 1, 3) if rules.side_of(2) == 0 else range(len(table))
        table = [found[table[number].pk] for number in order]
        if same := _check_just_started(room, table, rules):
            return same
        if room.matches.filter(finished=None, match__finished=None).count() >= Room.MOST_MATCHES:
            message = _("This room has %(most)d unfinished matches, which is the limit. Please finish one first.")
            raise NotPossible(message % {"most": Room.MOST_MATCHES})
        ratelimits.consume("matches", me.user_id)
        return create_match(table, **terms)


def _check_just_started(room: Room, table: Sequence[Resident], rules: AnyRules) -> Match | None:
    """Returns a match that has just been started with the same sides and rules. `table[0]` is who taps Play now.

    If someone else has just started a different match with any of these people, it raises NotPossible, but only once.
    If the same person has, and now chooses another partner among the same people, that match is called off.
    """

    def sides(seated: Sequence[Resident]) -> set[frozenset[Resident]]:
        numbered = list(enumerate(seated))
        return {
            frozenset(each for n, each in numbered if rules.side_of(n) == rules.side_of(m)) for m, _each in numbered
        }

    me, since = table[0], timezone.now() - JUST_STARTED
    recent = room.matches.filter(finished=None, championship=None, match__finished=None, match__created__gt=since)
    found = [(each.match, [score.resident for score in each.scores.select_related("resident")]) for each in recent]
    for match, seated in found:
        if match.rules == rules and sides(seated) == sides(table):
            return match
    for match, seated in found:
        taken = [each for each in table if each in seated]
        if seated[0] == me and set(seated) == set(table) and match.rules == rules:
            with table_of(match.pk) as earlier:
                if not earlier.match.version:
                    earlier.append(0, "abort", Source.PLAYER)
        elif seated[0] != me and taken and cache.add(f"told-of-match:{me.pk}:{match.pk}", True, JUST_STARTED.seconds):
            if me in seated:
                message = _("%(name)s has just started this match with you, so yours was not started.")
                raise AlreadyStarted(message % {"name": seated[0].name}, match)
            message = _("%(name)s has just started another match, so yours was not started.")
            raise NotPossible(message % {"name": taken[0].name})
    return None


def create_match(table: Sequence[Resident], championship: Championship | None = None, **terms: Any) -> Match:
    entrants = [Entrant.of(each.user, each.name) for each in table]
    match = start_match(entrants, bars_stand_ins=championship is not None, **terms)
    _show_in_room(match, table, championship)
    return match


def _show_in_room(match: Match, table: Sequence[Resident], championship: Championship | None = None) -> None:
    match.audience = Audience.ROOM
    match.save(update_fields=["audience"])
    played = RoomMatch.objects.create(match=match, room_id=table[0].room_id, championship=championship)
    Score.objects.bulk_create(
        Score(played=played, resident=resident, number=number, side=match.rules.side_of(number), game=match.game)
        for number, resident in enumerate(table)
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
    if len(by_user) == len(seats := list(match.seats.all())):
        _show_in_room(match, [by_user[each.user_id or 0] for each in seats])

"""Starting a match in a room."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import friends, ratelimits
from accounts.exceptions import NotPossible
from games.models import Audience, Match, Terms
from games.services import Entrant, start_match
from live.hub import publish_on_commit
from lobby.models import Resident, Room, RoomMatch, Score

from .room_locks import locked_room_for, room_group

SAME_MATCH = timedelta(seconds=20)
"""Whoever taps "Play" within this time of being seated with the same people means that match."""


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
                    _("Two against two needs four players, and that makes %(players)d.") % {"players": len(table)}
                )
            raise NotPossible(_("Choose one, two or three people to play with."))
        if just_started := _just_started(room, set(found), Match(**terms)):
            return just_started
        if room.matches.filter(finished=None, match__finished=None).count() >= Room.MOST_MATCHES:
            message = _("This room has %(most)d matches under way, which is the limit. Please finish one first.")
            raise NotPossible(message % {"most": Room.MOST_MATCHES})
        ratelimits.consume("matches", me.user_id)
        order = (0, 2, 1, 3) if rules.side_of(2) == 0 else range(len(table))
        return create_match([found[table[number].pk] for number in order], **terms)


def _just_started(room: Room, people: set[int], terms: Terms) -> Match | None:
    recent = room.matches.filter(finished=None, match__finished=None, match__created__gt=timezone.now() - SAME_MATCH)
    for played in recent.select_related("match").prefetch_related("scores"):
        is_same = {score.resident_id for score in played.scores.all()} >= people
        if is_same and played.match.rules == terms.rules and not played.match.bars_stand_ins:
            return played.match
    return None


def create_match(table: Sequence[Resident], **terms: Any) -> Match:
    match = start_match([Entrant.of(each.user, each.name) for each in table], **terms)
    _show_in_room(match, table)
    return match


def _show_in_room(match: Match, table: Sequence[Resident]) -> None:
    match.audience = Audience.ROOM
    match.save(update_fields=["audience"])
    played = RoomMatch.objects.create(match=match, room_id=table[0].room_id)
    Score.objects.bulk_create(
        Score(played=played, resident=resident, number=number, game=match.game) for number, resident in enumerate(table)
    )
    publish_on_commit(room_group(played.room_id), {"type": "room", "match": match.pk})


def keep_rematch(old_id: str, match: Match) -> None:
    """Adds a rematch to the room, if all its players are still in it."""
    people = Resident.objects.filter(room__matches=old_id, is_in=True, user__in=match.seats.values("user"))
    by_user = {each.user_id: each for each in people}
    if len(by_user) == len(seats := list(match.seats.all())):
        _show_in_room(match, [by_user[each.user_id or 0] for each in seats])

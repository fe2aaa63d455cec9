"""A room's matches, its nudges and its chat."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import friends, ratelimits
from accounts.models import User
from games.models import Audience, Match, Terms
from games.services import Entrant, start_match
from live.hub import announce
from lobby.challenges.services import NotPossible
from lobby.models import Resident, Room, RoomMatch, RoomMessage, Score
from lobby.notifications import queue

from .manage import acting, room_group

SAME_MATCH = timedelta(seconds=20)
"""Whoever taps "Play" within this time of being seated with the same people means that match."""


def start(me: Resident, others: Sequence[Resident], **terms: Any) -> Match:
    """It needs nobody's answer, so it has no clock, and can be called off. In pairs, the first other is the partner."""
    table = [me, *others]
    with acting(me, [each.user_id for each in others]) as room:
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
        ratelimits.spend("matches", me.user_id)
        order = (0, 2, 1, 3) if rules.side_of(2) == 0 else range(len(table))
        return seat([found[table[number].pk] for number in order], **terms)


def _just_started(room: Room, people: set[int], terms: Terms) -> Match | None:
    recent = room.matches.filter(finished=None, match__finished=None, match__created__gt=timezone.now() - SAME_MATCH)
    for played in recent.select_related("match").prefetch_related("scores"):
        is_same = {score.resident_id for score in played.scores.all()} >= people
        if is_same and played.match.rules == terms.rules and not played.match.bars_stand_ins:
            return played.match
    return None


def seat(table: Sequence[Resident], **terms: Any) -> Match:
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
    announce(room_group(played.room_id), {"type": "room", "match": match.pk})


def keep_rematch(old_id: str, match: Match) -> None:
    """A rematch is the room's too, if all its players still are."""
    people = Resident.objects.filter(room__matches=old_id, is_in=True, user__in=match.seats.values("user"))
    by_user = {each.user_id: each for each in people}
    if len(by_user) == len(seats := list(match.seats.all())):
        _show_in_room(match, [by_user[each.user_id or 0] for each in seats])


def awaited(match: Match, me: Resident) -> User:
    """Whose turn it is, if they can be nudged."""
    in_turn = match.seats.filter(number=match.turn or 0, has_stand_in=False).select_related("user").first()
    if match.finished or in_turn is None or in_turn.user is None or in_turn.user_id == me.user_id:
        raise NotPossible(_("Nobody needs a nudge there just now."))
    if not in_turn.user.is_active or friends.any_block([me.user, in_turn.user]):
        raise NotPossible(_("You cannot nudge this player."))
    return in_turn.user


def nudge(me: Resident, match: Match) -> bool:
    """False if no notice can reach the player."""
    user = awaited(match, me)
    if not queue.can_be_nudged(user):
        return False
    with acting(me) as room:
        if not room.matches.filter(~Q(nudged_at=match.turn_began_at), pk=match.pk).update(
            nudged_at=match.turn_began_at
        ):
            raise NotPossible(_("They have already been nudged in this turn."))
        if me.user_id not in friends.unheard_ids(user):
            queue.nudge(user, match, me)
    return True


def say(me: Resident, text: str) -> None:
    ratelimits.spend("chat", me.user_id)
    with acting(me) as room:
        room.messages.create(resident=me, author_id=me.user_id, text=text)
        too_old = room.messages.order_by("-pk").values_list("pk", flat=True)[Room.MOST_MESSAGES :]
        room.messages.filter(pk__in=list(too_old)).delete()


def _shown_to(me: Resident) -> QuerySet[RoomMessage]:
    said = RoomMessage.objects.filter(room=me.room_id).order_by("-pk")
    return said.filter(Q(created__gte=me.handed_over) | Q(author=me.user_id)) if me.handed_over else said


def heard_by(me: Resident) -> QuerySet[RoomMessage]:
    """Newest first. A place that was handed over comes without what was said before."""
    return _shown_to(me).filter(author__is_active=True).exclude(author__in=friends.unheard_ids(me.user))


def said_to(speaker: User, listener: User) -> list[QuerySet[RoomMessage]]:
    """In each of the listener's rooms, newest first."""
    return [_shown_to(place).filter(author=speaker) for place in listener.residences.filter(is_in=True)]

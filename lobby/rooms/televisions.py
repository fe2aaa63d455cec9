"""Connecting a television to a room, and choosing the match that a room's big screen shows.

1. Someone in the room gets a code.
2. The code is typed on the television, which then shows a number.
3. That person sees the same number, and confirms. So someone who only guessed the code gets nothing.

A television works while that person is in the room, and until the room's link changes, because it shows that link.
"""

import secrets
from datetime import timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import ratelimits
from accounts.exceptions import NotPossible
from accounts.i18n.formats import plain_digits
from games.models import Clock, Match
from lobby.models import Resident, Room, Television

from .room_locks import locked_room, locked_room_for

SESSION_KEY = "television"
RESULT_SHOWN, STAYS_WITH, IS_LIVE = timedelta(seconds=20), timedelta(minutes=3), timedelta(minutes=10)
"""How long after its last move a match is still shown: when it has ended, when another is live too, and otherwise."""


def working() -> QuerySet[Television]:
    """Those that are connected, or are being connected."""
    is_current = Q(is_confirmed=True) | Q(created__gt=timezone.now() - Television.TIME_TO_CONNECT)
    return Television.objects.filter(is_current, resident__is_in=True, resident__user__is_active=True)


def offer_code(me: Resident) -> None:
    with locked_room_for(me) as room:
        room.televisions.exclude(pk__in=working().values("pk")).delete()
        if room.televisions.filter(resident=me, is_confirmed=False).exists():
            return
        if room.televisions.count() >= Television.MOST:
            message = _("This room has %(most)d televisions, which is the limit. Please disconnect one first.")
            raise NotPossible(message % {"most": Television.MOST})
        ratelimits.consume("rooms", me.user.phone_id)
        room.televisions.create(resident=me)


def use_code(typed: str, address: str) -> Television:
    """A code works once. Raises NotPossible."""
    ratelimits.consume("codes", address)
    code = "".join(filter(str.isdecimal, plain_digits(typed[:40])))
    found = working().filter(code=code, number=None)
    if television := found.first():
        with locked_room(television.room_id):
            if found.filter(pk=television.pk).update(code="", number=10 + secrets.randbelow(90)):
                return television
    raise NotPossible(_("That code is wrong, or it is more than ten minutes old."))


def confirm(me: Resident, pk: int) -> None:
    with locked_room_for(me):
        if not working().filter(pk=pk, resident=me, number__isnull=False).update(is_confirmed=True):
            raise NotPossible(_("That code is wrong, or it is more than ten minutes old."))


def disconnect(me: Resident, pk: int) -> None:
    """Anyone in the room may."""
    with locked_room_for(me) as room:
        room.televisions.filter(pk=pk).delete()


def match_to_show(room: Room, showing: str) -> Match | None:
    """Returns the match that was last played. The one that is `showing` is kept while it goes on."""
    now, matches = timezone.now(), Match.objects.filter(in_room__room=room)
    is_in_a_break = Q(pause_ends__isnull=False, clock__lt=Clock.DAY)
    goes_on = Q(finished__gt=now - RESULT_SHOWN) | Q(is_in_a_break | Q(moved__gt=now - STAYS_WITH), finished=None)
    live = matches.filter(is_in_a_break | Q(moved__gt=now - IS_LIVE), in_room__finished=None, finished=None)
    return matches.filter(goes_on, pk=showing[:16]).first() or live.order_by("-moved").first()

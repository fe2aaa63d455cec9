"""Getting a match without filling in a form: "Play now", and rematches."""

from collections import Counter
from contextlib import suppress
from typing import Any

from django.core.cache import cache
from django.db import transaction
from django.utils.translation import gettext as _

from accounts import locks
from accounts.exceptions import NotPossible
from accounts.models import User
from games.models import Clock, Match, Seat
from games.rules import AnyRules, options_of
from live import presence
from lobby.models import Challenge, ChallengeSeat, Queue, State

from . import selectors
from . import services as challenges


@transaction.atomic
def play_now(user: User, rules: AnyRules) -> Challenge:
    """Joins an open table on a short clock, or opens one. The queue is locked, so two who ask at once meet."""
    Queue.objects.select_for_update().get_or_create(game=rules.name)
    live = selectors.open_tables(user).filter(game=rules.name, clock__gt=0, clock__lt=Clock.DAY, is_rated=False)
    tables = [table for table in live if table.rules == rules and len(table.seats.all()) == 2]
    own = next((table for table in tables if table.host == user), None)
    online = presence.online(table.host_id for table in tables)
    for table in tables:
        if table.host.phone_id != user.phone_id and (table.host_id in online or cache.get(f"opened:{table.pk}")):
            with suppress(NotPossible), transaction.atomic():
                if own:
                    challenges.cancel(own.pk, user)
                return challenges.accept(table.pk, user)
    terms: dict[str, Any] = {"game": rules.name, "edition": rules.edition, "options": options_of(rules)}
    own = own or challenges.create(user, [], 2, clock=Clock.TWO_MINUTES, is_public=True, **terms)
    # Its host counts as present until their page has had the time to say so.
    cache.set(f"opened:{own.pk}", True, presence.SECONDS)
    return own


@transaction.atomic
def rematch(match_id: str, user: User) -> Challenge:
    """Offers a rematch, or accepts the one on offer. The match is locked, so two who ask at once get one."""
    locks.lock(Seat.objects.filter(match=match_id).values_list("user", flat=True))
    match = Match.objects.select_for_update().get(pk=match_id)
    seats = list(match.seats.select_related("user"))
    if not match.finished or user not in (seat.user for seat in seats):
        raise NotPossible(_("Only the players of a finished match can ask for a rematch."))
    if match.bars_stand_ins:
        raise NotPossible(_("A championship match has no rematch."))
    if offer := match.rematches.filter(state__in=[State.OPEN, State.STARTED]).first():
        return challenges.accept(offer.pk, user)
    # Someone with one seat comes under the name that they have when the match starts.
    held = Counter(seat.user for seat in seats)
    offered = [
        ChallengeSeat(user=seat.user, name="" if seat.user and held[seat.user] == 1 else seat.name, bot=seat.bot)
        for seat in seats
    ]
    return challenges.save_new(Challenge(host=user, rematch_of=match, **match.terms()), offered)

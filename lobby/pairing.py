"""Getting a match without filling in a form: "Play now", and rematches."""

from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from games.models import Clock, Match
from games.rules import AnyRules, options_of
from live import presence

from . import challenges, selectors
from .challenges import NotPossible
from .models import Challenge, Place, Queue, State


@transaction.atomic
def play_now(user: User, rules: AnyRules) -> Challenge:
    """Join an open table with these rules, or open one. The queue is locked, so two who ask at once meet."""
    Queue.objects.select_for_update().get_or_create(game=rules.name)
    terms: dict[str, Any] = {"game": rules.name, "edition": rules.edition, "options": options_of(rules)}
    tables = [table for table in selectors.open_tables(user).filter(game=rules.name) if table.rules == rules]
    seated = [table for table in tables if any(place.user == user for place in table.places.all())]
    online = presence.online(table.host_id for table in tables)
    for table in sorted(tables, key=lambda table: table.host_id not in online):
        if table in seated or table.is_rated:
            continue
        try:
            return challenges.accept(table.pk, user)
        except NotPossible:
            continue
    return seated[0] if seated else challenges.create(user, [], 2, clock=Clock.TWO_MINUTES, is_public=True, **terms)


@transaction.atomic
def rematch(match_id: str, user: User) -> Challenge:
    """Offer one, or accept the one on offer. The match is locked, so two who ask at once get one."""
    match = Match.objects.select_for_update().get(pk=match_id)
    seats = list(match.seats.select_related("user"))
    if not match.finished or user not in (seat.user for seat in seats):
        raise NotPossible(_("Only the players of a finished match can ask for a rematch."))
    if offer := match.rematches.filter(state__in=[State.OPEN, State.STARTED]).first():
        return challenges.accept(offer.pk, user)
    places = [Place(user=seat.user, name=seat.name, bot=seat.bot) for seat in seats]
    return challenges.issue(Challenge(host=user, rematch_of=match, **match.terms()), places)

"""Asking for a seat back, and what a match's page says about who sits where."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRedirect

from accounts.exceptions import NotPossible
from accounts.guests import user_or_new_guest
from accounts.http import HtmxRequest, any_form, refusal_shown, user_of
from accounts.models import User
from games.history import throws
from games.models import Handover, Match, Seat
from games.parsing import whole_number
from games.services import seat_handover

MOST_HANDOVERS = 20
"""A match's page shows this many, the latest."""


def notices_for(match: Match, seats: list[Seat], user: User | None) -> dict[str, Any]:
    """Returns the context of games/notices.html. A player is shown a handover until their next action."""
    own = [seat.number for seat in seats if user and seat.user and seat.user.phone_id == user.phone_id]
    handovers = list(Handover.objects.filter(seat__match=match).select_related("seat", "approver").order_by("pk"))
    handovers = handovers[-MOST_HANDOVERS:]
    acted = match.actions.filter(seat__in=own).last() if handovers else None
    position, pause = match.rules.load(match.position), match.current_pause
    still_in = [seat for seat in seats if not (match.finished or match.rules.has_left(position, seat.number))]
    has_guests = any(seat.is_guest for seat in still_in)
    return {
        "handovers": handovers,
        "news": [
            each for each in handovers if own and not (acted and acted.created > (each.taken_back or each.created))
        ],
        "may_take_back": bool(
            user and handovers and seat_handover.to_take_back(user).filter(seat__match=match).exists()
        ),
        "may_ask": bool(seat_handover.askable(match, seats, user)),
        "asked_for": {each.seat for each in seat_handover.requests_in(match.pk).open()} if own and has_guests else (),
        "own_seats": own,
        "pause_asked_by": seats[pause.seat] if own and pause and not pause.stops_play else None,
        "is_asked_to_pause": pause and not set(own).isdisjoint(pause.awaited),
        "suspended": [
            seat for seat in still_in if own and seat.user and seat.user.is_suspended and not seat.has_stand_in
        ],
        "claimant": next((seat.number for seat in still_in if seat.number in own), None),
    }


@never_cache
@require_safe
def notices(request: HttpRequest, match_id: str) -> HttpResponse:
    match = get_object_or_404(Match, pk=match_id)
    context = notices_for(match, list(match.seats.select_related("user")), user_of(request))
    return render(request, "games/notices.html", {"match": match, **context})


@never_cache
@any_form
def seat_page(request: HtmxRequest, match_id: str) -> HttpResponse:
    match, user = get_object_or_404(Match, pk=match_id.lower()), user_of(request)
    seats = list(match.seats.select_related("user"))
    if request.method == "POST":
        with refusal_shown(request):
            return _act(request, match, seats, user)
        return redirect("seat", match.pk) if "seat" in request.POST else redirect(match)
    if not (askable := seat_handover.askable(match, seats, user)):
        return HttpResponseClientRedirect(match.get_absolute_url()) if request.htmx else redirect(match)
    asked = seat_handover.requests_in(match.pk).open().filter(asker=user).first() if user else None
    return render(request, "games/seat.html", {"match": match, "askable": askable, "asked": asked})


def _act(request: HttpRequest, match: Match, seats: list[Seat], user: User | None) -> HttpResponse:
    if "seat" in request.POST:
        number = whole_number(request.POST["seat"])
        guest = seat_handover.check(match, seats, number, user).user
        asker = user_or_new_guest(request, guest.nickname if guest else "", may_be_nameless=True)
        seat_handover.ask(match.pk, number, asker)
        return redirect("seat", match.pk)
    if user is None:
        raise NotPossible(_("Only a player of this match can do that."))
    if "code" in request.POST:
        seat_handover.approve(match.pk, request.POST["code"], user)
    else:
        for user_id in seat_handover.take_back(match.pk, user):
            throws.recount(user_id)
    return redirect(match)

"""Open tables, "Play now", and a match at one device."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts import ratelimits
from accounts.exceptions import NotPossible
from accounts.guests import user_or_new_guest
from accounts.http import post_data, refusal_on, refusal_shown, user_of
from games.engine import bots
from games.selectors import to_watch
from games.services import Entrant, start_match
from lobby.challenges import matchmaking, selectors
from lobby.challenges.forms import OneDeviceForm, TermsForm
from lobby.models import FamilyRules


@never_cache
@require_safe
def tables(request: HttpRequest) -> HttpResponse:
    context = {"tables": selectors.open_tables(user_of(request)), "matches": to_watch()}
    return render(request, "challenges/tables.html", context)


@require_POST
def play_now(request: HttpRequest) -> HttpResponse:
    form = TermsForm(request.POST)
    with refusal_shown(request):
        if not form.is_valid():
            raise NotPossible(form.first_error())
        if 2 not in form.rules().table_sizes:
            raise NotPossible(_("That button is for two players. To play in pairs, make a public challenge."))
        challenge = matchmaking.play_now(user_or_new_guest(request, may_be_nameless=True), form.rules())
        return redirect(challenge.match or challenge)
    return redirect("tables")


@never_cache
def one_device(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    initial = {**request.GET.dict(), "name0": user.name if user and (user.is_member or user.nickname) else ""}
    form = OneDeviceForm(post_data(request), initial=initial, family_rules=FamilyRules.offered_to(user))
    if form.is_valid():
        with refusal_on(form):
            user = user_or_new_guest(request, form.names[0])
            ratelimits.consume("matches", user.pk)
            entrants = [
                bots.entrant(form.rules(), level, seat) if level else Entrant.of(user, name)
                for seat, (name, level) in enumerate(form.seats)
            ]
            return redirect(start_match(entrants, **form.terms()))
    return render(request, "challenges/one_device.html", {"form": form})

"""The page that starts a match against the computer."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from accounts import ratelimits
from accounts.guests import user_or_new_guest
from accounts.http import post_data, refusal_on, user_of
from games.engine import bots
from games.services import Entrant, start_match
from lobby.challenges.forms import ComputerForm
from lobby.models import FamilyRules


@never_cache
def computer(request: HttpRequest) -> HttpResponse:
    form = ComputerForm(
        post_data(request), initial=request.GET.dict(), family_rules=FamilyRules.offered_to(user_of(request))
    )
    if form.is_valid():
        with refusal_on(form):
            user = user_or_new_guest(request, may_be_nameless=True)
            ratelimits.consume("matches", user.pk)
            rules, level = form.rules(), form.cleaned_data["level"]
            rivals = [bots.entrant(rules, level, seat) for seat in range(1, form.cleaned_data["players"])]
            return redirect(start_match([Entrant.of(user), *rivals], **form.terms()))
    return render(request, "challenges/computer.html", {"form": form})

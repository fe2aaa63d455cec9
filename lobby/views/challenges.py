from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods
from django_htmx.http import HttpResponseClientRedirect

from accounts.access import UserRequest, user_of
from games.models import new_token
from lobby import challenges
from lobby.forms import ChallengeForm
from lobby.links import shareable
from lobby.models import Challenge

ANSWERS = {"accept": challenges.accept, "decline": challenges.decline, "cancel": challenges.cancel}


@never_cache
@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def new_challenge(request: UserRequest) -> HttpResponse:
    data = request.POST if request.method == "POST" else None
    form = ChallengeForm(request.user, data, initial={**request.GET.dict(), "nonce": new_token()})
    if not form.is_valid():
        return render(request, "lobby/new_challenge.html", {"form": form})
    chosen = form.cleaned_data
    return redirect(
        challenges.create(
            request.user, chosen["opponents"], chosen["players"], chosen["nonce"], **form.terms()
        )
    )


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def challenge_page(request: HttpRequest, token: str) -> HttpResponse:
    challenge = get_object_or_404(Challenge.objects.select_related("host"), pk=token.lower())
    if request.method == "POST":
        return _answer(request, challenge)
    if challenge.match:
        is_refresh = "HX-Request" in request.headers
        return (
            HttpResponseClientRedirect(challenge.match.get_absolute_url())
            if is_refresh
            else redirect(challenge.match)
        )
    places = list(challenge.places.select_related("user"))
    context = {
        "challenge": challenge,
        "places": places,
        "place": challenges.place_for(places, user_of(request)),
        "link": shareable(request, challenge.get_absolute_url()),
    }
    return render(request, "lobby/challenge.html", context)


def _answer(request: HttpRequest, challenge: Challenge) -> HttpResponse:
    answer, user = request.POST.get("answer", "").strip().lower(), user_of(request)
    if user is None:
        return redirect_to_login(challenge.get_absolute_url())
    try:
        if answer not in ANSWERS:
            raise challenges.NotPossible(_("Choose to accept or to decline."))
        challenge = ANSWERS[answer](challenge.pk, user)
    except challenges.NotPossible as error:
        messages.warning(request, str(error))
        return redirect(challenge)
    if answer in ("decline", "cancel"):
        messages.info(
            request, _("The challenge is cancelled.") if challenge.host == user else _("You declined.")
        )
        return redirect("home")
    return redirect(challenge.match or challenge)

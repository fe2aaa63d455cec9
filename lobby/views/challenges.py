from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST
from django_htmx.http import HttpResponseClientRedirect

from accounts.access import HtmxRequest, UserRequest, back, posted, user_of
from accounts.forms import NicknameForm
from games.models import Match, new_token
from live import presence
from lobby import challenges, pairing
from lobby.challenges import NotPossible
from lobby.forms import ChallengeForm
from lobby.links import shareable, sharing
from lobby.models import Challenge

from .joining import explain, player

ANSWERS = {
    "accept": challenges.accept,
    "decline": challenges.decline,
    "cancel": challenges.cancel,
    "start": challenges.start_early,
    "bot": challenges.add_bot,
    "seen": challenges.see_declines,
}


@never_cache
@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def new_challenge(request: UserRequest) -> HttpResponse:
    form = ChallengeForm(request.user, posted(request), initial={**request.GET.dict(), "nonce": new_token()})
    if form.is_valid():
        chosen = form.cleaned_data
        try:
            return redirect(
                challenges.create(request.user, chosen["opponents"], chosen["players"], chosen["nonce"], **form.terms())
            )
        except NotPossible as error:
            form.add_error(None, str(error))
    return render(request, "lobby/new_challenge.html", {"form": form})


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def challenge_page(request: HtmxRequest, token: str) -> HttpResponse:
    challenge = get_object_or_404(Challenge, pk=token.lower())
    if request.method == "POST":
        return _answer(request, challenge)
    if challenge.match:
        address = challenge.match.get_absolute_url()
        return HttpResponseClientRedirect(address) if request.htmx else redirect(address)
    presence.mark([(request.user.pk, "")], presence.SECONDS_WITHOUT_SOCKET)
    places = list(challenge.places.select_related("user"))
    declines = challenge.declines.select_related("user").order_by("pk")
    context = {
        "challenge": challenge,
        "places": places,
        "place": challenges.place_for(places, user_of(request)),
        "ready": sum(place.is_taken for place in places),
        "has_free_seat": (has_free_seat := any(place.is_free for place in places)),
        "may_seat_bot": has_free_seat and challenge.host == request.user and not challenge.is_rated,
        "is_open_to_anyone": challenge.is_public and len(places) == 2,
        "nickname": NicknameForm(),
        "site": shareable(request, "/").rstrip("/"),
        "declines": declines if challenge.host == request.user else declines.filter(user=request.user.pk or 0),
        **sharing(request, challenge.get_absolute_url()),
    }
    return render(request, "lobby/challenge.html", context)


def _answer(request: HttpRequest, challenge: Challenge) -> HttpResponse:
    answer, user = request.POST.get("answer", "").strip().lower(), user_of(request)
    try:
        if answer not in ANSWERS:
            raise NotPossible(_("Choose to accept or to decline."))
        if user is None and answer == "accept":
            challenges.check_joinable(challenge, list(challenge.places.all()), None)
            user = player(request)
        if user:
            challenge = ANSWERS[answer](challenge.pk, user)
    except NotPossible as error:
        explain(request, error)
        return redirect(challenge)
    if answer in ("accept", "start", "bot"):
        return redirect(challenge.match or challenge)
    if answer == "seen" or user is None:
        return redirect(back(request, "home"))
    messages.info(request, _("The challenge is cancelled.") if challenge.host == user else _("You declined."))
    return redirect("home")


@require_POST
@login_required
def rematch(request: UserRequest, match_id: str) -> HttpResponse:
    match = get_object_or_404(Match, pk=match_id)
    try:
        challenge = pairing.rematch(match.pk, request.user)
    except NotPossible as error:
        explain(request, error)
        return redirect(match)
    return redirect(challenge.match or challenge)

"""The pages that make, show and answer a challenge, and the rematch button."""

from collections.abc import Callable, Sequence
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from accounts.exceptions import NotPossible
from accounts.forms import NicknameForm
from accounts.guests import user_or_new_guest
from accounts.http import (
    HtmxRequest,
    UserRequest,
    any_form,
    ids_on_phone,
    next_path,
    post_data,
    posted_word,
    refusal_on,
    refusal_shown,
    show_refusal,
    user_of,
)
from accounts.models import User
from games.boards import board_for
from games.engine.bots import LEVEL_NAMES
from games.models import Match, new_token
from games.parsing import whole_number
from games.rules import in_pairs
from games.views.rules import exact_rules
from live import presence
from lobby.challenges import matchmaking
from lobby.challenges import services as challenges
from lobby.challenges.forms import ChallengeForm
from lobby.links import shareable, sharing
from lobby.models import Challenge, ChallengeSeat

ANSWERS: dict[str, Callable[..., Challenge]] = {
    "accept": challenges.accept,
    "decline": challenges.decline,
    "cancel": challenges.cancel,
    "start": challenges.start_early,
    "bot": challenges.add_bot,
    "seen": challenges.see_declines,
}


@never_cache
@login_required
@any_form
def new_challenge(request: UserRequest) -> HttpResponse:
    form = ChallengeForm(request.user, post_data(request), initial={**request.GET.dict(), "nonce": new_token()})
    if form.is_valid():
        chosen = form.cleaned_data
        with refusal_on(form):
            table = (chosen[field] for field in ("opponents", "players", "nonce", "partner"))
            return redirect(challenges.create(request.user, *table, **form.terms()))
    return render(request, "challenges/new_challenge.html", {"form": form})


@never_cache
@any_form
def challenge_page(request: HtmxRequest, token: str) -> HttpResponse:
    challenge = get_object_or_404(Challenge, pk=token.lower())
    if request.method == "POST":
        return _answer(request, challenge)
    if challenge.match:
        address = challenge.match.get_absolute_url()
        return HttpResponseClientRedirect(address) if request.htmx else redirect(address)
    presence.mark([(pk, "") for pk in ids_on_phone(request)], presence.SECONDS_WITHOUT_SOCKET)
    seats = list(challenge.seats.select_related("user"))
    declines = challenge.declines.select_related("user").order_by("pk")
    context = {
        "challenge": challenge,
        "seats": seats,
        "seat": challenges.seat_for(seats, _answering(request, challenge)),
        "ready": sum(seat.is_taken for seat in seats),
        "has_free_seat": (has_free_seat := any(seat.is_free for seat in seats)),
        "may_seat_bot": has_free_seat and challenge.host == request.user and not challenge.is_rated,
        "is_open_to_anyone": challenge.is_public and len(seats) == 2,
        "may_start": sum(seat.is_taken for seat in seats) in challenge.rules.table_sizes,
        "in_pairs": in_pairs(challenge.rules),
        "free_sides": _free_sides(seats) if in_pairs(challenge.rules) else (),
        "levels": LEVEL_NAMES if board_for(challenge.rules).has_choices else {},
        "nickname": NicknameForm(),
        "site": shareable(request, "/").rstrip("/"),
        "declines": declines if challenge.host == request.user else declines.filter(user=request.user.pk or 0),
        **sharing(request, challenge.get_absolute_url()),
    }
    return render(request, "challenges/challenge.html", context)


@require_safe
def rules_page(request: HttpRequest, token: str) -> HttpResponse:
    challenge = get_object_or_404(Challenge, pk=token.lower())
    return render(request, "boards/exact_rules.html", exact_rules(challenge, challenge.seats.count()))


def _free_sides(seats: Sequence[ChallengeSeat]) -> list[ChallengeSeat]:
    """Returns one free seat of each pair, the host's pair first, if both pairs have one."""
    free = {seat.number % 2: seat for seat in reversed(seats) if seat.is_free}
    return [free[0], free[1]] if len(free) == 2 else []


def _choices(request: HttpRequest, answer: str) -> dict[str, Any]:
    chosen: dict[str, Any] = {"wanted": whole_number(request.POST.get("place"))} if answer in ("accept", "bot") else {}
    level = posted_word(request, "level")
    if answer == "bot" and level and level not in LEVEL_NAMES:
        raise NotPossible(_("The computer has no such level."))
    return chosen | ({"level": level} if answer == "bot" and level else {})


def _answering(request: HttpRequest, challenge: Challenge) -> User | None:
    """Returns who holds the phone. For a rematch, which has no free seat, it is any of its people who is invited."""
    user = user_of(request)
    if user and challenge.rematch_of_id:
        invited = [person for person in user.phone_people if challenge.seats.filter(user=person).exists()]
        return challenge.host if challenge.host in invited else next(iter(invited), user)
    return user


def _answer(request: HttpRequest, challenge: Challenge) -> HttpResponse:
    answer, user = posted_word(request, "answer"), _answering(request, challenge)
    try:
        if answer not in ANSWERS:
            raise NotPossible(_("Choose to accept or to decline."))
        if user is None and answer == "accept":
            challenges.check_joinable(challenge, list(challenge.seats.all()), None)
            user = user_or_new_guest(request)
        if user:
            challenge = ANSWERS[answer](challenge.pk, user, **_choices(request, answer))
    except NotPossible as error:
        show_refusal(request, error)
        return redirect(challenge)
    if answer in ("accept", "start", "bot"):
        return redirect(challenge.match or challenge)
    if answer == "seen" or user is None:
        return redirect(next_path(request, "home"))
    messages.info(request, _("The challenge is cancelled.") if challenge.host == user else _("You declined."))
    return redirect("home")


@require_POST
@login_required
def rematch(request: UserRequest, match_id: str) -> HttpResponse:
    match = get_object_or_404(Match, pk=match_id)
    with refusal_shown(request):
        seat = match.seats.filter(user__in=request.user.phone_people).first()
        challenge = matchmaking.rematch(match.pk, (seat and seat.user) or request.user)
        return redirect(challenge.match or challenge)
    return redirect(match)

"""The questions, the list of a person's rules, and the page of one set, which another family can copy."""

from contextlib import suppress
from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts import ratelimits, shared_phones
from accounts.http import (
    UserRequest,
    any_form,
    post_data,
    posted_word,
    refusal_on,
    refusal_shown,
    user_of,
)
from games.boards import board_for
from games.boards.choices import choices_of
from games.boards.values import Example, Offer
from games.engine import advice
from games.rules import AnyRules, RulesError, options_of, rules_for
from games.views.rules import exact_rules
from games.views.throttle import limit_waiting
from lobby.links import sharing
from lobby.models import FamilyRules, Resident
from lobby.rooms.selectors import place_in

from . import services
from .forms import KeepForm
from .questions import DONE, Progress


@never_cache
@require_safe
@login_required
def my_rules(request: UserRequest) -> HttpResponse:
    return render(request, "family_rules/list.html", {"every": FamilyRules.offered_to(request.user)})


@never_cache
@any_form
def builder(request: HttpRequest) -> HttpResponse:
    """Asks for the game, the nearest preset and each house rule in turn, and then offers to keep the answers."""
    if "game" not in request.GET:
        return render(request, "family_rules/game.html")
    try:
        progress = Progress.read(request.GET.dict())
    except RulesError:
        raise Http404 from None
    if progress.question == DONE:
        return _last_page(request, progress.finished())
    rules, question = progress.rules, progress.question
    board = board_for(rules)
    context: dict[str, Any] = {"board": board, "not_sure": progress.after({}).address}
    if not question:
        context["answers"] = [_as_answer(progress, *each) for each in board.offered()]
        return render(request, "family_rules/preset.html", context)
    context |= {
        "question": board.house_rules[question].question,
        "answers": [(each, progress.after({question: each.value}).address) for each in choices_of(rules, question)],
        "so_far": getattr(rules, question),
        "done": progress.finished().address,
    }
    return render(request, "family_rules/question.html", context)


def _as_answer(progress: Progress, preset: str, label: Any, offer: Offer) -> dict[str, Any]:
    """A preset's picture is of the first house rule in which it differs from Standard."""
    board = board_for(rules_for(progress.rules.name, progress.rules.presets[preset]))
    changed = [name for name in board.house_rules if name in board.changed_options()]
    example = board.example(changed[0]) if changed else Example(board.diagrams()["cover"])
    address = progress.after(options_of(board.rules)).address
    return {"label": label, "offer": offer, "board": board, "example": example, "address": address}


def _place_for(request: HttpRequest, place: Resident | None) -> Resident | None:
    if place:
        place.needs_password = place.is_keeper and shared_phones.needs_password(request)
    return place


def _own_place(request: HttpRequest, own: FamilyRules) -> Resident | None:
    return _place_for(request, place_in(own.room, user_of(request))) if own.room else None


def _keep(request: HttpRequest, form: KeepForm, rules: AnyRules, own: FamilyRules | None = None) -> FamilyRules | None:
    """Keeps the rules, or changes `own` to them. Returns None if the form has an error."""
    if not ((user := user_of(request)) and form.is_valid()):
        return None
    data = form.cleaned_data
    with refusal_on(form):
        if own:
            services.change(user, _own_place(request, own), own, data["name"], rules)
        else:
            place = _place_for(request, form.place)
            own = services.keep(user, place, data["name"], rules, bool(place and data.get("is_usual")))
        messages.success(request, _("These rules are now offered when you start a match."))
        return own
    return None


def _last_page(request: HttpRequest, progress: Progress) -> HttpResponse:
    rules, own = progress.rules, FamilyRules.objects.filter(pk=progress.carried.get("change", "")[:16]).first()
    initial = {"name": own.rules_name} if own else {"keep_for": progress.carried.get("room")}
    form = KeepForm(user_of(request), post_data(request), is_new=own is None, **initial)
    if kept := _keep(request, form, rules, own):
        return redirect(kept)
    board, lengths = board_for(rules), None
    ratelimits.consume("advice", ratelimits.user_or_address(request))
    with suppress(TimeoutError), limit_waiting(request) as who:
        lengths = advice.lengths(rules, who)
    chosen = {f"{rules.name}-{name}": getattr(rules, name) for name in board.changed_options()}
    context = {
        "board": board,
        "form": form,
        "lengths": lengths,
        "answers": [
            (board.rule_in_full(name), progress._replace(question=name).address) for name in progress.questions
        ],
        "to_play": urlencode({"game": rules.name, **chosen}),
    }
    return render(request, "family_rules/last_page.html", context)


@never_cache
@any_form
def rules_page(request: HttpRequest, token: str) -> HttpResponse:
    """Anyone who has the link may read and copy the rules. It does not say whose they are."""
    own, user = get_object_or_404(FamilyRules, pk=token.lower()), user_of(request)
    place = _own_place(request, own)
    if user and posted_word(request, "do") == "delete":
        with refusal_shown(request):
            services.delete(user, place, own)
        return redirect("my_family_rules")
    form = KeepForm(user, post_data(request), name=own.rules_name)
    if copy := _keep(request, form, own.rules):
        return redirect(copy)
    is_ours = own in FamilyRules.offered_to(user)
    chosen = {f"{own.game}-{name}": own.options[name] for name in board_for(own.rules).changed_options()}
    context = {
        "form": form,
        "is_ours": is_ours,
        "to_play": urlencode({"game": own.game, **({f"{own.game}-preset": own.as_preset} if is_ours else chosen)}),
        "to_change": services.may_change(user, place, own) and Progress(own.rules, DONE, {"change": own.pk}).address,
    }
    return render(request, "family_rules/rules.html", exact_rules(own) | sharing(request, request.path) | context)

"""A player's profile and history."""

from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from accounts import friends
from accounts.access import user_of
from accounts.models import User
from games import selectors

PAGE = 20


@require_safe
def player_page(request: HttpRequest, name: str) -> HttpResponse:
    player = get_object_or_404(User.objects.named(name))
    viewer = user_of(request)
    seats = selectors.with_matches(selectors.history(player, viewer))
    context: dict[str, Any] = {
        "player": player,
        "totals": [(game, dict(counts)) for game, counts in selectors.totals(player).items()],
        "page": Paginator(seats, PAGE).get_page(request.GET.get("page")),
    }
    if viewer and viewer != player:
        context["relation"] = friends.relation(viewer, player)
    return render(request, "games/player.html", context)

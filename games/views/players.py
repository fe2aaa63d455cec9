"""A player's profile and history."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from accounts.access import user_of
from accounts.models import User
from games import selectors

PAGE = 20


@require_safe
def player_page(request: HttpRequest, name: str) -> HttpResponse:
    player = get_object_or_404(User.objects.named(name))
    seats = selectors.with_matches(selectors.history(player, user_of(request)))
    context = {
        "player": player,
        "totals": [(game, dict(counts)) for game, counts in selectors.totals(player).items()],
        "page": Paginator(seats, PAGE).get_page(request.GET.get("page")),
    }
    return render(request, "games/player.html", context)

"""The home page, the invitations that every page shows, and the page that chooses a game."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.http import user_of
from games import selectors as matches
from games.services.seat_handover import to_take_back
from lobby.challenges import selectors
from lobby.rooms import handover
from lobby.rooms.selectors import rooms_of


@never_cache
@require_safe
def home(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    if user is None:
        return render(request, "lobby/welcome.html")
    context = {
        "invitations": selectors.invitations(user),
        "declines": selectors.declines(user),
        "lost_seats": to_take_back(user),
        "waiting": selectors.waiting(user),
        "seats": matches.unfinished(user),
        "rooms": rooms_of(user),
        "lost_places": handover.to_take_back(user),
        "people": selectors.people_of(user),
    }
    return render(request, "lobby/home.html", context)


@never_cache
@require_safe
def inbox(request: HttpRequest) -> HttpResponse:
    """The invitations and the count of turns that every page shows."""
    return render(request, "lobby/inbox_refresh.html", {"here": request.GET.get("here", "")})


@require_safe
def start(request: HttpRequest) -> HttpResponse:
    return render(request, "lobby/start.html")

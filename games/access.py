"""Who may see a match. Most need only the address. A room's match is only for its players and the room's people."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from accounts.http import user_of

from .models import Audience, Match, Seat
from .services.seat_handover import to_take_back
from .signals import watcher_asked

View = Callable[..., HttpResponse]


def may_watch(match_id: str, user_id: int | None) -> bool:
    if not Match.objects.filter(pk=match_id, audience=Audience.ROOM).exists():
        return True
    if user_id is None:
        return False
    return Seat.objects.filter(match=match_id, user=user_id).exists() or any(
        answer for _, answer in watcher_asked.send(Match, match_id=match_id, user_id=user_id)
    )


def watchers_only(view: View) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, match_id: str, **arguments: Any) -> HttpResponse:
        if may_watch(match_id := match_id.lower(), request.user.pk):
            return view(request, match_id=match_id, **arguments)
        return _refusal(request, match_id)

    return guarded


@never_cache
def _refusal(request: HttpRequest, match_id: str) -> HttpResponse:
    """Returns a 403 page.

    It reveals nothing about the match, but tells a player who is not recognised how to get in.
    """
    user = user_of(request)
    context = {"match_id": match_id, "may_take_back": user and to_take_back(user).filter(seat__match=match_id).exists()}
    return render(request, "games/private.html", context, status=403)

"""Who may see a match. Most need only the address. A room's match is only for its players and the room's people."""

from collections.abc import Iterable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from accounts.http import View, phone_id_of, user_of
from accounts.models import User

from .models import Audience, Match, Seat
from .services.seat_handover import to_take_back
from .signals import watcher_asked


def may_watch(match_id: str, phone_id: int | None) -> bool:
    if not Match.objects.filter(pk=match_id, audience=Audience.ROOM).exists():
        return True
    if phone_id is None:
        return False
    people = User.objects.on_phone(phone_id)
    return Seat.objects.filter(match=match_id, user__in=people).exists() or is_in_its_room(match_id, people)


def is_in_its_room(match_id: str, people: Iterable[User]) -> bool:
    """Whether any of these people is in the room of a match."""
    return any(answer for _, answer in watcher_asked.send(Match, match_id=match_id, people=people))


def watchers_only(view: View) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, match_id: str, **arguments: Any) -> HttpResponse:
        if may_watch(match_id := match_id.lower(), phone_id_of(request)):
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

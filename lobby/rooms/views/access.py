"""What a room's views share: finding the room, and keeping out those who are not in it."""

from functools import wraps
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts import shared_phones
from accounts.exceptions import NotPossible
from accounts.http import HtmxRequest, View, ids_on_phone, refusal_shown, user_of
from live import presence
from lobby.models import Resident, Room
from lobby.rooms import room_locks, selectors


def room_or_404(token: str) -> Room:
    if (room := selectors.room_at(token.lower())) is None:
        raise Http404
    return room


def not_understood() -> NotPossible:
    return NotPossible(_("That request was not understood, so nothing changed."))


def _redirect_to_join_page(request: HttpRequest, room: Room, token: str) -> HttpResponse:
    """Uses the link that the visitor came with, so that an old link does not give away the new one."""
    return redirect("room", token)


def residents_only(view: View, outside: View = _redirect_to_join_page) -> View:
    """Decorator. Passes the visitor's Resident to the view in place of the token, and sends others to `outside`.

    If the view raises NotPossible, the message is shown on the room's page.
    """

    @never_cache
    @wraps(view)
    def guarded(request: HtmxRequest, token: str, **arguments: Any) -> HttpResponse:
        room = room_or_404(token)
        if (me := selectors.place_in(room, user_of(request))) is None:
            return outside(request, room, token.lower())
        me.needs_password = me.is_keeper and shared_phones.needs_password(request)
        _mark_present(request, me)
        with refusal_shown(request):
            return view(request, me, **arguments)
        return redirect(room)

    return guarded


def _mark_present(request: HtmxRequest, me: Resident) -> None:
    """Marks the phone's people as here. A page with a script renews the mark itself, so its mark is shorter."""
    if "hidden" not in request.GET:
        where = selectors.presence_key(me.room_id)
        has_just_come = not presence.is_looking(me.user_id, where)
        seconds = presence.SECONDS if request.htmx else presence.SECONDS_WITHOUT_SOCKET
        presence.mark([(pk, where) for pk in ids_on_phone(request)], seconds)
        if has_just_come:
            room_locks.refresh_pages(me.room_id)

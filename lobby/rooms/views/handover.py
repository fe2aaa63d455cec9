"""Asking for a place back, by the room's link or by the link of one of its matches."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django_htmx.http import HttpResponseClientRedirect

from accounts.exceptions import NotPossible
from accounts.forms import NicknameForm
from accounts.guests import user_or_new_guest, valid_nickname
from accounts.http import HtmxRequest, any_form, next_path, refusal_shown, user_of
from games.parsing import whole_number
from games.services import seat_handover
from games.services.table import table_of
from games.views.handover import seat_page
from live import presence
from lobby.models import Room, RoomMatch
from lobby.rooms import handover, selectors

from .access import not_understood, room_or_404
from .join import with_nickname


@never_cache
@any_form
def place_back(request: HtmxRequest, token: str) -> HttpResponse:
    room, token = room_or_404(token), token.lower()
    me = selectors.place_in(room, user_of(request))
    if request.method != "POST":
        return _page(request, room, room.get_absolute_url(), {"name": room.name, "token": token})
    with refusal_shown(request):
        if "nickname" not in request.POST:
            _give_or_take(request, room)
            return redirect(next_path(request, room.get_absolute_url()))
        name = valid_nickname(request.POST["nickname"])
        token = room.token if me else token
        handover.check_askable(room, token, user_of(request))
        handover.ask(room.pk, token, with_nickname(request, user_or_new_guest(request)), name)
    return redirect("place_back" if "nickname" in request.POST else "room", token)


@never_cache
@any_form
def seat_or_place(request: HtmxRequest, match_id: str) -> HttpResponse:
    """In a room's match, a guest gets their whole place back. Until then they learn nothing of the room."""
    played = RoomMatch.objects.filter(pk=match_id.lower()).select_related("room", "match").first()
    user = user_of(request)
    has_lost_a_seat = user and seat_handover.to_take_back(user).filter(seat__match=match_id.lower()).exists()
    if played is None or (has_lost_a_seat and "take" in request.POST):
        return seat_page(request, match_id)
    if request.method != "POST":
        may_ask = handover.askable_at(played.pk).exists()
        return _page(request, played.room, played.match.get_absolute_url(), {"match_id": played.pk}, may_ask)
    with refusal_shown(request):
        if "seat" in request.POST:
            _ask_by_match(request, played)
            return redirect("seat", played.pk)
        _give_or_take(request, played.room)
    return redirect(played.match)


def _page(request: HtmxRequest, room: Room, onward: str, context: dict[str, Any], may_ask: bool = True) -> HttpResponse:
    user = user_of(request)
    me = selectors.place_in(room, user)
    waiting = room.requests.open().filter(asker=user).first() if user else None
    is_back = me and (request.htmx or me.is_keeper or me.handovers.in_force().exists())
    if not waiting and (is_back or not may_ask):
        return HttpResponseClientRedirect(onward) if request.htmx else redirect(onward)
    return render(request, "rooms/place_back.html", {**context, "asked": waiting, "nickname": NicknameForm()})


def _ask_by_match(request: HttpRequest, played: RoomMatch) -> None:
    """Someone who was removed may know this address. So the asker cannot put a text of their own before the room."""
    room, places = played.room, handover.askable_at(played.pk)
    if (number := whole_number(request.POST["seat"])) is not None:
        places = places.filter(pk__in=played.scores.filter(number=number).values("resident"))
    if not places:
        raise NotPossible(_("You cannot ask for that seat."))
    online = presence.online(place.user_id for place in places)
    away = [place.name for place in places if place.user_id not in online]
    handover.check_askable(room, room.token, user_of(request))
    asker = user_or_new_guest(request, may_be_nameless=True)
    handover.ask(room.pk, room.token, asker, away[0] if len(away) == 1 else "")
    with table_of(played.pk) as table:
        table.change()


def _give_or_take(request: HttpRequest, room: Room) -> None:
    user = user_of(request)
    if "code" in request.POST and (me := selectors.place_in(room, user)):
        place = handover.approve(me, request.POST["code"], whole_number(request.POST.get("place")))
        messages.success(request, _("%(name)s has their place back.") % {"name": place.name})
    elif "take" in request.POST and user:
        handover.take_back(room.pk, user)
    else:
        raise not_understood()

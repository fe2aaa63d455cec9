"""A room's big screen, and the pages that connect a television to it."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts import ratelimits
from accounts.http import any_form, posted_word, refusal_shown, wants_json
from games.parsing import whole_number
from games.views import screen
from lobby.links import shareable, sharing
from lobby.models import Resident, Room
from lobby.rooms import televisions

from .access import not_understood, residents_only

WAITING, LINK = "waiting", "link"
"""What a screen can be `showing`, apart from a match's id."""


def _screen_of(request: HttpRequest, room: Room) -> HttpResponse:
    match = televisions.match_to_show(room, request.GET.get("showing", ""))
    showing = match.pk if match else LINK
    if "next" in request.GET or (wants_json(request) and showing != request.GET.get("showing")):
        return JsonResponse({"showing": showing})
    if match:
        return screen.show(request, match, showing=showing)
    context = {"room": room, "showing": showing, **sharing(request, room.get_absolute_url())}
    return render(request, "rooms/screens/link.html", context)


@require_safe
@residents_only
def room_screen(request: HttpRequest, me: Resident) -> HttpResponse:
    return _screen_of(request, me.room)


@never_cache
@any_form
def television_page(request: HttpRequest) -> HttpResponse:
    """The one page that a television opens: first to type its code, and then to watch."""
    if request.method == "POST":
        with refusal_shown(request):
            found = televisions.use_code(request.POST.get("code", ""), ratelimits.address_of(request))
            request.session[televisions.SESSION_KEY] = found.key
        return redirect("television")
    key = request.session.get(televisions.SESSION_KEY, "")
    if (own := televisions.working().filter(key=key).select_related("room").first()) is None:
        return render(request, "rooms/screens/type_code.html")
    if own.is_confirmed:
        return _screen_of(request, own.room)
    if wants_json(request):
        return JsonResponse({"showing": WAITING})
    return render(request, "rooms/screens/waiting.html", {"number": own.number, "showing": WAITING})


@any_form
@residents_only
def televisions_page(request: HttpRequest, me: Resident) -> HttpResponse:
    if request.method == "POST":
        pk = whole_number(request.POST.get("television")) or 0
        match posted_word(request, "do"):
            case "code":
                televisions.offer_code(me)
            case "confirm":
                televisions.confirm(me, pk)
            case "disconnect":
                televisions.disconnect(me, pk)
            case _:
                raise not_understood()
        return redirect("room_televisions", me.room.token)
    in_room = televisions.working().filter(room=me.room).select_related("resident")
    context = {
        "room": me.room,
        "address": shareable(request, reverse("television")).removeprefix("https://").removesuffix("/"),
        "own": in_room.filter(resident=me, is_confirmed=False).first(),
        "connected": in_room.filter(is_confirmed=True),
    }
    return render(request, "rooms/screens/televisions.html", context)

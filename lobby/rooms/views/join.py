"""What someone outside a room can do, and what keeps them out of its other pages."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts import lifecycle
from accounts.forms import NicknameForm
from accounts.http import HtmxRequest, UserRequest, members_only, posted, user_of
from accounts.models import User
from live import presence
from lobby.challenges.services import NotPossible
from lobby.links import shareable
from lobby.models import Resident, Room
from lobby.rooms import handover, manage, membership, selectors
from lobby.rooms.forms import NewRoomForm
from lobby.views.joining import explain, player

View = Callable[..., HttpResponse]
any_form = require_http_methods(["GET", "HEAD", "POST"])


def room_or_404(token: str) -> Room:
    if (room := selectors.room_at(token.lower())) is None:
        raise Http404
    return room


def asked(request: HttpRequest) -> str:
    return request.POST.get("do", "").strip().lower()


def not_understood() -> NotPossible:
    return NotPossible(_("That request was not understood, so nothing changed."))


def _to_the_door(request: HttpRequest, room: Room, token: str) -> HttpResponse:
    """By the link that they came with, which may be an old one."""
    return redirect("room", token)


def inside(view: View, outside: View = _to_the_door) -> View:
    """The view gets the visitor's place in the room, in place of its link. A refusal is shown on the room's page."""

    @never_cache
    @wraps(view)
    def guarded(request: HtmxRequest, token: str, **arguments: Any) -> HttpResponse:
        room = room_or_404(token)
        if (me := selectors.place_in(room, user_of(request))) is None:
            return outside(request, room, token.lower())
        _mark_present(request, me)
        try:
            return view(request, me, **arguments)
        except NotPossible as error:
            explain(request, error)
            return redirect(room)

    return guarded


def _mark_present(request: HtmxRequest, me: Resident) -> None:
    """A page with a script renews its own mark, while it is on screen."""
    if "hidden" not in request.GET:
        where = selectors.spot(me.room_id)
        has_just_come = not presence.is_looking(me.user_id, where)
        presence.mark([(me.user_id, where)], presence.SECONDS if request.htmx else presence.SECONDS_WITHOUT_SOCKET)
        if has_just_come:
            manage.show_again(me.room_id)


def named(request: HttpRequest, user: User) -> User:
    """A guest who has only played the computer has not been asked their name yet."""
    if user.is_guest and not user.nickname:
        if not (form := NicknameForm(request.POST)).is_valid():
            raise NotPossible(form.errors["nickname"][0])
        lifecycle.rename(user, form.cleaned_data["nickname"])
    return user


def _ask_if_returning(request: HttpRequest, room: Room, token: str, user: User | None) -> HttpResponse | None:
    """Someone who types the name of a person who is away is most often that person, on another phone."""
    form = NicknameForm(request.POST)
    typed = form.cleaned_data["nickname"] if form.is_valid() else ""
    name = user.name if user and (user.is_member or user.nickname) else typed
    namesake = membership.away_namesake(room, name, user) if user or settings.GUESTS_ALLOWED else None
    if namesake is None or "someone_else" in request.POST:
        return None
    return render(request, "rooms/is_that_you.html", {"token": token, "name": name, "namesake": namesake})


def door(request: HttpRequest, room: Room, token: str) -> HttpResponse:
    user, refusal = user_of(request), ""
    try:
        membership.check_joinable(room, token, user)
        if request.method == "POST" and "nickname" in request.POST:
            if question := _ask_if_returning(request, room, token, user):
                return question
            membership.join(room.pk, token, named(request, player(request)))
            return redirect(room)
    except NotPossible as error:
        if request.method == "POST":
            explain(request, error)
            return redirect("room", token)
        refusal = str(error)
    context = {
        "name": room.name,
        "keeper": room.keeper and room.keeper.name,
        "token": token,
        "refusal": refusal,
        "is_old_link": token != room.token,
        "nickname": NicknameForm(),
        "may_take_back": user and handover.to_take_back(user, room.pk),
        "site": shareable(request, "/").rstrip("/"),
    }
    return render(request, "rooms/join.html", context)


@never_cache
@any_form
@members_only
def new_room(request: UserRequest) -> HttpResponse:
    form = NewRoomForm(posted(request))
    if form.is_valid():
        try:
            return redirect(manage.create(request.user, form.cleaned_data["name"], **form.terms()))
        except NotPossible as error:
            form.add_error(None, str(error))
    return render(request, "rooms/new.html", {"form": form})

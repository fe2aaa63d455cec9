"""The pages that make a room, and that let an outsider join one."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from accounts import lifecycle
from accounts.exceptions import NotPossible
from accounts.forms import NicknameForm
from accounts.guests import user_or_new_guest, valid_nickname
from accounts.http import (
    UserRequest,
    any_form,
    members_only,
    post_data,
    refusal_on,
    show_refusal,
    user_of,
)
from accounts.models import User
from lobby.links import shareable
from lobby.models import Room
from lobby.rooms import handover, manage, membership
from lobby.rooms.forms import NewRoomForm


def with_nickname(request: HttpRequest, user: User) -> User:
    """Gives the posted nickname to a guest who has none, as after playing only the computer."""
    if user.is_guest and not user.nickname:
        lifecycle.rename(user, valid_nickname(request.POST.get("nickname")))
    return user


def _ask_if_returning(request: HttpRequest, room: Room, token: str, user: User | None) -> HttpResponse | None:
    """Returns the page "Is that you?" if someone of this name is away, and else None."""
    form = NicknameForm(request.POST)
    typed = form.cleaned_data["nickname"] if form.is_valid() else ""
    name = user.name if user and (user.is_member or user.nickname) else typed
    namesake = membership.away_namesake(room, name, user) if user or settings.GUESTS_ALLOWED else None
    if namesake is None or "someone_else" in request.POST:
        return None
    return render(request, "rooms/is_that_you.html", {"token": token, "name": name, "namesake": namesake})


def join_page(request: HttpRequest, room: Room, token: str) -> HttpResponse:
    user, refusal = user_of(request), ""
    try:
        membership.check_joinable(room, token, user)
        if request.method == "POST" and "nickname" in request.POST:
            if question := _ask_if_returning(request, room, token, user):
                return question
            membership.join(room.pk, token, with_nickname(request, user_or_new_guest(request)))
            return redirect(room)
    except NotPossible as error:
        if request.method == "POST":
            show_refusal(request, error)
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
    form = NewRoomForm(post_data(request))
    if form.is_valid():
        with refusal_on(form):
            return redirect(manage.create(request.user, form.cleaned_data["name"], **form.terms()))
    return render(request, "rooms/new.html", {"form": form})

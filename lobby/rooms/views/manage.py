"""The list of a room's people, each person's page, and the keeper's settings."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts import friends
from accounts.http import any_form, post_data, posted_word
from games.parsing import whole_number
from lobby.models import Resident
from lobby.rooms import keeper_merges, manage, membership, scorebook, selectors
from lobby.rooms.forms import RoomForm
from lobby.rooms.room_locks import check_keeper

from .access import not_understood, residents_only


@require_safe
@residents_only
def people_page(request: HttpRequest, me: Resident) -> HttpResponse:
    found = selectors.people_in(me.room_id, selectors.seats_in_play(me.room_id))
    suspended = me.room.residents.filter(is_in=True, user__is_active=False) if me.is_keeper else ()
    context = {"room": me.room, "me": me, "people": found, "everyone": len(found), "suspended": suspended}
    context["former_guests"] = keeper_merges.mergeable(me.room).filter(is_in=False) if me.is_keeper else ()
    return render(request, "rooms/people_page.html", context)


@any_form
@residents_only
def person_page(request: HttpRequest, me: Resident, pk: int) -> HttpResponse:
    other = get_object_or_404(me.room.residents.select_related("user"), pk=pk)
    if other.current != other:
        return redirect("resident", me.room.token, other.current.pk)
    if request.method == "POST":
        return _act_on(request, me, other)
    context: dict[str, Any] = {
        "room": me.room,
        "me": me,
        "other": other,
        "relation": friends.relation(me.user, other.user) if other.user != me.user and other.user.is_active else None,
        **scorebook.duels_of(other),
    }
    if me.is_keeper:
        guests = list(keeper_merges.mergeable(me.room))
        context["other_guests"] = [guest for guest in guests if guest != other] if other in guests else ()
        context["merges"] = keeper_merges.separable(other)
    return render(request, "rooms/person.html", context)


def _act_on(request: HttpRequest, me: Resident, other: Resident) -> HttpResponse:
    match posted_word(request, "do"):
        case "leave" if other == me:
            membership.leave(me)
            messages.info(request, _("You have left “%(room)s”.") % {"room": me.room.name})
            return redirect("home")
        case "remove":
            room = membership.remove(me, other)
            messages.info(request, _("%(name)s is no longer in the room.") % {"name": str(other)})
            messages.success(request, _("This is the new link. New people cannot join with the old link."))
            if room.call_url:
                messages.warning(
                    request, _("They may still know the link to your video call. You can change that too.")
                )
            return redirect("room_invite", room.token)
        case "merge":
            kept = keeper_merges.merge_guests(me, other.pk, whole_number(request.POST.get("person")))
            messages.success(request, _("The two are now one person, %(name)s.") % {"name": kept.name})
            return redirect("resident", me.room.token, kept.pk)
        case "separate":
            source = keeper_merges.separate(me, other, whole_number(request.POST.get("merge")))
            messages.success(request, _("%(name)s is a separate person again.") % {"name": source.name})
            return redirect("room_people", me.room.token)
        case "hand on":
            manage.transfer_to(me, other)
            messages.success(request, _("%(name)s is now the owner of the room.") % {"name": str(other)})
            return redirect(me.room)
    raise not_understood()


@any_form
@residents_only
def settings(request: HttpRequest, me: Resident) -> HttpResponse:
    check_keeper(me.room, me)
    if request.method == "POST" and posted_word(request, "do"):
        return _act(request, me)
    form = RoomForm(me, post_data(request))
    if form.is_valid():
        manage.update(me, name=form.cleaned_data["name"], call_url=form.cleaned_data["call_url"], **form.terms())
        messages.success(request, _("Your settings are saved."))
        return redirect(me.room)
    return render(request, "rooms/settings.html", {"room": me.room, "form": form})


def _act(request: HttpRequest, me: Resident) -> HttpResponse:
    match do := posted_word(request, "do"):
        case "close" | "open":
            manage.update(me, is_closed=do == "close")
            said = (
                _("This room is closed to new people.") if do == "close" else _("Anyone with the link can join again.")
            )
            messages.success(request, said)
            return redirect(me.room)
        case "link":
            room = manage.change_link(me)
            messages.success(request, _("This is the new link. New people cannot join with the old link."))
            return redirect("room_invite", room.token)
        case "delete":
            manage.delete(me)
            messages.info(request, _("This room has been deleted."))
            return redirect("home")
    raise not_understood()

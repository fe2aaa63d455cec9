"""Starting a match in a room, or several at once."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts import friends
from accounts.exceptions import NotPossible
from accounts.http import any_form, post_data, show_refusal
from accounts.i18n.formats import listed
from lobby.models import Resident
from lobby.rooms import room_matches, selectors, several_matches
from lobby.rooms.forms import TableForm

from .access import residents_only


def _people(me: Resident) -> list[selectors.Person]:
    return selectors.people_in(me.room_id, selectors.seats_in_play(me.room_id))


def start_with_those_here(request: HttpRequest, me: Resident) -> HttpResponse:
    """Starts a match with the posted `people`, or else with those who are here."""
    data = request.POST.copy()
    if "people" not in data:
        data.setlist("people", [str(person.pk) for person in selectors.default_opponents(me, _people(me))])
    return _choose(request, me, data) if data.getlist("people") else redirect("room_play", me.room.token)


@any_form
@residents_only
def play(request: HttpRequest, me: Resident) -> HttpResponse:
    return _choose(request, me, post_data(request))


def _choose(request: HttpRequest, me: Resident, data: QueryDict | None) -> HttpResponse:
    people, blocked = _people(me), friends.blocked_ids(me.user)
    others = [person for person in people if person.pk != me.pk and person.user_id not in blocked]
    form = TableForm(me, others, data, people=[person.pk for person in selectors.default_opponents(me, people)])
    if form.is_valid():
        try:
            return _start(request, me, form)
        except room_matches.AlreadyStarted as error:
            show_refusal(request, error)
            return redirect(error.match)
        except NotPossible as error:
            form.add_error(None, str(error))
    return render(request, "rooms/play.html", {"room": me.room, "form": form})


def _start(request: HttpRequest, me: Resident, form: TableForm) -> HttpResponse:
    data = form.cleaned_data
    by_id = me.room.residents.in_bulk(data["people"])
    chosen = [by_id[pk] for pk in data["people"]]
    if not form.is_for_several_matches:
        return redirect(room_matches.start(me, chosen, data["bots"], **form.terms()))
    started = several_matches.start(me, chosen, data["level"], **form.terms())
    if started.sitting_out:
        message = _("Four people can play on one phone at a time. These people play next time: %(names)s.")
        messages.info(request, message % {"names": listed(started.sitting_out)})
    return redirect(started.own_match or me.room)

"""A room's main page, and its pages for playing, inviting, nudging, chat and past matches."""

from datetime import timedelta
from functools import partial
from typing import Any

from django.contrib import messages
from django.db.models import Prefetch
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone, translation
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts import friends
from accounts.exceptions import NotPossible
from accounts.http import post_data, show_refusal
from games.boards import board_for
from games.models import Match
from games.views.chat import post_message
from live import presence
from lobby.challenges.forms import MOST_SEATS
from lobby.links import shareable, sharing
from lobby.models import PlaceHandover, Resident, Score
from lobby.rooms import handover, nudges, room_chat, room_matches, selectors
from lobby.rooms.forms import TableForm
from lobby.rooms.selectors import Person

from .access import any_form, residents_only
from .join import join_page

FACES, TABLES, SAID = 12, 6, 12
"""On the room's own page. Each has a page with them all."""
NEWS_FOR = timedelta(days=7)


def _people(me: Resident) -> list[Person]:
    return selectors.people_in(me.room_id, selectors.seats_in_play(me.room_id))


def _room(request: HttpRequest, me: Resident) -> HttpResponse:
    room = me.room
    if request.method == "POST":
        return _start(request, me) if "game" in request.POST else redirect(room)
    # A page that was open when the link changed goes on refreshing itself by the old one.
    if request.path != room.get_absolute_url() and not getattr(request, "htmx", None):
        return redirect(room)
    seats = selectors.seats_in_play(room.pk)
    if not getattr(request, "htmx", None):
        presence.unmark((me.user_id, seat.match_id) for seat in seats)
    people = selectors.people_in(room.pk, seats)
    company, tables = selectors.default_opponents(me, people), selectors.tables_for(me, seats)
    shown = people[: max(FACES, sum(person.state != selectors.AWAY for person in people))]
    current = room.championships.filter(finished=None).first()
    context = {
        "room": room,
        "me": me,
        "board": board_for(room.rules),
        "people": shown[: FACES - 1] if len(people) > len(shown) == FACES else shown,
        "everyone": len(people),
        "company": company if len(company) < MOST_SEATS else (),
        "tables": tables[:TABLES],
        "has_more_tables": len(tables) > TABLES,
        "said": list(room_chat.messages_for(me).select_related("resident")[:SAID]),
        "championship": current,
        "has_entered": current and current.entries.filter(resident=me).exists(),
        "title": room.championships.filter(winner__isnull=False).select_related("winner").last(),
        **_notices(me),
    }
    return render(request, "rooms/room.html", context)


def _notices(me: Resident) -> dict[str, Any]:
    handovers = PlaceHandover.objects.filter(resident__room=me.room_id, created__gt=timezone.now() - NEWS_FOR)
    is_new = timezone.now() - me.joined < NEWS_FOR and me.user.is_guest and me.name != me.user.name
    return {
        **handover.requests_for(me),
        "handovers": handovers.select_related("resident", "approver").order_by("-pk")[:3],
        "has_namesake": is_new and not me.handovers.exists(),
    }


room_page = any_form(residents_only(_room, outside=join_page))


def _start(request: HttpRequest, me: Resident) -> HttpResponse:
    """Starts a match with the posted `people`, or else with those who are here."""
    data = request.POST.copy()
    if "people" not in data:
        data.setlist("people", [str(person.pk) for person in selectors.default_opponents(me, _people(me))])
    return _choose(request, me, data) if data.getlist("people") else redirect("room_play", me.room.token)


@any_form
@residents_only
def play(request: HttpRequest, me: Resident) -> HttpResponse:
    return _choose(request, me, post_data(request))


def _choose(request: HttpRequest, me: Resident, data: Any) -> HttpResponse:
    people, blocked = _people(me), friends.blocked_ids(me.user)
    others = [person for person in people if person.pk != me.pk and person.user_id not in blocked]
    here = [person.pk for person in selectors.default_opponents(me, people)]
    form = TableForm(me.room, others, data, people=here if len(here) < MOST_SEATS else [])
    if form.is_valid():
        chosen = me.room.residents.in_bulk(form.cleaned_data["people"])
        try:
            return redirect(room_matches.start(me, [chosen[pk] for pk in form.cleaned_data["people"]], **form.terms()))
        except room_matches.AlreadyStarted as error:
            show_refusal(request, error)
            return redirect(error.match)
        except NotPossible as error:
            form.add_error(None, str(error))
    return render(request, "rooms/play.html", {"room": me.room, "form": form})


@require_safe
@residents_only
def invite(request: HttpRequest, me: Resident) -> HttpResponse:
    return render(request, "rooms/invite.html", {"room": me.room, **sharing(request, me.room.get_absolute_url())})


@any_form
@residents_only
def nudge(request: HttpRequest, me: Resident, match_id: str) -> HttpResponse:
    match = get_object_or_404(Match, pk=match_id, in_room__room=me.room_id)
    user = nudges.player_to_nudge(match, me)
    name = match.seats.get(number=match.turn or 0).shown_name
    if request.method == "POST":
        if not nudges.nudge(me, match):
            return redirect(request.path)
        messages.success(request, _("We have reminded %(name)s.") % {"name": name})
        return redirect(me.room)
    with translation.override(user.reads):
        message = _("%(name)s, it is your turn in %(game)s!") % {"name": name, "game": board_for(match.rules).title}
    message += f" {shareable(request, match.get_absolute_url())}"
    return render(request, "rooms/nudge.html", {"room": me.room, "name": name, "message": message, "to": user})


@any_form
@residents_only
def chat_page(request: HttpRequest, me: Resident) -> HttpResponse:
    if request.method == "POST":
        return post_message(request, partial(room_chat.say, me), f"{me.room.get_absolute_url()}#chat")
    said = room_chat.messages_for(me).select_related("resident")
    return render(request, "rooms/chat.html", {"room": me.room, "me": me, "said": said})


@require_safe
@residents_only
def matches(request: HttpRequest, me: Resident) -> HttpResponse:
    finished = me.room.matches.filter(finished__isnull=False).select_related("match").defer("match__seed")
    context = {
        "room": me.room,
        "tables": selectors.tables_for(me, selectors.seats_in_play(me.room_id)),
        "finished": finished.prefetch_related(Prefetch("scores", Score.objects.select_related("resident"))).order_by(
            "-finished"
        ),
    }
    return render(request, "rooms/matches.html", context)

"""A room's main page, and its pages for inviting, adding someone, nudging, chat and past matches."""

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

from accounts.forms import AddPersonForm
from accounts.http import any_form, ids_on_phone, next_path, post_data, refusal_on
from games.boards import board_for
from games.models import Match
from games.views.chat import post_message
from live import presence
from lobby.challenges.forms import MOST_SEATS
from lobby.links import shareable, sharing
from lobby.models import PlaceHandover, Resident, Score
from lobby.rooms import added_people, handover, nudges, room_chat, selectors
from lobby.rooms.evenings import selectors as evenings

from .access import residents_only
from .join import join_page
from .play import start_with_those_here

FACES, TABLES, SAID = 12, 6, 12
"""On the room's own page. Each has a page with them all."""
NEWS_FOR = timedelta(days=7)


def _room(request: HttpRequest, me: Resident) -> HttpResponse:
    room = me.room
    if request.method == "POST":
        return start_with_those_here(request, me) if "game" in request.POST else redirect(room)
    # A page that was open when the link changed goes on refreshing itself by the old one.
    if request.path != room.get_absolute_url() and not getattr(request, "htmx", None):
        return redirect(room)
    seats = selectors.seats_in_play(room.pk)
    if not getattr(request, "htmx", None):
        presence.unmark((pk, seat.match_id) for pk in ids_on_phone(request) for seat in seats)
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
        "company": company,
        "is_for_several_matches": len(company) >= MOST_SEATS,
        "evening": next(iter(evenings.shown_to(me, most=1)), None),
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


@require_safe
@residents_only
def invite(request: HttpRequest, me: Resident) -> HttpResponse:
    return render(request, "rooms/invite.html", {"room": me.room, **sharing(request, me.room.get_absolute_url())})


@any_form
@residents_only
def add_person(request: HttpRequest, me: Resident) -> HttpResponse:
    form = AddPersonForm(post_data(request), initial={"language": translation.get_language()})
    if form.is_valid():
        with refusal_on(form):
            added = added_people.add(me, form.cleaned_data["nickname"], form.cleaned_data["language"])
            messages.success(request, _("%(name)s is in the room, and plays on this phone.") % {"name": added.name})
            return redirect(me.room)
    return render(request, "rooms/add_person.html", {"room": me.room, "form": form})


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
        back_to = next_path(request, f"{me.room.get_absolute_url()}#chat")
        return post_message(request, partial(room_chat.say, me), back_to)
    said = room_chat.messages_for(me).select_related("resident")
    if "latest" in request.GET:
        return render(request, "rooms/latest_messages.html", {"said": list(said[: room_chat.BESIDE_A_MATCH])})
    return render(request, "rooms/chat.html", {"room": me.room, "me": me, "said": said})


@require_safe
@residents_only
def matches(request: HttpRequest, me: Resident) -> HttpResponse:
    finished = me.room.matches.filter(finished__isnull=False).select_related("match").defer("match__seed")
    scores = Prefetch("scores", Score.objects.select_related("resident"))
    context = {
        "room": me.room,
        "tables": selectors.tables_for(me, selectors.seats_in_play(me.room_id)),
        "finished": finished.prefetch_related(scores, "match__seats").order_by("-finished"),
    }
    return render(request, "rooms/matches.html", context)

"""The page of a room's evenings, the buttons that answer one, and its calendar file."""

from datetime import time, timedelta
from urllib.parse import urlsplit

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts.http import any_form, next_path, post_data, posted_word, refusal_on
from live.digests import digest
from lobby.links import shareable
from lobby.models import Evening, Resident
from lobby.rooms.views.access import not_understood, residents_only

from . import selectors, services
from .forms import EveningForm

USUAL_TIME = time(19)


@any_form
@residents_only
def evenings_page(request: HttpRequest, me: Resident) -> HttpResponse:
    """With `do` set to "preview", it only shows what time that would be for everyone."""
    now = timezone.localtime()
    usual = {"day": now.date() + timedelta(days=now.time() >= USUAL_TIME), "time": USUAL_TIME, "zone": str(now.tzinfo)}
    form = EveningForm(post_data(request), initial=usual)
    if form.is_valid() and posted_word(request, "do") != "preview":
        with refusal_on(form):
            services.propose(me, form.cleaned_data["evening"])
            return redirect("room_evenings", me.room.token)
    chosen = form if form.is_bound else EveningForm(usual)
    times = selectors.times_for_everyone(me.room, chosen.cleaned_data["evening"].starts) if chosen.is_valid() else ()
    context = {"room": me.room, "form": form, "times": times, "evenings": selectors.shown_to(me)}
    return render(request, "rooms/evenings/evenings.html", context)


@require_POST
@residents_only
def act_on_evening(request: HttpRequest, me: Resident, pk: int) -> HttpResponse:
    match do := posted_word(request, "do"):
        case "yes" | "no":
            services.answer(me, pk, is_coming=do == "yes")
        case "cancel":
            services.cancel(me, pk)
        case _:
            raise not_understood()
    return redirect(next_path(request, reverse("room_evenings", args=[me.room.token])))


@require_safe
@residents_only
def calendar_file(request: HttpRequest, me: Resident, pk: int) -> HttpResponse:
    """It links to the home page and not to the room, because people share their calendars."""
    # Imported here, so that a site that makes no calendar file need not keep it in memory.
    import icalendar

    evening, home = get_object_or_404(me.room.evenings, pk=pk), shareable(request, "/")
    event, alarm, calendar = icalendar.Event(), icalendar.Alarm(), icalendar.Calendar()
    title = _("Game evening: %(room)s") % {"room": me.room.name}
    event.add("uid", f"{digest(f'{evening.pk} {me.room.created}')}@{urlsplit(home).hostname}")
    event.add("dtstamp", timezone.now())
    event.add("dtstart", evening.local_start())
    event.add("duration", timedelta(hours=1))
    event.add("summary", title)
    event.add("description", home)
    if evening.is_weekly:
        event.add("rrule", {"freq": "weekly"})
    alarm.add("action", "DISPLAY")
    alarm.add("description", title)
    alarm.add("trigger", -Evening.REMINDER_BEFORE)
    event.add_component(alarm)
    calendar.add("prodid", "-//Thinnai//Evenings//EN")
    calendar.add("version", "2.0")
    calendar.add_component(event)
    calendar.add_missing_timezones(evening.first_day - timedelta(days=366), evening.first_day + timedelta(days=3660))
    headers = {"Content-Disposition": 'attachment; filename="evening.ics"'}
    return HttpResponse(calendar.to_ical(), "text/calendar; charset=utf-8", headers=headers)

"""The page of the score book."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from lobby.models import Resident
from lobby.rooms import scorebook

from .access import residents_only


@require_safe
@residents_only
def scores(request: HttpRequest, me: Resident) -> HttpResponse:
    room, month = me.room, scorebook.start_of_month()
    context = {
        "room": room,
        "me": me,
        "month": month,
        "this_month": scorebook.tally(room, month),
        "all_time": scorebook.tally(room),
        "duels": scorebook.head_to_head(me),
        "has_larger_matches": scorebook.has_larger_matches(me),
        "streak": scorebook.longest_streak(room),
        "killer": scorebook.most_kills(room),
        "quickest": scorebook.quickest_wins(room),
        "titles": room.championships.filter(finished__isnull=False).select_related("winner").order_by("-pk"),
    }
    return render(request, "rooms/scores.html", context)

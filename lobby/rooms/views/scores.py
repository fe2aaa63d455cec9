"""The page of the score book, and the pictures of results to share."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from games.drawing import font_size_to_fit, render_tightly
from lobby.models import Resident
from lobby.rooms import posters, scorebook
from lobby.rooms.championships.bracket import Bracket

from .access import residents_only


@require_safe
@residents_only
def scores(request: HttpRequest, me: Resident) -> HttpResponse:
    room, month = me.room, scorebook.start_of_month()
    context = scorebook.page_for(me, month)
    context |= {
        "room": room,
        "me": me,
        "month": month,
        "evening_poster": posters.of_evening(room, context["evening"]),
        "poster": posters.of_score_book(room, context["all_time"]),
        "titles": room.championships.filter(finished__isnull=False).select_related("winner").order_by("-pk"),
    }
    return render(request, "rooms/scores.html", context)


@require_safe
@residents_only
def scores_picture(request: HttpRequest, me: Resident) -> HttpResponse:
    return _picture(posters.of_score_book(me.room, scorebook.tally(me.room)))


@require_safe
@residents_only
def evening_picture(request: HttpRequest, me: Resident) -> HttpResponse:
    return _picture(posters.of_evening(me.room, scorebook.last_evening(me.room)))


@require_safe
@residents_only
def podium_picture(request: HttpRequest, me: Resident, pk: int) -> HttpResponse:
    championship = get_object_or_404(me.room.championships, pk=pk, finished__isnull=False)
    return _picture(posters.of_podium(Bracket(championship)))


def _picture(poster: posters.Poster | None) -> HttpResponse:
    if poster is None:
        raise Http404
    context = {
        "poster": poster,
        "title_size": font_size_to_fit(poster.title, 720, 56),
        "subtitle_size": font_size_to_fit(poster.subtitle, 720, 30),
        "rows": [
            (row, 330 + 76 * number, font_size_to_fit(row.name, 380 if row.result else 590, 36))
            for number, row in enumerate(poster.rows)
        ],
        "foot": (foot := 330 + 76 * len(poster.rows)),
        "height": foot + 70,
    }
    headers = {"Content-Disposition": 'inline; filename="thinnai.svg"'}
    return HttpResponse(render_tightly("rooms/poster.svg", context), "image/svg+xml; charset=utf-8", headers=headers)

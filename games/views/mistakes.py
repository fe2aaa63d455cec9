"""Stepping through a finished match's mistakes. A try is kept in the address, and nothing is stored."""

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts import ratelimits
from accounts.http import wants_json
from games.engine import reviews
from games.history import mistakes
from games.history.playback import Playback
from games.lessons.showing import choices_in

from .throttle import throttled


@never_cache
@require_safe
@throttled
def mistake(request: HttpRequest, index: int, **which: str) -> HttpResponse:
    """`index` counts all the match's mistakes, from 1. The steps from one go to the same player's others."""
    playback = Playback.find(**which)
    review = reviews.review_of(playback, ratelimits.user_or_address(request))
    if review is None or not review.findings:
        return redirect(f"{playback.address}report/")
    lessons = dict(enumerate(review.findings["lessons"], 1))
    if (lesson := lessons.get(index)) is None:
        raise Http404
    own = [each for each in lessons if lessons[each]["seat"] == lesson["seat"]]
    place = own.index(index)
    context = {
        "playback": playback,
        "board": playback.board,
        "name": playback.players[lesson["seat"]].name,
        "at": lesson["number"],
        "number": place + 1,
        "last": len(own),
        "previous": own[place - 1] if place else None,
        "next": own[place + 1] if place + 1 < len(own) else None,
    }
    if "answer" in request.GET:
        played, *best = mistakes.options(playback, lesson)
        reason = playback.board.fault_in_words(mistakes.view_at(playback, lesson), lesson["fault"])
        return render(
            request, "games/mistakes/answer.html", context | {"played": played, "best": best, "reason": reason}
        )
    now = mistakes.attempt(playback, lesson, choices_in(request.GET), {"again": request.path})
    if wants_json(request):
        return JsonResponse({key: now[key] for key in ("did", "parts", "beats")})
    drawing = playback.board.drawing(lesson["seat"], len(playback.players))
    return render(request, "games/mistakes/try.html", context | now | {"drawing": drawing, "recent": now["beats"]})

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
from games.lessons.page import choices_in

from .throttle import limit_waiting, throttled


@never_cache
@require_safe
@throttled
def mistake(request: HttpRequest, index: int, **which: str) -> HttpResponse:
    """Shows one mistake. `index` counts the whole match's from 1, and the links go to the same player's others."""
    playback = Playback.find(**which)
    review = reviews.review_of(playback, ratelimits.user_or_address(request))
    if review is None or not review.findings:
        return redirect(f"{playback.address}report/")
    explained = mistakes.of_people(playback, review.findings)
    if (found := explained.get(index)) is None:
        raise Http404
    own = [each for each in explained if explained[each]["seat"] == found["seat"]]
    order = own.index(index)
    context = {
        "playback": playback,
        "board": playback.board,
        "name": playback.players[found["seat"]].name,
        "at": found["number"],
        "number": order + 1,
        "last": len(own),
        "previous": own[order - 1] if order else None,
        "next": own[order + 1] if order + 1 < len(own) else None,
    }
    if "answer" in request.GET:
        played, *best = mistakes.options(playback, found)
        reason = playback.board.mistake_in_words(found["fault"])
        return render(
            request, "games/mistakes/answer.html", context | {"played": played, "best": best, "reason": reason}
        )
    with limit_waiting(request) as who:
        now = mistakes.attempt(playback, found, choices_in(request.GET), {"again": request.path}, who)
    if wants_json(request):
        return JsonResponse({key: now[key] for key in ("did", "parts", "beats")})
    drawing = playback.board.drawing(found["seat"], len(playback.players))
    return render(request, "games/mistakes/try.html", context | now | {"drawing": drawing, "recent": now["beats"]})

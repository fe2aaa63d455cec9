"""A player's profile and history, and the leaderboard."""

from statistics import fmean
from typing import Any

from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from accounts import friends
from accounts.http import user_of
from accounts.models import Kind, User
from games import selectors
from games.history import charts, profiles, throws
from games.history.ratings import rated_presets
from games.models import Rating, Seat
from games.parsing import whole_number

PAGE = 20
CHARTED = 100
AVERAGED = 10
LEADERS = 100


def _rating_chart(rating: Rating) -> dict[str, Any]:
    changes = list(rating.changes.order_by("-pk").values_list("before", "after")[:CHARTED])[::-1]
    points = [changes[0][0], *(after for _, after in changes)]
    low, high = min(points), max(points)
    return {"rating": rating, "low": low, "high": high, "line": charts.line(points, low - 10, high + 10)}


def _accuracy_chart(player: User) -> dict[str, Any] | None:
    """Returns the chart of the player's latest reviewed matches, or None if there are none."""
    seats = Seat.objects.filter(user=player, finished__isnull=False).order_by("-finished")
    latest = seats.values_list("result", "accuracy__value")[: 2 * CHARTED]
    values = [value for result, value in latest if result in selectors.COUNTED and value is not None][:CHARTED][::-1]
    if not values:
        return None
    averages = [fmean(values[max(end - AVERAGED, 0) : end]) for end in range(1, len(values) + 1)]
    return {
        "matches": min(len(values), AVERAGED),
        "now": round(averages[-1]),
        "line": charts.line(averages, 0, 100),
        "dots": [
            (charts.x_of(index, len(values) - 1), charts.y_of(value, 0, 100)) for index, value in enumerate(values)
        ],
    }


@require_safe
def player_page(request: HttpRequest, name: str) -> HttpResponse:
    player, viewer = get_object_or_404(User.objects.named(name).exclude(kind=Kind.DELETED)), user_of(request)
    form, page = profiles.HistoryFilter(request.GET), whole_number(request.GET.get("page")) or 1
    # One extra row shows whether there is a next page, without counting all rows.
    ids = list(
        form.apply(selectors.history(player, viewer)).values_list("pk", flat=True)[(page - 1) * PAGE :][: PAGE + 1]
    )
    context: dict[str, Any] = {
        "player": player,
        "totals": [(game, dict(counts)) for game, counts in selectors.totals(player).items()],
        "streaks": profiles.streaks(player),
        "rivals": profiles.head_to_head(player, viewer),
        "ratings": [_rating_chart(rating) for rating in player.ratings.order_by("pk")],
        "trend": _accuracy_chart(player),
        "throws": [(each.game, each.dice, throws.frequencies(each)) for each in player.throws.order_by("game", "dice")],
        "form": form,
        "seats": selectors.with_matches(Seat.objects.filter(pk__in=ids[:PAGE])).order_by("-finished"),
        "page": page,
        "has_next": len(ids) > PAGE,
    }
    if viewer and viewer != player:
        context["relation"] = friends.relation(viewer, player)
    return render(request, "games/player.html", context)


@require_safe
def leaderboard(request: HttpRequest) -> HttpResponse:
    viewer = user_of(request)
    game, preset = (request.GET.get(key, "").strip().lower() for key in ("game", "preset"))
    every = rated_presets()
    if (ladder := (game or next(iter(every))[0], preset or "standard")) not in every:
        raise Http404
    ratings = (
        Rating.objects.filter(game=ladder[0], preset=ladder[1], user__is_active=True)
        .select_related("user")
        .order_by("-mu", "pk")
    )
    if viewer and "friends" in request.GET:
        ratings = ratings.filter(Q(user=viewer) | Q(user__in=friends.friends_of(viewer)))
    else:
        ratings = ratings.filter(matches__gte=Rating.SETTLES_AFTER)
    context = {"ratings": ratings, "rows": LEADERS, "ladders": every.items(), "ladder": ladder, "board": every[ladder]}
    return render(request, "games/leaderboard.html", context)

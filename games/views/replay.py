"""Replays, reviews and the check of the dice, for a match or an upload."""

from collections.abc import Sequence
from typing import Any

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts import names, ratelimits
from accounts.http import UserRequest, phone_id_of
from games.boards import board_for
from games.engine import bots, reviews
from games.history import review_page, steps
from games.history.highlights import highlights_of
from games.history.playback import Playback
from games.models import Match, RatingChange, Upload
from games.parsing import whole_number
from games.realtime.frames import as_then, log_lines, recent_beats, replay_parts, view_of
from games.records import BadRecord, Dice, verify
from games.records.verifying import unchecked
from games.rules.actions import normalise, verb_of
from games.services import Entrant
from games.services.starting import play_on_from
from games.snapshots import Update
from live.encoding import encode

from .throttle import throttled

LOG_AROUND = 1500
"""A page shows this many lines of the log on either side of its position."""
TRAILING_PUNCTUATION = ".,;:!?)]}>'\"”’…।*_"
"""Chat programs often include these in a link that ends a sentence."""


def _version_wanted(request: HttpRequest, length: int) -> int:
    version = whole_number(request.GET.get("at", "").rstrip(TRAILING_PUNCTUATION))
    return length if version is None else min(version, length)


def _frame(request: HttpRequest, update: Update, length: int) -> dict[str, Any]:
    match = update.match
    view = view_of(update, match.seats_of(phone_id_of(request)))
    if match.version < length:
        view = view._replace(is_past=True)
    beats = [
        beat for last in update.entries[-1:] for beat in board_for(match.rules).beats(as_then(view, last), last.events)
    ]
    return {"at": match.version, "parts": replay_parts(update, view), "beats": beats}


def step(request: HttpRequest, subject: Match | Upload) -> HttpResponse:
    """One position of a replay, as JSON for the page's script."""
    length = steps.length_of(subject)
    update = steps.step_at(subject, _version_wanted(request, length))
    return HttpResponse(encode(_frame(request, update, length)), "application/json")


def board_context(request: HttpRequest, playback: Playback) -> dict[str, Any]:
    """For a page that shows the board at the position in its address."""
    shown = _frame(request, playback.at(_version_wanted(request, playback.length)), playback.length)
    view, version = view_of(playback.whole, playback.seats_of(phone_id_of(request))), shown["at"]
    entries = playback.whole.entries[max(version - LOG_AROUND, 0) : version + LOG_AROUND]
    return {
        "playback": playback,
        "board": playback.board,
        "view": view,
        "drawing": playback.board.drawing(view.bottom, len(view.names)),
        "at": version,
        "parts": shown["parts"],
        "recent": recent_beats(playback.at(version), view),
        "log": log_lines(playback.board, view, entries),
    }


@never_cache
@require_safe
@throttled
def review_view(request: HttpRequest, **which: str) -> HttpResponse:
    playback = Playback.find(**which)
    review = reviews.review_of(playback, ratelimits.user_or_address(request))
    seats = playback.seats_of(phone_id_of(request))
    context: dict[str, Any] = {"playback": playback, "board": playback.board, "review": review}
    if review and review.findings and "brief" in request.GET:
        context["summary"] = review_page.summary(playback, review.findings)
    elif review and review.findings:
        context |= review_page.context_for(playback, review.findings, seats)
    elif review and review.due and not review.is_long and "brief" not in request.GET:
        ending = view_of(playback.whole, ())
        context |= {"headline": playback.board.headline(ending), "highlights": highlights_of(playback)}
    if playback.match:
        context["changes"] = RatingChange.objects.filter(match=playback.match).select_related("rating__user")
    return render(request, "games/review/summary.html" if "brief" in request.GET else "games/review/page.html", context)


@require_POST
@login_required
@throttled
def start_practice(request: UserRequest, match_id: str) -> HttpResponse:
    playback, version = Playback.find(match_id), whole_number(request.POST.get("at"))
    if playback.is_being_played or version is None or version >= playback.length:
        raise PermissionDenied
    ratelimits.consume("matches", request.user.pk)
    rules, turn = playback.record.rules, playback.at(version).match.position.turn
    entrants = [
        Entrant.of(request.user) if seat == turn else bots.entrant(rules, "expert", seat)
        for seat in range(len(playback.players))
    ]
    assert playback.match
    return redirect(play_on_from(playback.match, version, entrants))


@never_cache
@require_safe
@throttled
def dice(request: HttpRequest, **which: str) -> HttpResponse:
    playback = Playback.find(**which)
    record = playback.record
    context: dict[str, Any] = {"playback": playback, "board": playback.board, "dice": record.dice}
    if record.dice:
        context["periods"] = [
            {"number": each.begins + 1, "commitment": _shown(each.commitment), "seed": _shown(each.seed)}
            for each in record.dice.periods
        ]
    if record.dice and record.dice.seed:
        try:
            context["verified"], context["unchecked"] = verify(record), unchecked(record)
        except BadRecord as error:
            context["fault"] = error.for_a_page(gettext)
        context["evidence"] = _evidence(playback, record.dice.periods)
    return render(request, "games/dice.html", context)


def _shown(text: str | None) -> str:
    """Cuts a seed or a commitment to one short line, because in an upload it may be any text."""
    return names.one_line((text or "")[:80])


def _evidence(playback: Playback, periods: Sequence[Dice]) -> dict[str, Any]:
    """What the browser needs for its own check."""
    record, entries = playback.record, playback.whole.entries
    ends = [*(period.begins for period in periods[1:]), playback.length]

    def throws(begins: int, end: int) -> list[tuple[int, int, str]]:
        made = ((each.number, each.seat, normalise(record.actions[each.number])) for each in entries[begins:end])
        return [each for each in made if each[0] >= record.given and verb_of(each[2]) == record.rules.chance]

    return {
        "first": None if record.start or record.given else record.first,
        "draws": record.rules.draws,
        "unchecked": unchecked(record),
        "names": [player.name for player in playback.players],
        "periods": [
            {
                "commitment": each.commitment,
                "seed": each.seed or "",
                "salts": each.salts,
                "begins": each.begins,
                "throws": throws(each.begins, end),
            }
            for each, end in zip(periods, ends, strict=True)
        ],
    }

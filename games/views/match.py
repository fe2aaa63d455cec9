"""The page of a match, and its record."""

import time
from contextlib import nullcontext

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts import shared_phones
from accounts.forms import PaceForm
from accounts.http import any_form, ids_on_phone, phone_id_of, posted_word, site_url, user_of, wants_json
from accounts.models import PACES, Kind
from games import chat
from games.engine import advice
from games.exports import record_json
from games.history.highlights import highlights_of
from games.history.playback import LONG, Playback
from games.models import Audience, Match
from games.parsing import read_move, whole_number
from games.realtime.frames import acting_seat, frame_of, language_of_turn, parts_of
from games.services import Refused
from games.services.table import table_of
from games.snapshots import Update, log_of, update_of
from live import presence
from live.consumer import NOT_UNDERSTOOD
from live.encoding import encode

from . import handover, replay
from .throttle import wait_in_queue


@never_cache
@any_form
def match_page(request: HttpRequest, match_id: str) -> HttpResponse:
    match = get_object_or_404(Match, pk=match_id)
    if "hidden" not in request.GET:
        presence.mark([(pk, match.pk) for pk in ids_on_phone(request)], presence.SECONDS_WITHOUT_SOCKET)
    if request.method == "POST":
        return _move(request, match)
    if wants_json(request) and "at" in request.GET:
        return replay.step(request, match)
    if wants_json(request):
        return poll(request, match, phone_id_of(request))
    with wait_in_queue(request) if match.version > LONG else nullcontext():
        return _page(request, match)


def _page(request: HttpRequest, match: Match) -> HttpResponse:
    playback, now, user = Playback.of(match), update_of(match, match.stamp), user_of(request)
    context = replay.board_context(request, playback)
    seats, parts, is_past = context["view"].seats, parts_of(now, context["view"].seats), context["at"] < playback.length
    table = list(match.seats.select_related("user"))
    others = {seat.user for seat in table if seat.user and seat.number not in seats}
    context |= handover.notices_for(match, table, user) | {
        "match": match,
        "is_past": is_past,
        "seat": acting_seat(playback.board, context["view"]),
        "unsalted": [seat for seat in seats if not playback.players[seat].is_salted],
        "parts": parts | context["parts"] if is_past else context["parts"] | parts,
        "turn_language": language_of_turn(now.match, seats),
        "headline": playback.board.headline(context["view"]),
        "can_be_undone": now.match.undo_seat is not None,
        "deadline": now.match.deadline,
        "highlights": highlights_of(playback) if match.finished else (),
        "paces": PACES,
        "pace": PaceForm(instance=user),
        "may_hint": bool(seats) and advice.may_hint(now.match) and not match.finished,
        "may_see_odds": advice.may_see_odds(now.match) and not match.finished,
    }
    if user and chat.is_open_to(match, user):
        context |= {
            "others": [other for other in others if other.kind != Kind.DELETED] if seats else (),
            "said": chat.messages_for(match, user),
            "reactions": chat.reactions(),
            "may_write": any(seat.user == user for seat in table),
        }
    if same_phone := [seat for seat in table if seat.number in seats and seat.user != user]:
        context["seat_preferences"] = {
            seat.number: model_to_dict(seat.user, PaceForm.Meta.fields) for seat in same_phone if seat.user
        }
        if not match.finished:
            shared_phones.forget_password(request)
    return render(request, "games/match.html", context)


def poll(request: HttpRequest, match: Match, phone_id: int | None) -> HttpResponse:
    """Returns a frame, or 204 if nothing has changed. It is for a page whose socket is down or blocked."""
    if whole_number(request.GET.get("revision")) == match.revision:
        response = HttpResponse(status=204)
        if match.clock and match.deadline:
            response["Deadline"] = f"{match.deadline.timestamp():.1f}"
    else:
        response = _frame(update_of(match, whole_number(request.GET.get("since")) or 0), phone_id)
    response["Site-Time"] = f"{time.time():.1f}"
    return response


def _move(request: HttpRequest, match: Match) -> HttpResponse:
    move = read_move(request.POST, match.pk, phone_id_of(request))
    try:
        update = move.play() if move else None
        reason, status = ("", 200) if move else (str(NOT_UNDERSTOOD), 400)
    except Refused as refusal:
        update, reason, status = None, str(refusal.reason), 403 if refusal.code == "seat" else 409
    if wants_json(request):
        if update is None:
            match.refresh_from_db()
            update = update_of(match, move.stamp if move else 0)
        return _frame(update, phone_id_of(request), status, refused=reason)
    if reason:
        messages.warning(request, reason)
    return redirect(match)


def _frame(update: Update, phone_id: int | None, status: int = 200, **extra: str) -> HttpResponse:
    frame = frame_of(update, update.match.seats_of(phone_id))
    return HttpResponse(encode({**frame, **extra}), "application/json", status=status)


@require_POST
def share(request: HttpRequest, match_id: str) -> HttpResponse:
    """Lets a player open a room's match to anyone who has its address, or make it private again."""
    match = get_object_or_404(Match, pk=match_id)
    if not match.is_from_a_room or not match.seats.filter(user__in=ids_on_phone(request)).exists():
        raise PermissionDenied
    is_shared = posted_word(request, "do") == "share"
    with table_of(match.pk) as table:
        table.change(audience=Audience.SHARED if is_shared else Audience.ROOM)
    messages.success(
        request, _("Anyone who has the link can see this match.") if is_shared else _("This match is private.")
    )
    return redirect(f"{match.get_absolute_url()}?sharing#sharing")


@never_cache
@require_safe
def record(request: HttpRequest, match_id: str) -> HttpResponse:
    match = get_object_or_404(Match, pk=match_id)
    data = record_json(match, list(match.seats.all()), log_of(match), site_url(request))
    response = JsonResponse(data, json_dumps_params={"ensure_ascii": False})
    response["Content-Disposition"] = f'inline; filename="{match.game}-{match.pk}.json"'
    return response

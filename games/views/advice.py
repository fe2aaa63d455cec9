from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db.models import F
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts import ratelimits
from accounts.http import HtmxRequest, phone_id_of, wants_json
from accounts.i18n.formats import sentences
from games.boards import board_for
from games.boards.cowrie import hint_words
from games.engine import advice
from games.models import Match
from games.realtime.frames import view_of
from games.snapshots import Update, update_of

from .throttle import limit_waiting


def _current_state(request: HttpRequest, match_id: str) -> Update:
    ratelimits.consume("advice", ratelimits.user_or_address(request))
    match = get_object_or_404(Match, pk=match_id)
    return update_of(match, match.stamp)


@never_cache
@require_safe
def hint(request: HttpRequest, match_id: str) -> HttpResponse:
    update = _current_state(request, match_id)
    match, view = update.match, view_of(update, update.match.seats_of(phone_id_of(request)))
    if not (view.seats and advice.may_hint(match)):
        raise PermissionDenied
    action, text = "", _("It is not your turn.")
    if view.is_in_turn:
        try:
            with limit_waiting(request) as who:
                best = advice.hint(match, who)
        except TimeoutError:
            text = _("The computer is busy. Please try again.")
        else:
            action, choice = best["action"], board_for(match.rules).choice_in_words(view, best["action"])
            if len(match.rules.legal(match.position)) > 1:
                unchanged = Match.objects.filter(pk=match.id, version=match.version, undos=match.undos)
                unchanged.update(hinted_turn=F("turn_began_at"))
            text = sentences(choice, hint_words.REASONS[best["reason"]])
    if wants_json(request):
        return JsonResponse({"action": action, "text": text, "stamp": match.stamp})
    messages.info(request, text)
    return redirect("match", match.id)


@never_cache
@require_safe
def odds(request: HtmxRequest, match_id: str) -> HttpResponse:
    match = _current_state(request, match_id).match
    if not advice.may_see_odds(match):
        raise PermissionDenied
    try:
        is_playing = bool(match.seats_of(phone_id_of(request))) and not match.position.outcome
        with limit_waiting(request) as who:
            chances = advice.odds(match, who, is_playing)
    except TimeoutError:
        return render(request, "games/odds_page.html", {"match": match}, status=503)
    rows = [(player.name, 100 * chance) for player, chance in zip(match.players, chances["wins"], strict=True)]
    context = {"match": match, "rows": rows, "draw": 100 * chances["draw"], "error": 100 * chances["error"]}
    context |= {"is_exact": chances["exact"], "has_choices": board_for(match.rules).has_choices}
    return render(request, "games/odds.html" if request.htmx else "games/odds_page.html", context)

"""The lessons at `/learn/<game>/`. This view is in the lobby because it sends a waiting player on to their match."""

from typing import Any
from urllib.parse import urlencode

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.http import wants_json
from games.boards import board_for
from games.lessons.page import choices_in, step_context
from games.lessons.registry import LESSONS, PRESET_LESSONS
from games.parsing import whole_number
from games.rules import UnknownGame, rules_for
from lobby.challenges.forms import TermsForm
from lobby.models import Challenge


@never_cache
@require_safe
def learn(request: HttpRequest, game: str) -> HttpResponse:
    of_preset = PRESET_LESSONS.get(game := game.lower())
    try:
        board = board_for(rules_for(of_preset.game, of_preset.options) if of_preset else rules_for(game))
    except UnknownGame:
        raise Http404 from None
    lesson, token = of_preset or LESSONS[board.rules.name], request.GET.get("table", "")
    table = Challenge.objects.filter(pk=token, seats__user=request.user.pk or 0).first() if token.isalnum() else None
    if table and table.match and not wants_json(request):
        return redirect(table.match)

    def address(step: int) -> str:
        return f"?{urlencode({'step': step} | ({'table': table.pk} if table else {}))}"

    number, last = whole_number(request.GET.get("step")) or 1, len(lesson.steps)
    context: dict[str, Any] = {
        "board": board,
        "subject": board.presets[game] if of_preset else board.title,
        "table": table,
        "number": number,
        "last": last,
        "skip": address(last + 1),
    }
    if number > last:
        offer = TermsForm({"game": board.rules.name, **lesson.then})
        offer.full_clean()
        differences = [] if of_preset else board_for(offer.rules()).differences()
        context |= {"then": lesson.then, "differences": differences, "again": address(1)}
        return render(request, "games/lesson/end.html", context)
    addresses = {"next": address(number + 1), "again": address(number)}
    now = step_context(board.rules.name, lesson, number, choices_in(request.GET), addresses)
    if wants_json(request):
        return JsonResponse({key: now[key] for key in ("did", "parts", "beats")})
    return render(
        request, "games/lesson/step.html", context | now | {"drawing": board.drawing(0), "recent": now["beats"]}
    )

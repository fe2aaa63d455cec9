"""How to play: each game's own page, and the page that tells the rules of one match."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from games.boards import board_for
from games.boards.choices import choices_of, has_effect
from games.lessons.registry import PRESET_LESSONS
from games.models import Match, Terms
from games.rules import UnknownGame, rules_for


@require_safe
def rules_page(request: HttpRequest, game: str) -> HttpResponse:
    try:
        board = board_for(rules_for(game))
    except UnknownGame:
        raise Http404 from None
    options = [(rule, choices_of(board.rules, name)) for name, rule in board.house_rules.items() if rule.question]
    context = {"board": board, "diagrams": board.diagrams(), "options": options, "lessons": PRESET_LESSONS}
    return render(request, board.template("rules"), context)


def exact_rules(terms: Terms, players: int | None = None) -> dict[str, Any]:
    """Returns the context of boards/exact_rules.html."""
    board = board_for(terms.rules)
    changed = [name for name in board.changed_options() if has_effect(board.rules, name)]
    differences = [board.rule_in_full(name) for name in changed if (name, players) != ("places", 2)]
    return {"terms": terms, "board": board, "differences": differences, "sections": board.sections(players)}


@require_safe
def match_rules(request: HttpRequest, match_id: str) -> HttpResponse:
    match = get_object_or_404(Match, pk=match_id)
    return render(request, "boards/exact_rules.html", exact_rules(match, match.seats.count()))

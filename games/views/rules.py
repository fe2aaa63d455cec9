"""How to play."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.boards import board_for
from games.rules import UnknownGame, rules_for


@require_safe
def rules_page(request: HttpRequest, game: str) -> HttpResponse:
    try:
        board = board_for(rules_for(game))
    except UnknownGame:
        raise Http404 from None
    return render(request, board.template("rules"), {"board": board, "diagrams": board.diagrams()})

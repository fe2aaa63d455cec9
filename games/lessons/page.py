"""A lesson's page, and the parts of it that change."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.utils.translation import gettext as _

from games.boards import View, board_for
from games.drawing import draw, draw_pieces, render_tightly
from games.rules import rules_for

from .steps import Lesson, progress_of

MOST_CHOICES = 12


def choices_in(query: Mapping[str, Any]) -> list[str]:
    """The choices in a page's address: those made so far, and the one that a button has just added."""
    return list(filter(None, [*query.get("did", "").split(","), query.get("action") or query.get("command")]))


def step_context(
    game: str, lesson: Lesson, number: int, choices: Sequence[str], addresses: dict[str, str]
) -> dict[str, Any]:
    """The context of one step's page. `number` counts from 1. `addresses` has the links "next" and "again"."""
    rules, step = rules_for(game, lesson.options), lesson.steps[number - 1]
    board, now = board_for(rules), progress_of(rules, step, choices[:MOST_CHOICES])
    view = View(now.position, (_("You"), _("Blue")), (0,), is_past=now.is_over)
    throws = (board.thrown(entry.events, entry.number) for entry in reversed(now.entries))
    prompt = board.prompt_for(view)
    if now.is_over:
        words = ("", step.praise) if now.is_met else (_("That is not right."), step.help)
        prompt = prompt._replace(state="waiting", headline=words[0], detail=words[1], winners=())
    parts = {
        "pieces": draw_pieces(board, view),
        "tray": draw(board.template("tray"), next(filter(None, throws), board.at_rest())),
        "words": render_tightly("games/lesson/words.html", {"lines": board.in_words(view)}),
        "prompt": render_tightly("games/parts/prompt.html", {"it": prompt}),
        "controls": render_tightly("games/lesson/onward.html", {"is_met": now.is_met, **addresses})
        if now.is_over
        else draw(board.template("controls"), board.controls(view)),
    }
    beats = [beat for entry in now.entries[-1:] for beat in board.beats(view, entry.events)]
    return {"board": board, "view": view, "step": step, "did": ",".join(now.choices), "parts": parts, "beats": beats}

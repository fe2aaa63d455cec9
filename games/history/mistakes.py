"""One mistake of a finished match: the ways that it could have been played, and a try at finding a better one."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from accounts.i18n.formats import sentences
from games.analysis import spells
from games.boards.base import Diagram, Prompt, View
from games.drawing import draw, draw_pieces, render_tightly
from games.realtime.frames import view_of

from .playback import Playback

SHOWN = 3
AS_GOOD = 0.01
"""A try that comes this near to the best is praised as the best."""
MOST_CHOICES = 12


class Option(NamedTuple):
    diagram: Diagram
    chance: float
    """In percent."""


def view_at(playback: Playback, lesson: dict[str, Any]) -> View:
    """As the player saw it."""
    return view_of(playback.at(lesson["number"]), (lesson["seat"],))._replace(is_past=False)


def options(playback: Playback, lesson: dict[str, Any]) -> list[Option]:
    """What was played, and then the best few."""
    view, ways = view_at(playback, lesson), [lesson["played"], *lesson["best"][:SHOWN]]
    return [Option(_diagram(playback, view, way["actions"]), 100 * way["chance"]) for way in ways]


def _diagram(playback: Playback, start: View, actions: Sequence[str]) -> Diagram:
    board, words, paths = playback.board, [], []
    for count, action in enumerate(actions):
        view = start._replace(position=spells.way_of(board.rules, start.position, actions[:count]).end)
        words.append(board.choice_in_words(view, action))
        paths.append(board.path_of(view, action))
    return Diagram(start._replace(is_past=True), sentences(*words), paths[0], paths[1:])


def attempt(
    playback: Playback, lesson: dict[str, Any], choices: Sequence[str], addresses: dict[str, str]
) -> dict[str, Any]:
    """The parts of the page after these choices, as for a lesson. One that cannot be made ends them."""
    board, view = playback.board, view_at(playback, lesson)
    rules, start = board.rules, view.position
    way, last, is_over = spells.Way((), start), spells.Way((), start), False
    for choice in choices[:MOST_CHOICES]:
        if is_over or choice not in rules.legal(way.end):
            break
        last, way = way, spells.then(rules, way, choice)
        is_over = spells.is_over(start, way.end)
    view = view._replace(position=way.end, is_past=is_over)
    if is_over:
        has_found, prompt = _verdict(playback, lesson, start, way)
        controls = render_tightly("games/mistakes/onward.html", {"has_found": has_found, **addresses})
    else:
        prompt, controls = board.prompt_for(view), draw(board.template("controls"), board.controls(view))
    parts = {
        "pieces": draw_pieces(board, view),
        "words": render_tightly("games/lesson/words.html", {"lines": board.in_words(view)}),
        "prompt": render_tightly("games/parts/prompt.html", {"it": prompt}),
        "controls": controls,
    }
    beats = list(board.beats(view, events)) if (events := way.events[len(last.events) :]) else []
    return {"board": board, "view": view, "did": ",".join(way.actions), "parts": parts, "beats": beats}


def _verdict(playback: Playback, lesson: dict[str, Any], start: Any, tried: spells.Way) -> tuple[bool, Prompt]:
    """Another order of the same moves is the same turn."""

    def is_tried(way: dict[str, Any]) -> bool:
        return spells.way_of(playback.board.rules, start, way["actions"]).end == tried.end

    found = next(filter(is_tried, lesson["best"]), None)
    if found and found["chance"] >= lesson["best"][0]["chance"] - AS_GOOD:
        return True, Prompt("waiting", _("You found it!"), _("No turn here is clearly better."))
    if found:
        return False, Prompt("waiting", _("That is better."), _("There is a still better turn."))
    detail = _("That is what was played.") if is_tried(lesson["played"]) else _("That is not one of the best turns.")
    return False, Prompt("waiting", _("Not quite."), detail)

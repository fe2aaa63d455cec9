"""One mistake of a finished match: the ways that it could have been played, and a try at finding a better one."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from accounts.i18n.formats import sentences
from games.analysis.cowrie import sequences
from games.analysis.review import explained_mistakes
from games.boards.values import Diagram, Prompt, View
from games.drawing import draw, draw_pieces, render_tightly
from games.engine import advice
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


def of_people(playback: Playback, findings: dict[str, Any]) -> dict[int, dict[str, Any]]:
    """The explained mistakes by their number in the address. Nobody is asked to learn from the computer's."""
    numbered = enumerate(explained_mistakes(findings), 1)
    return {number: mistake for number, mistake in numbered if not playback.players[mistake["seat"]].bot}


def view_at(playback: Playback, mistake: dict[str, Any]) -> View:
    """The position before the mistake, as the player saw it."""
    return view_of(playback.at(mistake["number"]), (mistake["seat"],))._replace(is_past=False)


def options(playback: Playback, mistake: dict[str, Any]) -> list[Option]:
    """What was played, and then the best few."""
    view, shown = view_at(playback, mistake), [mistake["played"], *mistake["best"][:SHOWN]]
    return [Option(_diagram(playback, view, sequence["actions"]), 100 * sequence["chance"]) for sequence in shown]


def _diagram(playback: Playback, start: View, actions: Sequence[str]) -> Diagram:
    board, words, paths = playback.board, [], []
    for count, action in enumerate(actions):
        view = start._replace(position=sequences.sequence_of(board.rules, start.position, actions[:count]).end)
        words.append(board.choice_in_words(view, action))
        paths.append(board.path_of(view, action))
    return Diagram(start._replace(is_past=True), sentences(*words), paths[0], paths[1:])


def attempt(
    playback: Playback, mistake: dict[str, Any], choices: Sequence[str], addresses: dict[str, str], asker: str
) -> dict[str, Any]:
    """The context of the page on which a player tries again. The choices are played up to the first illegal one."""
    board, view = playback.board, view_at(playback, mistake)
    rules, start = board.rules, view.position
    sequence, last, is_over = sequences.MoveSequence((), start), sequences.MoveSequence((), start), False
    for choice in choices[:MOST_CHOICES]:
        if is_over or choice not in rules.legal(sequence.end):
            break
        last, sequence = sequence, sequences.extended(rules, sequence, choice)
        is_over = sequences.is_over(start, sequence.end)
    view = view._replace(position=sequence.end, is_past=is_over)
    if is_over:
        has_found, prompt = _verdict(playback, mistake, start, sequence, asker)
        controls = render_tightly("games/mistakes/onward.html", {"has_found": has_found, **addresses})
    else:
        prompt, controls = board.prompt_for(view), draw(board.template("controls"), board.controls(view))
    parts = {
        "pieces": draw_pieces(board, view),
        "words": render_tightly("games/lesson/words.html", {"lines": board.in_words(view)}),
        "prompt": render_tightly("games/parts/prompt.html", {"it": prompt}),
        "controls": controls,
    }
    beats = list(board.beats(view, events)) if (events := sequence.events[len(last.events) :]) else []
    return {"board": board, "view": view, "did": ",".join(sequence.actions), "parts": parts, "beats": beats}


def _verdict(
    playback: Playback, mistake: dict[str, Any], start: Any, tried: sequences.MoveSequence, asker: str
) -> tuple[bool, Prompt]:
    """Whether the try is as good as the best turn, and what to say. Moves in another order count as the same try."""
    rules, played, best = playback.board.rules, mistake["played"]["actions"], mistake["best"][0]["actions"]
    if tried.end == sequences.sequence_of(rules, start, played).end:
        return False, Prompt("waiting", _("That is not right."), _("That is what was played in the match."))
    if tried.end != sequences.sequence_of(rules, start, best).end:
        try:
            own, before, most = advice.chances_after(rules, start, [tried.actions, played, best], asker)
        except TimeoutError:
            return False, Prompt("waiting", _("The computer is busy. Please try again."), "")
        if own < most - AS_GOOD and own > before:
            return False, Prompt("waiting", _("That is better."), _("There is an even better way."))
        if own < most - AS_GOOD:
            return False, Prompt("waiting", _("That is not right."), _("That is not one of the best ways."))
    return True, Prompt("waiting", _("You found it!"), _("No other way is clearly better."))

"""A step of a lesson, and how far someone has got with it. Nothing is stored: the address holds their choices."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from games.analysis import turns
from games.rules import AnyRules, Event, Options
from games.services.playing import END_TURN
from games.snapshots import Entry

Text = Any


class Step(NamedTuple):
    title: Text
    task: Text
    start: Mapping[str, Any]
    """As in a record, for two, with the learner in seat 0."""
    throws: tuple[str, ...]
    is_met: Callable[[Sequence[Event]], bool]
    """Whether the task is done. It is called after each action, with all the events so far."""
    praise: Text
    help: Text = ""
    """What to say if the try ends and the task is not done."""


class Lesson(NamedTuple):
    options: Options
    steps: tuple[Step, ...]
    then: Options
    """The form fields that start a short game against the computer after the lesson."""
    game: str = ""
    """Only for the lesson of a preset."""


class Progress(NamedTuple):
    position: Any
    choices: tuple[str, ...]
    entries: tuple[Entry, ...]
    is_met: bool
    is_over: bool


def happens(kind: str) -> Callable[[Sequence[Event]], bool]:
    return lambda events: any(event.kind == kind for event in events)


def progress_of(rules: AnyRules, step: Step, choices: Sequence[str]) -> Progress:
    """Plays the choices, up to the first one that is illegal. A try also ends when its throws are used up."""
    now, throws = Progress(rules.from_start(2, {**step.start, "turn": 0}), (), (), False, False), list(step.throws)
    for choice in choices:
        if choice == END_TURN and turns.will_be_reversed(rules, now.position):
            choice = turns.way_out(rules, now.position)
        if now.is_over or choice not in rules.legal(now.position):
            break
        position, events = rules.apply(now.position, throws.pop(0) if choice == rules.chance else choice)
        entries = (*now.entries, Entry(len(now.entries), 0, "", events))
        is_met = step.is_met([event for entry in entries for event in entry.events])
        is_over = is_met or position.turn != 0 or (not throws and rules.chance in rules.legal(position))
        now = Progress(position, (*now.choices, choice), entries, is_met, is_over)
    return now

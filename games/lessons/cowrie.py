"""The lessons of Barakatta and Ashta Chamma."""

from collections.abc import Callable, Sequence
from typing import Any

from django.utils.translation import gettext_lazy as _

from games.rules import Event

from .steps import Lesson, Step, happens


def _at(own: list[int], theirs: list[int], has_killed: bool = False) -> dict[str, Any]:
    return {"coins": [own, theirs], "killed": [has_killed, False]}


def _lands_on(*steps: int) -> Callable[[Sequence[Event]], bool]:
    return lambda events: any(event.kind == "moved" and event.to in steps for event in events)


def _spends_everything(events: Sequence[Event]) -> bool:
    return happens("turn")(events) and not happens("reversed")(events)


def _moving(start: dict[str, Any], throw: str) -> Step:
    task = _("Throw, then tap your glowing coin. It goes round the outside, the way the arrows point.")
    return Step(_("Moving"), task, start, (throw,), happens("moved"), _("That is a move. One throw moves one coin."))


def _safe(start: dict[str, Any], throw: str, box: int) -> Step:
    return Step(
        _("Safe boxes"),
        _("A blue coin is close behind one of yours. Throw, and move that coin onto an X, where it is safe."),
        start,
        (throw,),
        _lands_on(box),
        _("Safe! Any number of coins can rest on an X, and none is killed there."),
        _("That coin is not on an X. Look for the landing with the green shield."),
    )


def _kill(start: dict[str, Any], throw: str) -> Step:
    return Step(
        _("A kill"),
        _("Land exactly on a rival coin that is not on an X, and it must start again. Throw, and catch one."),
        start,
        (throw,),
        happens("killed"),
        _("A kill! It earns another throw. Your first kill also unlocks your gate."),
        _("It got away. Choose the coin that lands on the blue one."),
    )


def _gate(start: dict[str, Any], throw: str, inside: range) -> Step:
    return Step(
        _("The gate"),
        _("No coin goes inside until you have made a kill. You have, so throw, and take a coin through your gate."),
        start,
        (throw,),
        _lands_on(*inside),
        _("You are inside. From here the path winds the other way, to the flower."),
        _("That coin is still outside. Move the one beside your gate."),
    )


def _goal(start: dict[str, Any], throw: str) -> Step:
    task = _("A coin needs an exact throw to reach the flower. Your others are there. Bring the last one in!")
    # Against a rival with no kill, the coins that are in the goal would have won already.
    start = start | {"killed": [True, True]}
    return Step(_("The goal"), task, start, (throw,), _lands_on(24, 48), _("Every coin is in the goal. You win!"))


BARAKATTA = Lesson(
    {"coins": 3},
    (
        Step(
            _("Coming on"),
            _("Your yellow coins wait at home. Throw, and count the white shells: a 1, 5 or 6 brings that many on."),
            _at([-1, -1, -1], [-1, -1, 0]),
            ("throw 1",),
            happens("entered"),
            _("One coin is on. A 1, 5, 6 or 12 also earns another throw."),
        ),
        _moving(_at([-1, -1, 0], [-1, -1, 0]), "throw 4"),
        _safe(_at([-1, 0, 14], [-1, -1, 0]), "throw 4", 18),
        _kill(_at([-1, 0, 4], [-1, 0, 19]), "throw 3"),
        _gate(_at([-1, 6, 22], [-1, -1, 0], has_killed=True), "throw 4", range(24, 48)),
        Step(
            _("Spending every throw"),
            _("Throw twice, then spend both, or the whole turn is undone. Your gate is shut: which coin fits the 12?"),
            _at([-1, 10, 18], [-1, 0, 0]),
            ("throw 12", "throw 3"),
            _spends_everything,
            _("Both are spent. Plan the big throw first. In a Short game, a throw that does not fit is only lost."),
            _("The 12 had nowhere to go, so the turn was undone. Play it with the coin that is further back."),
        ),
        _goal(_at([45, 48, 48], [0, 6, 12]), "throw 3"),
    ),
    {"barakatta-preset": "short"},
)
ASHTA_CHAMMA = Lesson(
    {"coins": 3},
    (
        _moving(_at([0, 0, 0], [0, 0, 0]), "throw 3"),
        Step(
            _("Throwing again"),
            _("Four white shells are a 4, and none is an 8. Both earn another throw. Throw twice, and spend both."),
            _at([0, 0, 3], [0, 0, 0]),
            ("throw 4", "throw 2"),
            _spends_everything,
            _("You choose the order, and which coin takes which throw."),
        ),
        _safe(_at([0, 0, 10], [0, 0, 0]), "throw 2", 12),
        _kill(_at([0, 0, 4], [0, 0, 15]), "throw 3"),
        _gate(_at([0, 4, 14], [0, 0, 0], has_killed=True), "throw 3", range(16, 24)),
        _goal(_at([22, 24, 24], [0, 4, 12]), "throw 2"),
    ),
    {},
)

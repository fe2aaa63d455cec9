"""The lessons of Barakatta and Ashta Chamma, and of their presets Thayam and Gatti."""

from collections.abc import Callable, Sequence
from typing import Any

from django.utils.translation import gettext_lazy as _

from games.rules import Event
from games.rules.ashta_chamma import AshtaChamma
from games.rules.barakatta import Barakatta

from .steps import Lesson, Step, happens


def _at(own: list[int], theirs: list[int], has_killed: bool = False) -> dict[str, Any]:
    return {"coins": [own, theirs], "killed": [has_killed, False]}


def _lands_on(*steps: int) -> Callable[[Sequence[Event]], bool]:
    return lambda events: any(event.kind == "moved" and event.to in steps for event in events)


def _spends_everything(events: Sequence[Event]) -> bool:
    return happens("turn")(events) and not happens("reversed")(events)


def _moving(start: dict[str, Any], throw: str) -> Step:
    task = _("Throw, then tap your glowing coin. It follows the arrows round the outside.")
    return Step(_("Moving"), task, start, (throw,), happens("moved"), _("You moved! One throw moves one coin."))


def _safe(start: dict[str, Any], throw: str, box: int) -> Step:
    return Step(
        _("Safe boxes"),
        _("A blue coin is close behind your coin. Throw, and move that yellow coin to a safe box. It has a cross."),
        start,
        (throw,),
        _lands_on(box),
        _("Safe! Many coins can share a safe box, and none can be killed there."),
        _("That coin is not on a safe box. Look for the box with the green shield."),
    )


def _kill(start: dict[str, Any], throw: str) -> Step:
    return Step(
        _("A kill"),
        _("Throw, and land your coin exactly on a blue coin. That kills the blue coin, and it must start again."),
        start,
        (throw,),
        happens("killed"),
        _("You killed the blue coin! You get an extra throw. Your first kill also opens your gate."),
        _("The blue coin is still there. Choose your coin that lands on it."),
    )


def _gate(start: dict[str, Any], throw: str, inside: range) -> Step:
    return Step(
        _("The gate"),
        _("Your gate is open, because you have killed a coin. Throw, and take a coin through your gate."),
        start,
        (throw,),
        _lands_on(*inside),
        _("You are through the gate. Now follow the arrows to the goal in the middle."),
        _("That coin is still outside. Move the coin next to your gate."),
    )


def _goal(start: dict[str, Any], throw: str) -> Step:
    task = _(
        "A coin needs the exact number to reach the goal. Only one of your coins is left. Throw, and move it there!"
    )
    # Against a rival with no kill, the coins that are in the goal would have won already.
    start = start | {"killed": [True, True]}
    return Step(_("The goal"), task, start, (throw,), _lands_on(24, 48), _("Every coin is in the goal. You win!"))


BARAKATTA = Lesson(
    {"coins": 3},
    (
        Step(
            _("Getting on the board"),
            _(
                "Your yellow coins wait at home. Throw, and count the white shells. A 1, 5 or 6 puts that many on the"
                " board."
            ),
            _at([-1, -1, -1], [-1, -1, 0]),
            ("throw 1",),
            happens("entered"),
            _("One coin is on the board. A 1, 5, 6 or 12 also gives an extra throw."),
        ),
        _moving(_at([-1, -1, 0], [-1, -1, 0]), "throw 4"),
        _safe(_at([-1, 0, 14], [-1, -1, 0]), "throw 4", 18),
        _kill(_at([-1, 0, 4], [-1, 0, 19]), "throw 3"),
        _gate(_at([-1, 6, 22], [-1, -1, 0], has_killed=True), "throw 4", range(24, 48)),
        Step(
            _("Using all your throws"),
            _(
                "Throw twice. Use both, or your coins go back to where they were. Your gate is closed: which coin can"
                " move by 12?"
            ),
            _at([-1, 10, 18], [-1, 0, 0]),
            ("throw 12", "throw 3"),
            _spends_everything,
            _("You used both throws. It helps to plan the biggest throw first."),
            _("No coin could use the 12, so your coins went back to where they were. Use the 12 for the last coin."),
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
            _(
                "Four white shells count as 4. No white shells count as 8. Both give an extra throw. Throw twice, and"
                " use both."
            ),
            _at([0, 0, 3], [0, 0, 0]),
            ("throw 4", "throw 2"),
            _spends_everything,
            _("You choose which coin uses which throw, and in which order."),
        ),
        _safe(_at([0, 0, 10], [0, 0, 0]), "throw 2", 12),
        _kill(_at([0, 0, 4], [0, 0, 15]), "throw 3"),
        _gate(_at([0, 4, 14], [0, 0, 0], has_killed=True), "throw 3", range(16, 24)),
        _goal(_at([22, 24, 24], [0, 4, 12]), "throw 2"),
    ),
    {},
)
THAYAM = Lesson(
    Barakatta.presets["thayam"],
    (
        Step(
            _("Long dice"),
            _("Each long die shows 0, 1, 2 or 3. Throw both, and add them up. Then move your coin."),
            _at([-1, -1, -1, 2], [-1, -1, -1, 0]),
            ("throw 4",),
            happens("moved"),
            _("You moved! If both dice show an empty side, that counts as 12."),
        ),
        Step(
            _("The first coin needs a 1"),
            _("All your coins are at home. Only a 1 puts the first one on the board. Throw twice."),
            _at([-1, -1, -1, -1], [-1, -1, -1, 0]),
            ("throw 5", "throw 1"),
            happens("entered"),
            _("The 1 put a coin on the board. The 5 came too early for that, but it can still move a coin."),
        ),
        Step(
            _("After that, a 5 works too"),
            _("One of your coins is on the board. Now a 1 or a 5 puts one more on it. Throw."),
            _at([-1, -1, -1, 6], [-1, -1, -1, 0]),
            ("throw 5",),
            happens("entered"),
            _("One more coin is on the board. A 1, 5, 6 or 12 also gives an extra throw."),
        ),
    ),
    {"barakatta-preset": "thayam"},
    "barakatta",
)
GATTI = Lesson(
    AshtaChamma.presets["gatti"],
    (
        Step(
            _("Making a double"),
            _("After the gate, two of your coins can join. Throw, and land one coin on the other."),
            _at([0, 0, 15, 17], [0, 0, 0, 0], has_killed=True),
            ("throw 2",),
            _lands_on(17),
            _("That is a double. Its two coins now stay together, and no single coin can kill them."),
            _("Your coins have not joined. Move the coin that is just before the gate."),
        ),
        Step(
            _("Moving a double"),
            _("A double moves only with an even throw, and by half of it. Throw, and move your double."),
            _at([0, 0, 17, 17], [0, 0, 0, 0], has_killed=True),
            ("throw 2",),
            _lands_on(18),
            _("A 2 moved your double by 1. With an odd throw, it could not move."),
            _("That was a single coin. Tap the two coins that are joined."),
        ),
        Step(
            _("A wall"),
            _("A single coin cannot pass the blue double, or kill it. Your double can. Throw, and kill it!"),
            {"coins": [[0, 18, 19, 19], [0, 0, 16, 16]], "killed": [True, True]},
            ("throw 2",),
            happens("killed"),
            _("Both blue coins must start again, and the wall is gone."),
            _("The wall is still there. Move your double onto it."),
        ),
    ),
    {"ashta_chamma-preset": "gatti"},
    "ashta_chamma",
)

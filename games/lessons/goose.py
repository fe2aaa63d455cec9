"""The lesson of Goose."""

from typing import Any

from django.utils.translation import gettext_lazy as _

from .steps import Lesson, Step, happens


def _at(own: int, theirs: int, is_held: bool = False) -> dict[str, Any]:
    return {"squares": [own, theirs], "held": [False, is_held]}


GOOSE = Lesson(
    {},
    (
        Step(
            _("Rolling"),
            _("Your piece is yellow. Roll the dice, and it moves that many squares. The first piece on 63 wins."),
            _at(0, 3),
            ("roll 3 4",),
            happens("walked"),
            _("You only roll, so anyone can win. The squares with pictures do special things."),
        ),
        Step(
            _("A goose"),
            _("If you land on a goose, you move the same number again. Roll the dice."),
            _at(10, 15),
            ("roll 1 3",),
            happens("hopped"),
            _("Two geese! You rolled 4, and moved 12 squares."),
        ),
        Step(
            _("Other pictures"),
            _("The Bridge moves you forward. At the Hotel you miss a turn. The Maze and Death send you back. Roll."),
            _at(37, 33),
            ("roll 2 3",),
            happens("maze"),
            _("The Maze sent you back! In a match, tap any picture to read what it does."),
        ),
        Step(
            _("The Well"),
            _("Blue is stuck in the Well until another piece lands there. The Prison works the same way. Roll."),
            _at(25, 31, is_held=True),
            ("roll 2 4",),
            happens("freed"),
            _("Blue goes free, and now you are stuck. With the rules “No long waits”, you miss only two turns."),
        ),
        Step(
            _("Too far"),
            _("You must land exactly on 63. If you roll too much, you go back by the rest. Roll."),
            _at(60, 48),
            ("roll 2 3",),
            happens("bounced"),
            _("Three squares forward to 63, and then two back."),
        ),
        Step(
            _("Winning"),
            _("You need exactly 2. Roll!"),
            _at(61, 55),
            ("roll 1 1",),
            happens("walked"),
            _("Exactly on 63. You win!"),
        ),
    ),
    {"goose-preset": "no_waits"},
)

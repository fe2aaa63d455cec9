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
            _("Yours is the yellow piece. Roll the dice, and it walks that many squares. The first to 63 wins."),
            _at(0, 3),
            ("roll 3 4",),
            happens("walked"),
            _("There is nothing to choose, so anyone can win. It is the pictures that make the race."),
        ),
        Step(
            _("A goose"),
            _("Land on a goose, and you move the same number again. Roll, and see."),
            _at(10, 15),
            ("roll 1 3",),
            happens("hopped"),
            _("Two geese in a row! A 4 took you twelve squares."),
        ),
        Step(
            _("Setbacks"),
            _("The Bridge helps, the Hotel costs a turn, and the Maze and Death send you back. Roll."),
            _at(37, 33),
            ("roll 2 3",),
            happens("maze"),
            _("Lost in the Maze! In a match, tap any picture to be told what it does."),
        ),
        Step(
            _("The Well"),
            _("Blue is stuck in the Well until someone else lands there. The Prison is the same. Roll."),
            _at(25, 31, is_held=True),
            ("roll 2 4",),
            happens("freed"),
            _("Blue goes free, and now you wait. With “No long waits”, it costs only two turns."),
        ),
        Step(
            _("Too far"),
            _("You must land exactly on 63. Anything over is counted backwards. Roll."),
            _at(60, 48),
            ("roll 2 3",),
            happens("bounced"),
            _("Three up to 63, and two back."),
        ),
        Step(
            _("The finish"),
            _("You need exactly 2. Roll!"),
            _at(61, 55),
            ("roll 1 1",),
            happens("walked"),
            _("Exactly on 63. You win!"),
        ),
    ),
    {"goose-preset": "no_waits"},
)

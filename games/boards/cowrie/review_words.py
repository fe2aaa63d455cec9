"""What a review of a cowrie game says."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from games.boards.values import Text
from games.rules import Events

TURNING_POINTS: dict[str, Text] = {
    "rewound": _("The most important moment: %(name)s could not use every throw, so the coins went back."),
    "gate_opened": _("The most important moment was the first kill by %(name)s, which opened the gate."),
    "killed": _("The most important moment was a kill by %(name)s."),
    "entered": _("The most important moment was a throw that put coins of %(name)s on the board."),
}
MISTAKES: dict[str, Text] = {
    "win": _("Another way to play would have won the match at once."),
    "throw": _("There was still a throw to make. It is better to make all your throws before you move."),
    "reversed": _("After this, no coin could use one of the throws. So the coins went back to where they were."),
    "dropped": _("After this, no coin could use one of the throws. So that throw was skipped."),
    "give_up": _(
        "Every move here was bad. It was better to choose a throw that no coin could use, so that no coin moved."
    ),
    "first_kill": _("A kill was possible here, and it would have opened the gate."),
    "kill": _("A kill was possible here. A kill sends an opponent’s coin back and gives an extra throw."),
    "goal": _("The best way brings a coin to the goal, which gives an extra throw."),
    "inside": _("The best way takes one more coin through the gate."),
    "shelter": _("The best way leaves more coins on safe boxes, where they cannot be killed."),
    "rearguard": _(
        "This moved a coin that was at the back. Before your first kill, keep a coin there: it has the best chance to"
        " kill."
    ),
    "leader": _("The best way moves the front coin further."),
    "laggard": _("This moved the front coin. The best way moves the coins behind it."),
    "placing": _("There is no single reason. The computer thinks that the best way leaves the coins on better boxes."),
}


def turning_point(name: str, events: Events) -> str:
    kinds = {event.kind for event in events}
    return next((str(text % {"name": name}) for kind, text in TURNING_POINTS.items() if kind in kinds), "")


def mistake_in_words(reason: Mapping[str, Any]) -> str:
    if "chance" not in reason:
        return str(MISTAKES[reason["kind"]])
    count = min(max(round(10 * reason["chance"]), 1), 10)
    with_a_chance = {
        "leader_exposed": ngettext(
            "After this, an opponent could kill the front coin with %(count)d throw out of 10.",
            "After this, an opponent could kill the front coin with %(count)d throws out of 10.",
            count,
        ),
        "exposed": ngettext(
            "After this, an opponent could kill the coin on box %(box)d with %(count)d throw out of 10.",
            "After this, an opponent could kill the coin on box %(box)d with %(count)d throws out of 10.",
            count,
        ),
        "hunt": ngettext(
            "The best way stops behind an opponent’s coin. Then %(count)d throw out of 10 would kill it.",
            "The best way stops behind an opponent’s coin. Then %(count)d throws out of 10 would kill it.",
            count,
        ),
        "stuck": ngettext(
            "After this, the coins had few boxes to go to. In the next turn, %(count)d throw out of 10 could not be "
            "used.",
            "After this, the coins had few boxes to go to. In the next turn, %(count)d throws out of 10 could not be "
            "used.",
            count,
        ),
    }
    return with_a_chance[reason["kind"]] % {"count": count, "box": reason.get("step", 0)}

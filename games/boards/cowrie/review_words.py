"""What a review of a cowrie game says."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from games.boards.base import Text
from games.rules import Events

TURNING_POINTS: dict[str, Text] = {
    "rewound": _("The turning point was when a turn of %(name)s was reversed."),
    "gate_opened": _("The turning point was the first kill of %(name)s, which opened the gate."),
    "killed": _("The turning point was a kill by %(name)s."),
    "entered": _("The turning point was a throw that brought coins on for %(name)s."),
}
MISTAKES: dict[str, Text] = {
    "win": _("Another way to play would have won the game at once."),
    "throw": _("A throw was still to be made. It is better to see all the throws before spending any."),
    "reversed": _("This left a throw that no coin could play, so the whole turn was reversed."),
    "dropped": _("This left a throw that no coin could play, so that throw was lost."),
    "give_up": _("Every move here did harm. It was better to let the turn be reversed, and stay put."),
    "first_kill": _("This missed a kill, and that kill would have opened the gate."),
    "kill": _("This missed a kill, which sends a rival coin back and earns another throw."),
    "goal": _("The best turn brings a coin to the goal, which earns another throw."),
    "inside": _("The best turn takes one more coin through the gate."),
    "shelter": _("The best turn leaves more coins on an X, where they cannot be killed."),
    "rearguard": _(
        "This moved on a coin from the back. Until the first kill, such a coin has the most chances to make one."
    ),
    "leader": _("The best turn takes the leading coin further on."),
    "laggard": _("This ran ahead with the leading coin. The best turn brings up the coins behind it."),
    "placing": _("No one thing went wrong here. The computer just finds the coins better placed after the best turn."),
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
            "This left the leading coin within a rival’s reach, on %(count)d throw in 10.",
            "This left the leading coin within a rival’s reach, on %(count)d throws in 10.",
            count,
        ),
        "exposed": ngettext(
            "This left the coin on box %(box)d within a rival’s reach, on %(count)d throw in 10.",
            "This left the coin on box %(box)d within a rival’s reach, on %(count)d throws in 10.",
            count,
        ),
        "hunt": ngettext(
            "The best turn gets behind a rival coin, and could then kill on %(count)d throw in 10.",
            "The best turn gets behind a rival coin, and could then kill on %(count)d throws in 10.",
            count,
        ),
        "stuck": ngettext(
            "This left the coins short of room: %(count)d throw in 10 could not be played next.",
            "This left the coins short of room: %(count)d throws in 10 could not be played next.",
            count,
        ),
    }
    return with_a_chance[reason["kind"]] % {"count": count, "box": reason.get("step", 0)}

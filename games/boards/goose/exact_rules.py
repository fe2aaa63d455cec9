"""Goose told by one set of house rules, and a picture for each of them."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from django.utils.translation import gettext as _

from games.boards.values import Diagram, Example, Section, View
from games.rules.goose import GoosePosition
from games.rules.goose.board import DEATH, FINISH, HOTEL, MAZE, PRISON, WELL

if TYPE_CHECKING:
    from .board import GooseBoard


def example(board: "GooseBoard", option: str) -> Example:
    def diagram(squares: tuple[int | None, ...], path: Sequence[int] = (), waits: int = 0, held: int = 0) -> Example:
        """The first piece has the `waits`, and the first few are `held`."""
        seats = range(len(squares))
        position = GoosePosition(squares, tuple(waits * (not n) for n in seats), tuple(n < held for n in seats), 0)
        return Example(Diagram(View(position, ("",) * len(squares)), board.rule_in_full(option), path))

    match option, getattr(board.rules, option):
        case "last_goose", square:
            return diagram((square - 1,), [square - 1, square])
        case "maze_to" | "death_to", square:
            return diagram((square,), [MAZE if option == "maze_to" else DEATH, square])
        case "hotel_turns", turns:
            return diagram((HOTEL,), [HOTEL], waits=turns)
        case "occupied", value:
            return diagram({"share": (13, 13), "return": (10, 13), "swap": (13, 10)}[value], range(10, 14))
        case "traps", value:
            return diagram((WELL,), [WELL], waits=2 * (value == "miss"), held=value == "hold")
        case "deadlock", value:
            return diagram((WELL, PRISON), [PRISON] * (value == "release"), held=1 + (value == "draw"))
        case "finish", value:
            return diagram((60,), [60, 61, 62, FINISH, *([62, 61] if value == "exact" else [])])
        case "places", "all":
            return diagram((None, 60, 48), range(60, FINISH + 1))
    return diagram((FINISH, 60, 48))


def sections(board: "GooseBoard", players: int | None) -> list[Section]:
    rules, tips, told = board.rules, board.tips(), board.rule_in_full
    race = [
        _("Each player has one piece. In your turn, roll two dice and move forward by their total."),
        _("The site chooses by chance who begins."),
        tips["start"],
    ]
    hops = _("If a goose takes you to another goose, you move again. You stop on the first square that has no goose.")
    pictures = [tips["goose"], hops, told("last_goose"), *map(tips.get, ("bridge", "hotel", "maze", "death"))]
    traps = [tips["well"], tips["prison"]]
    meeting = [told("occupied"), *([_("That is not so in the Well and the Prison.")] * (rules.occupied != "share"))]
    end = [
        tips["finish"],
        *([_("A goose that you land on while going back takes you further back.")] * (rules.finish == "exact")),
        *([told("deadlock")] * (rules.traps == "hold")),
        *([told("places")] * (rules.places == "all" and players != 2)),
        _("A player who gives up leaves the match, and loses."),
    ]
    return [
        Section(_("The race"), race + meeting, Example(board.diagrams()["cover"])),
        Section(_("Squares with pictures"), pictures + traps),
        Section(_("How it ends"), end),
    ]

"""Barakatta on the page."""

from collections.abc import Hashable, Iterator, Sequence
from typing import Any, NamedTuple

from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.boards.base import Beat, Board, Diagram, View
from games.rules import Event, Events
from games.rules.actions import verb_of, words_of
from games.rules.barakatta import Barakatta
from games.rules.barakatta.board import GOAL, HOME, route, turn_start

from . import choices, coins, floor, words

SHELLS = 6


class Shells(NamedTuple):
    seat: int
    throw: int
    whites: tuple[bool, ...]


class BarakattaBoard(Board[Barakatta]):
    title = gettext_lazy("Barakatta")
    blurb = gettext_lazy("A South Indian chase for two, with cowrie shells. Luck deals, but planning wins.")
    has_choices = True
    size = (floor.WIDTH, floor.HEIGHT)
    house_rules = words.HOUSE_RULES
    presets = words.PRESETS

    def drawing(self, bottom: int) -> dict[str, Any]:
        boxes = [(step, *floor.CENTRES[step], step in self.rules.safe) for step in range(GOAL + 1)]
        return {
            "grid": floor.grid(),
            "crosses": floor.crosses(self.rules.safe),
            "arrows": floor.arrows(self.rules.safe),
            "boxes": boxes,
            "sides": [(bottom, 0), (1 - bottom, 180)],
            "places": floor.CENTRES,
        }

    def pieces(self, view: View) -> Sequence[Hashable]:
        return coins.pieces(self.rules, view)

    def spots(self, view: View) -> list[tuple[int, int, int]]:
        return [(stack.seat, stack.x, stack.y) for stack in coins.stacks(self.rules, view)]

    def controls(self, view: View) -> choices.Controls:
        return choices.controls(self.rules, view)

    def thrown(self, events: Events, number: int) -> Shells | None:
        if events[0].kind != "threw":
            return None
        # The log keeps how many shells were white, not which.
        throw = events[0].numbers[0]
        whites = tuple((order + number) % SHELLS < throw % 12 for order in (0, 3, 5, 1, 4, 2))
        return Shells(events[0].seat, throw, whites)

    def standing(self, view: View, seat: int) -> str:
        return words.standing(view, seat)

    def in_words(self, view: View) -> tuple[str, ...]:
        lines = [words.in_words(view, seat) for seat in range(len(view.names))]
        if view.position.throws:
            lines.append(_("Throws to spend: %s.") % words.listed(view.position.throws))
        return tuple(lines)

    def advice(self, view: View) -> str:
        return words.advice(self.rules, view.position, self.is_lost_turn(view.position)) if view.is_in_turn else ""

    def ending(self, view: View) -> str:
        return words.ending(view)

    def clause(self, view: View, event: Event) -> str:
        return words.clause(view, event)

    def tips(self) -> dict[str, str]:
        return words.tips(self.rules)

    def legend(self) -> list[str]:
        return [self.tips()[key] for key in ("safe", "shut", "centre")]

    def choice_in_words(self, view: View, choice: str) -> str:
        match words_of(choice):
            case ("move", throw, *_rest):
                path = self.path_of(view, choice)
                return _("Play %(throw)s from %(origin)d to %(to)d") % {
                    "throw": throw,
                    "origin": path[0],
                    "to": path[-1],
                }
            case ("forfeit", throw):
                return _("Give up the %(throw)s") % {"throw": throw}
        return _("Throw the shells")

    def path_of(self, view: View, choice: str) -> Sequence[int]:
        if verb_of(choice) != "move":
            return ()
        return next(self.beats(view, self.rules.apply(view.position, choice)[1])).path

    def beats(self, view: View, events: Events) -> Iterator[Beat]:
        rewinds = any(event.kind == "rewound" for event in events)
        for event in events:
            kind, seat, origin, to, numbers = event
            is_near = seat == view.bottom
            ends = [floor.place(origin, is_near), floor.place(to, is_near)]
            match kind:
                case "threw":
                    yield Beat("shells", seat)
                case "entered":
                    yield from [Beat("enter", seat, ends)] * numbers[0]
                case "moved":
                    yield Beat("walk", seat, [floor.place(step, is_near) for step in route(origin, to)])
                case "killed":
                    yield Beat("kill", seat, ends, _("A kill! Throw again"))
                case "gate_opened":
                    yield Beat("chime", seat, [], _("The gate opens"))
                case "scored":
                    yield Beat("chime", seat, [], _("In the goal! Throw again"))
                case "reversed" if rewinds:
                    yield Beat("reverse", seat, [], str(capfirst(words.clause(view, event))))
                case "reversed" | "dropped":
                    yield Beat("note", seat, [], str(capfirst(words.unplayable(numbers))))
                case "rewound" if HOME < to < origin:
                    yield Beat("rewind", seat, [floor.place(step, is_near) for step in route(to, origin)[::-1]])
                case "rewound":
                    yield Beat("fly", seat, ends)

    def diagrams(self) -> dict[str, Diagram]:
        def view(near: list[int], far: list[int], killed: bool = False) -> View:
            both = tuple((HOME,) * (self.rules.coins - len(own)) + tuple(own) for own in (near, far))
            return View(turn_start(both, (killed, False), 0), ("", ""))

        return {
            "cover": Diagram(view([0, 0, 4, 17, 30], [0, 2, 8, 15], True), _("A game in full swing.")),
            "path": Diagram(
                view([0], []),
                _("Your path: round the outside, through the gate, and in to the centre."),
                route(0, GOAL),
            ),
            "kill": Diagram(
                view([4], [18, 19]), _("A 3 kills the coin on 7. The one on 6 is safe on its X."), route(4, 7)
            ),
            "gate": Diagram(
                view([22], [5], True),
                _("After a kill your gate is open, and a 4 takes this coin inside."),
                route(22, 26),
            ),
        }

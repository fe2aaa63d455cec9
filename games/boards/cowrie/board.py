"""What the boards of the cowrie games share."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, ClassVar, NamedTuple

from django.utils.translation import gettext as _

from accounts.i18n.formats import listed
from games.analysis.cowrie.reversals import may_search_long, will_be_reversed
from games.boards.base import Board
from games.boards.values import Beat, Example, Highlight, Section, View
from games.rules import Event, Events
from games.rules.actions import verb_of, words_of
from games.rules.cowrie import Cowrie
from games.rules.cowrie.board import turn_start
from games.rules.cowrie.layout import HOME, LONG_DICE, quarters_between

from . import coins, controls, exact_rules, geometry, review_words, words


class Shells(NamedTuple):
    seat: int
    throw: int
    whites: tuple[bool, ...]
    long_dice: tuple[int, ...] = ()
    """What each shows, if they are thrown in place of shells."""


def _as_told(events: Events) -> Events:
    """Renames a "reversed" event to "stuck" if there was nothing to undo."""
    if any(event.kind == "rewound" for event in events):
        return events
    return tuple(event._replace(kind="stuck") if event.kind == "reversed" else event for event in events)


class CowrieBoard(Board[Cowrie]):
    colour: ClassVar[str]

    def __init__(self, rules: Cowrie) -> None:
        super().__init__(rules)
        self.size = geometry.geometry_for(rules.layout).size

    @property
    def classes(self) -> str:
        return super().classes + " has-homes" * bool(self.rules.layout.bring_on)

    def drawing(self, bottom: int, players: int = 2) -> dict[str, Any]:
        shape, safe, goal = geometry.geometry_for(self.rules.layout, players), self.rules.safe, self.rules.layout.goal
        edges = [quarters_between(players, bottom, seat) for seat in range(players)]
        return {
            "game": self.rules.name,
            "colour": self.colour,
            "size": shape.size,
            "home_width": shape.home_width,
            "is_table": shape.is_table,
            "grid": shape.grid(),
            "crosses": shape.crosses(safe),
            "arrows": shape.arrows(safe),
            "boxes": [(step, *shape.centres[step], step in safe) for step in range(goal + 1)],
            "centre": shape.centres[goal],
            "inside": (
                geometry.LEFT + geometry.BOX,
                shape.top + geometry.BOX,
                (self.rules.layout.size - 2) * geometry.BOX,
            ),
            "sides": [
                (seat, shape.centres[shape.spot(0, edge)], shape.centres.get(shape.spot(HOME, edge)), edge > 1)
                for seat, edge in enumerate(edges)
            ],
            "spots": shape.centres,
        }

    def pieces(self, view: View) -> Sequence[Hashable]:
        return coins.pieces(self.rules, view)

    def piece_centres(self, view: View) -> list[tuple[int, int, int]]:
        return [(stack.seat, stack.x, stack.y) for stack in coins.stacks(self.rules, view)]

    def controls(self, view: View) -> controls.Controls:
        return controls.controls(self.rules, view)

    def may_search_long(self, position: Any) -> bool:
        return may_search_long(self.rules, position)

    def thrown(self, events: Events, number: int) -> Shells | None:
        return self.fallen(events[0].seat, events[0].numbers[0], number) if events[0].kind == "threw" else None

    def fallen(self, seat: int, throw: int, number: int = 0) -> Shells:
        """The log keeps only the throw. `number` chooses one of the ways in which it can fall."""
        shells, falls = dice = self.rules.layout.dice
        if dice == LONG_DICE:
            ways = [fall for fall, each in enumerate(falls) if each == throw]
            return Shells(seat, throw, (), divmod(ways[(number + 1) % len(ways)], 4))
        orders = (order for order in (0, 3, 5, 1, 4, 2) if order < shells)
        return Shells(
            seat, throw, tuple((order + number) % shells < falls.index(throw).bit_count() for order in orders)
        )

    def at_rest(self) -> Shells:
        return self.fallen(0, 6 if 6 in self.rules.layout.throws else 4)._replace(throw=0)

    def example(self, option: str) -> Example:
        return exact_rules.example(self, option)

    def sections(self, players: int | None) -> list[Section]:
        return exact_rules.sections(self, players)

    def standing(self, view: View, seat: int) -> str:
        return words.standing(view, seat, self.rules)

    def in_words(self, view: View) -> tuple[str, ...]:
        lines = [words.in_words(view, seat, self.rules) for seat in range(len(view.names))]
        if self.rules.teams == "pairs":
            lines.insert(0, words.pairs(view.names))
        if view.position.throws:
            lines.append(_("Throws to use: %(throws)s.") % {"throws": listed(view.position.throws)})
        return tuple(lines)

    def instruction(self, view: View) -> str:
        if not view.is_in_turn:
            return ""
        return words.instruction(self.rules, view.position, will_be_reversed(self.rules, view.position))

    def ending(self, view: View) -> str:
        return words.ending(view, self.rules)

    def clause(self, view: View, event: Event) -> str:
        return words.clause(view, event, self.rules)

    def tips(self) -> dict[str, str]:
        return words.tips(self.rules, self.rule_in_full("entry"))

    def legend(self) -> list[str]:
        return [self.tips()[key] for key in ("safe", "shut", "centre")]

    def choice_in_words(self, view: View, choice: str) -> str:
        match words_of(choice):
            case (_, int(throw), "from", _):
                moves = {move.action: move for move in self.rules.moves_in(view.position, throw)}
                return words.move_in_words(self.rules, view.position, moves[choice])
            case ("forfeit", throw):
                return _("Do not use the %(throw)s.") % {"throw": throw}
        return _("Throw the dice.") if self.rules.layout.dice == LONG_DICE else _("Throw the shells.")

    def path_of(self, view: View, choice: str) -> Sequence[int]:
        if verb_of(choice) in (self.rules.chance, "forfeit"):
            return ()
        return next(self.beats(view, self.rules.apply(view.position, choice)[1])).path

    def sentence(self, view: View, events: Events, source: str = "") -> str:
        return super().sentence(view, _as_told(events), source)

    def turning_point(self, view: View, seat: int, events: Events) -> str:
        return review_words.turning_point(view.names[seat], events)

    def mistake_in_words(self, reason: Mapping[str, Any]) -> str:
        return review_words.mistake_in_words(reason)

    def awaited(self, view: View) -> str:
        return _("Waiting for a throw.") if view.position.throws_owed else _("Waiting for a move.")

    def highlights(self, view: View, turns: Sequence[Events]) -> list[Highlight]:
        return words.highlights(view, turns, self.rules.layout)

    def beats(self, view: View, events: Events) -> Iterator[Beat]:
        def told(event: Event) -> tuple[str, str]:
            mover = events[0].seat if event.kind == "killed" else event.seat
            return words.caption(view, event, mover), words.speech(view, event, mover)

        gates = sorted((each for each in events if each.kind == "gate_opened"), key=lambda e: e.seat not in view.seats)
        for event in _as_told(events):
            kind, seat, origin, to, numbers = event
            spots = partial(coins.spots_of, self.rules, view, seat)
            match kind:
                case "threw":
                    yield Beat(
                        "brass" if self.rules.layout.dice == LONG_DICE else "shells", seat, speech=str(numbers[0])
                    )
                case "entered":
                    ends = spots((origin, to))
                    yield Beat("enter", seat, ends, speech=words.clause(view, event, self.rules))
                    yield from [Beat("enter", seat, ends)] * (numbers[0] - 1)
                case "moved":
                    yield Beat("walk", seat, spots(self.rules.layout.route(origin, to)), coins=len(numbers))
                case "killed":
                    yield Beat("kill", seat, spots((origin, to)), *told(event), coins=1 + len(numbers))
                case "finished":
                    yield self.finish_beat(view, event)
                case "gate_opened" if event == gates[0]:
                    yield Beat("gate", seat, [], *told(event))
                case "gate_opened":
                    yield Beat("gate", seat, [])
                case "scored":
                    yield Beat("chime", seat, [], *told(event))
                case "reversed":
                    said = words.clause(view, event, self.rules)
                    yield Beat("reverse", seat, [], said, said)
                case "stuck" | "dropped":
                    said = words.clause(view, event._replace(kind="stuck"), self.rules)
                    yield Beat("note", seat, [], said, said)
                case "rewound" if HOME < to < origin:
                    yield Beat("rewind", seat, spots(self.rules.layout.route(to, origin)[::-1]))
                case "rewound":
                    yield Beat("fly", seat, spots((origin, to)))

    def picture(self, *placed: Sequence[int], killed: bool = False) -> View:
        """A view for a diagram, from each seat's steps. The other coins are where they began."""
        every = tuple((self.rules.layout.rest,) * (self.rules.coins - len(own)) + tuple(own) for own in placed)
        kills = tuple(killed and self.rules.side_of(seat) == 0 for seat in range(len(placed)))
        return View(turn_start(every, kills, 0), ("",) * len(placed))

"""The plain values that a Board takes and returns."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Any, NamedTuple

from django.utils.translation import gettext_lazy

Text = Any
"""A string, translated now or when it is shown."""


class View(NamedTuple):
    """A position, seen by whoever controls `seats`."""

    position: Any
    names: tuple[str, ...]
    seats: tuple[int, ...] = ()
    is_past: bool = False

    @property
    def bottom(self) -> int:
        return self.seats[0] if self.seats else 0

    @property
    def is_in_turn(self) -> bool:
        return not self.is_past and self.position.turn in self.seats

    @property
    def is_shared(self) -> bool:
        return len(self.seats) > 1


class Beat(NamedTuple):
    """One step of an animation. static/js/match/animation.js knows the kinds. `path` is keys of `spots`."""

    kind: str
    seat: int = 0
    path: Sequence[int] = ()
    caption: str = ""
    speech: str = ""
    """What is read aloud: a few words, with no number of a box or a square."""
    coins: int = 1
    """2 if a double moves."""


class Prompt(NamedTuple):
    """The message above the controls."""

    state: str
    """mine, waiting, won or over."""
    headline: str
    detail: str
    seat: int | None = None
    winners: tuple[int, ...] = ()
    warning: str = ""


class HouseRule(NamedTuple):
    label: Text
    values: Mapping[int | str, Text]
    question: Text = ""
    """As one would ask a grandmother. A rule that is chosen for each match has none."""
    sentences: Mapping[int | str, Text] = {}
    """Each value in full, if its label is not enough."""


PLACES = HouseRule(
    gettext_lazy("With three or four players"),
    {"first": gettext_lazy("the match ends with its winner"), "all": gettext_lazy("the others play on")},
    gettext_lazy("Three or four people play, and one of them has finished. What happens then?"),
    {
        "first": gettext_lazy("The match ends as soon as one player has won."),
        "all": gettext_lazy("A player who finishes leaves the board. The others play on, to see who is next."),
    },
)


class Highlight(NamedTuple):
    """Something that a player did well in a match."""

    worth: float
    """It is mentioned only if this is at least 1."""
    seat: int
    text: str


class Offer(NamedTuple):
    """How the chooser describes a preset."""

    blurb: Text
    minutes_for_two: int
    minutes_for_four: int
    """Both times are from `python -m benchmarks.lengths`. From ten up, they are rounded to five minutes."""


class Diagram(NamedTuple):
    view: View
    caption: str
    path: Sequence[int] = ()
    """Spots to join with a dotted line."""
    more_paths: Sequence[Sequence[int]] = ()


class Example(NamedTuple):
    """A picture of one rule: a diagram, some throws, or both."""

    diagram: Diagram | None = None
    throws: Sequence[Hashable] = ()
    """Values for throw.html."""


class Section(NamedTuple):
    """A part of the page that tells the rules of one match."""

    title: str
    sentences: Sequence[Text]
    example: Example = Example()

"""The board and the dice of a cowrie game. Each seat counts steps along its own path."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import NamedTuple

HOME, START = -1, 0
QUARTERS = {2: (0, 2), 3: (0, 1, 2), 4: (0, 1, 2, 3)}
"""By the number of players, each seat's edge: 0 is the bottom, 1 the right, 2 the top and 3 the left."""


class Dice(NamedTuple):
    number: int
    """How many shells or dice are thrown together."""
    falls: tuple[int, ...]
    """The throw for each of the equally likely ways in which they can fall."""


def shells(number: int, all_black: int) -> Dice:
    """Each bit of a fall is one shell. The throw is the number of white ones, or `all_black` if there are none."""
    return Dice(number, tuple(fall.bit_count() or all_black for fall in range(1 << number)))


LONG_DICE = Dice(2, tuple(fall % 4 + fall // 4 or 12 for fall in range(16)))
"""Each of the two shows 0 to 3, and two blanks are 12."""
BRING_ON = {"none": frozenset[int](), "one": frozenset({1}), "one_five": frozenset({1, 5}), "high": frozenset({4, 8})}
"""By the house rule `entry`. Its other values keep the game's own throws."""


@dataclass(frozen=True, eq=False)
class Layout:
    grid: tuple[tuple[int, ...], ...]
    """The step of each box on the path of the seat at the bottom."""
    safe: frozenset[int]
    corners: frozenset[int]
    """These are safe too, unless the house rule `corners` is plain."""
    dice: Dice
    throw_again: frozenset[int]
    bring_on: frozenset[int] = frozenset()
    """The throws that bring coins on from home. With none there is no home, and coins begin on the start box."""

    @cached_property
    def size(self) -> int:
        return len(self.grid)

    @cached_property
    def goal(self) -> int:
        return self.size * self.size - 1

    @cached_property
    def quarter(self) -> int:
        """The steps from one seat's start box to that of the next edge."""
        return self.size - 1

    @cached_property
    def inner(self) -> int:
        """The first step past the gate."""
        return 4 * self.quarter

    @cached_property
    def rest(self) -> int:
        """Where a coin begins, and returns when it is killed."""
        return HOME if self.bring_on else START

    @cached_property
    def throws(self) -> Mapping[int, int]:
        """Maps each throw, lowest first, to the number of falls that give it."""
        return dict(sorted(Counter(self.dice.falls).items()))

    @cached_property
    def odds(self) -> Mapping[int, float]:
        return {throw: ways / len(self.dice.falls) for throw, ways in self.throws.items()}

    @cached_property
    def boxes(self) -> Mapping[int, tuple[int, int]]:
        """Each step's row and column."""
        return {step: (row, column) for row, steps in enumerate(self.grid) for column, step in enumerate(steps)}

    @cached_property
    def turned(self) -> tuple[Mapping[int, int], ...]:
        """`turned[q][step]` is one's own step for the box that is `step` to the seat `q` quarters further round."""
        once = {step: self.grid[self.size - 1 - column][row] for step, (row, column) in self.boxes.items()}
        tables = [{step: step for step in self.boxes}]
        for _ in range(3):
            tables.append({step: once[box] for step, box in tables[-1].items()})
        return tuple(tables)

    def route(self, origin: int, to: int) -> list[int]:
        """Every step of a move, both ends included. A move to a lower step has gone round again."""
        if to >= origin:
            return list(range(origin, to + 1))
        return [*range(origin, self.inner), *range(START, to + 1)]


def with_house_rules(standard: Layout, dice: str, again: str, entry: str) -> Layout:
    return _changed(
        standard,
        LONG_DICE if dice == "long" else standard.dice,
        frozenset({6, 12}) if again == "high" else standard.throw_again,
        BRING_ON.get(entry, standard.bring_on),
    )


@cache
def _changed(standard: Layout, dice: Dice, throw_again: frozenset[int], bring_on: frozenset[int]) -> Layout:
    """Equal layouts are one object, because much is cached for each."""
    if (dice, throw_again, bring_on) == (standard.dice, standard.throw_again, standard.bring_on):
        return standard
    return replace(standard, dice=dice, throw_again=throw_again, bring_on=bring_on)


def quarters_between(players: int, seat: int, other: int) -> int:
    """How far round, anticlockwise, the other seat sits."""
    return (QUARTERS[players][other] - QUARTERS[players][seat]) % 4

"""The ways to spend a bank. Every level chooses among these, and differs only in how it weighs them."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby, islice
from typing import NamedTuple

from games.rules.barakatta import Barakatta, BarakattaPosition
from games.rules.barakatta.board import (
    GOAL,
    HOME,
    INNER,
    OPPOSITE,
    START,
    THROW_AGAIN,
    Coins,
    moved,
    opponent,
)

EFFORT = 4000
"""About how many positions one search may look at, however large the bank."""
DEEPEST = 12
MOST_ALIKE = 50
"""Throws of one number beyond this many are left out of the search."""


class Stand(NamedTuple):
    """A position as the player in turn sees it."""

    own: Coins
    theirs: Coins
    killed: bool
    they_killed: bool
    bank: tuple[int, ...] = ()
    owed: int = 0

    def handed_over(self) -> "Stand":
        """The start of the other player's turn."""
        return Stand(self.theirs, self.own, self.they_killed, self.killed, (), 1)


class Plan(NamedTuple):
    action: str
    """What to do first."""
    pause: Stand | None
    """Where the plan first earns a throw, which is best made before the rest is spent."""
    end: Stand
    is_reversed: bool = False

    @property
    def gives_up(self) -> bool:
        return self.is_reversed and self.pause is None


class Plans(NamedTuple):
    found: list[Plan]
    are_all: bool


Weigh = Callable[[Sequence[Stand]], list[float]]


def stands_of(position: BarakattaPosition) -> tuple[Stand, Stand]:
    """The position now, and the one that a reversal would restore."""
    assert position.turn is not None
    own, other = position.turn, opponent(position.turn)
    bank = tuple(throw for _, alike in groupby(position.throws) for throw in islice(alike, MOST_ALIKE))
    coins, killed = position.coins, position.killed
    now = Stand(coins[own], coins[other], killed[own], killed[other], bank, position.throws_owed)
    coins, killed = position.coins_before, position.killed_before
    return now, Stand(coins[own], coins[other], killed[own], killed[other])


def after_throw(rules: Barakatta, stand: Stand, throw: int) -> Stand:
    own, theirs, killed, they_killed, bank, owed = stand
    if entering := rules.entering(own.count(HOME), throw):
        own = tuple(sorted(own[entering:] + (START,) * entering))
    else:
        bank = tuple(sorted((*bank, throw)))
    return Stand(own, theirs, killed, they_killed, bank, owed - (throw not in THROW_AGAIN))


def next_stands(rules: Barakatta, stand: Stand) -> Iterator[tuple[int, int | None, Stand]]:
    """Each throw, the step that it is played from, and what follows. A forfeit has no step."""
    own, theirs, killed, they_killed, bank, owed = stand
    for throw in dict.fromkeys(bank):
        index = bank.index(throw)
        rest = bank[:index] + bank[index + 1 :]
        moves = rules.moves(own, killed, throw)
        for origin, to in moves:
            coins = moved(own, origin, to)
            if rules.kills(theirs, to):
                yield (
                    throw,
                    origin,
                    Stand(coins, moved(theirs, OPPOSITE[to], HOME), True, they_killed, rest, owed + 1),
                )
            else:
                yield throw, origin, Stand(coins, theirs, killed, they_killed, rest, owed + (to == GOAL))
        if not moves:
            yield throw, None, Stand(own, theirs, killed, they_killed, rest, owed)


def action_text(throw: int, origin: int | None) -> str:
    return f"forfeit {throw}" if origin is None else f"move {throw} from {origin}"


def has_won(stand: Stand) -> bool:
    last = stand.own[0]
    return last == GOAL or (last >= INNER and not (stand.they_killed or stand.bank or stand.owed))


def is_drawn(rules: Barakatta, stand: Stand) -> bool:
    return not (stand.killed or stand.bank or stand.owed) and rules.is_deadlock(stand[:2], stand[2:4])


def plans_for(rules: Barakatta, now: Stand, before: Stand, weigh: Weigh, effort: int = EFFORT) -> Plans:
    """One plan for each way that the bank can end, spent a throw at a time with no further throwing.

    When there are too many, only the part-made plans that `weigh` likes best are carried on.
    """
    ends: dict[tuple[Stand, Stand | None], Plan] = {}
    layer: dict[Stand, tuple[str, Stand | None]] = {now: ("", None)}
    are_all, depth, reverses = (
        len(now.bank) <= DEEPEST,
        min(len(now.bank), DEEPEST),
        rules.unspent == "reverse",
    )
    for left in range(depth, 0, -1):
        width = max(1, effort // (left * rules.coins * min(left, len(set(now.bank)))))
        if len(layer) > width:
            ranked = sorted(zip(weigh(list(layer)), layer, strict=True), reverse=True)
            layer, are_all = {stand: layer[stand] for _, stand in ranked[:width]}, False
        following: dict[Stand, tuple[str, Stand | None]] = {}
        for stand, (action, pause) in layer.items():
            # Moves come before forfeits, so that a throw is given up only where that makes a difference.
            for throw, origin, after in sorted(next_stands(rules, stand), key=lambda way: way[1] is None):
                effort -= 1
                first = action or action_text(throw, origin)
                if origin is None and reverses:
                    ends.setdefault((before, pause), Plan(first, pause, before, is_reversed=True))
                    continue
                if after.own[0] == GOAL:
                    return Plans([Plan(first, None, after)], True)
                earned = pause or (after if after.owed > stand.owed else None)
                rival = following.get(after)
                if rival is None or (earned and rival[1] and len(earned.bank) > len(rival[1].bank)):
                    following[after] = first, earned
        layer = following
    return Plans([*(Plan(*way, end) for end, way in layer.items()), *ends.values()], are_all)

"""The ways to spend a bank. Every level chooses among these, and differs only in how it weighs them."""

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import lru_cache
from itertools import groupby, islice
from typing import Any, NamedTuple

from games.rules.cowrie import Cowrie, CowriePosition
from games.rules.cowrie.board import Coins, moved, next_seat
from games.rules.cowrie.layout import HOME, START, quarters_between

EFFORT = 4000
"""About how many positions one search may look at, however large the bank."""
DEEPEST = 12
MOST_ALIKE = 50
"""Throws of one number beyond this many are left out of the search."""


class Stand(NamedTuple):
    """A position as the player in turn sees it. An edge at which nobody sits has no coins."""

    own: Coins
    theirs: Coins
    """Those of the seat opposite."""
    killed: bool
    they_killed: bool
    bank: tuple[int, ...] = ()
    owed: int = 0
    flanks: tuple[Any, ...] = ()
    """In a game for more than two: the coins on the right and on the left, and whether each has killed."""

    @classmethod
    def of(cls, coins: Sequence[Coins], kills: Sequence[bool], bank: tuple[int, ...] = (), owed: int = 0) -> "Stand":
        if len(coins) == 2:
            return cls(coins[0], coins[1], kills[0], kills[1], bank, owed)
        return cls(coins[0], coins[2], kills[0], kills[2], bank, owed, (coins[1], coins[3], kills[1], kills[3]))

    @property
    def coins(self) -> tuple[Coins, ...]:
        """With `kills`, as the rules take them: two seats or four, of which the player is seat 0."""
        return (self.own, self.flanks[0], self.theirs, self.flanks[1]) if self.flanks else (self.own, self.theirs)

    @property
    def kills(self) -> tuple[bool, ...]:
        return (self.killed, self.flanks[2], self.they_killed, self.flanks[3]) if self.flanks else self[2:4]

    @property
    def quarters_to_next(self) -> int:
        return next_seat(self.coins, 0) if self.flanks else 2

    def handed_over(self) -> "Stand":
        """The start of the next player's turn."""
        if not self.flanks:
            return Stand(self.theirs, self.own, self.they_killed, self.killed, (), 1)
        coins, kills, seat = self.coins, self.kills, self.quarters_to_next
        return Stand.of(coins[seat:] + coins[:seat], kills[seat:] + kills[:seat], (), 1)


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


def stands_of(position: CowriePosition) -> tuple[Stand, Stand]:
    """The position now, and the one that a reversal would restore."""
    assert position.turn is not None
    players = len(position.coins)
    seats = {quarters_between(players, position.turn, seat): seat for seat in range(players)}

    def around(by_seat: Sequence[Any], empty: Any) -> list[Any]:
        return [by_seat[seats[edge]] if edge in seats else empty for edge in range(0, 4, 2 if players == 2 else 1)]

    bank = tuple(throw for _, alike in groupby(position.throws) for throw in islice(alike, MOST_ALIKE))
    now = Stand.of(around(position.coins, ()), around(position.killed, False), bank, position.throws_owed)
    return now, Stand.of(around(position.coins_before, ()), around(position.killed_before, False))


def after_throw(rules: Cowrie, stand: Stand, throw: int) -> Stand:
    own, theirs, killed, they_killed, bank, owed, flanks = stand
    if entering := rules.entering(own.count(HOME), throw):
        own = tuple(sorted(own[entering:] + (START,) * entering))
    else:
        bank = tuple(sorted((*bank, throw)))
    return Stand(own, theirs, killed, they_killed, bank, owed - (throw not in rules.layout.throw_again), flanks)


def next_stands(rules: Cowrie, stand: Stand) -> Iterator[tuple[int, int | None, Stand]]:
    """Each throw, the step that it is played from, and what follows. A forfeit has no step."""
    own, theirs, killed, they_killed, bank, owed, flanks = stand
    prey, blocked = _surroundings(rules, stand.coins[1:])
    for throw in dict.fromkeys(bank):
        index = bank.index(throw)
        rest = bank[:index] + bank[index + 1 :]
        moves = rules.moves(own, killed, throw, blocked)
        for origin, to in moves:
            coins, earned = moved(own, origin, to), to in prey or to == rules.layout.goal
            after = Stand(coins, theirs, killed, they_killed, rest, owed + earned, flanks)
            yield throw, origin, _after_kill(rules, after, *prey[to]) if to in prey else after
        if not moves:
            yield throw, None, Stand(own, theirs, killed, they_killed, rest, owed, flanks)


@lru_cache(maxsize=256)
def _surroundings(rules: Cowrie, others: tuple[Coins, ...]) -> tuple[dict[int, tuple[int, int]], Collection[int]]:
    return rules.prey(((), *others), 0), rules.blocked(((), *others), 0)


def _after_kill(rules: Cowrie, stand: Stand, victim: int, step: int) -> Stand:
    coins, allies = list(stand.coins), rules.allies(stand.coins, 0)
    coins[victim] = moved(coins[victim], step, rules.layout.rest)
    kills = [has_killed or seat in allies for seat, has_killed in enumerate(stand.kills)]
    return Stand.of(coins, kills, stand.bank, stand.owed)


def action_text(throw: int, origin: int | None) -> str:
    return f"forfeit {throw}" if origin is None else f"move {throw} from {origin}"


def has_won(stand: Stand, rules: Cowrie) -> bool:
    if (last := stand.own[0]) < rules.layout.inner:
        return False
    is_complete = not (stand.bank or stand.owed)
    return last == rules.layout.goal or (is_complete and rules.is_shutout(stand.coins, stand.kills, 0))


def is_drawn(rules: Cowrie, stand: Stand) -> bool:
    return not (stand.killed or stand.bank or stand.owed) and rules.is_deadlock(stand.coins, stand.kills)


def plans_for(rules: Cowrie, now: Stand, before: Stand, weigh: Weigh, effort: int = EFFORT) -> Plans:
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
                if after.own[0] == rules.layout.goal:
                    return Plans([Plan(first, None, after)], True)
                earned = pause or (after if after.owed > stand.owed else None)
                rival = following.get(after)
                if rival is None or (earned and rival[1] and len(earned.bank) > len(rival[1].bank)):
                    following[after] = first, earned
        layer = following
    return Plans([*(Plan(*way, end) for end, way in layer.items()), *ends.values()], are_all)

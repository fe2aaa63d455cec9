"""The ways to spend a bank of throws. The bots, the warnings, the clock and the review all get them here.

`next_ways` generates them, from the rules' own legal moves. `search` follows it depth first, to find a way of some
kind. `plans_for` follows it breadth first, to compare all the results. Both have a limit, because a bank can be huge.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from games.rules.cowrie import Cowrie
from games.rules.cowrie.board import Move

from .states import State

PLAN_LIMIT = 4000
"""About how many states `plans_for` may look at, however large the bank is."""
DEEPEST_PLAN = 12
"""The most throws that one plan spends."""


class Way(NamedTuple):
    """Some moves, made one after another with no throw between them."""

    moves: tuple[Move, ...]
    end: State
    pause: State | None = None
    """The state in which the moves first earned a throw. A good player stops there to make that throw."""
    is_reversed: bool = False
    """Whether the last move is a forfeit that reverses the turn."""

    @property
    def action(self) -> str:
        """What to do first."""
        return self.moves[0].action

    @property
    def gives_up(self) -> bool:
        """Whether the turn is reversed with no earned throw that could have saved it."""
        return self.is_reversed and self.pause is None


class Plans(NamedTuple):
    found: list[Way]
    are_all: bool
    """False if the limit made the search leave some out."""


def next_ways(rules: Cowrie, way: Way, any_throw: bool = False) -> Iterator[Way]:
    """Yields `way` with each legal move or forfeit added.

    With `any_throw`, it also plays throws that have not been made yet: any number of those that earn another, and one
    of the others for each throw that is owed.
    """
    coins, killed, bank, owed = way.end
    again = rules.layout.throw_again
    unmade = tuple(throw for throw in rules.layout.throws if owed or throw in again) if any_throw else ()
    for move in rules.choices(coins, killed, 0, bank + unmade):
        moves, rest = (*way.moves, move), _without(bank, move.throw)
        still_owed = owed - (move.throw not in bank and move.throw not in again)
        if move.is_forfeit:
            yield Way(moves, State(coins, killed, rest, still_owed), way.pause, rules.unspent == "reverse")
        else:
            result = rules.after_move(coins, killed, 0, move)
            end = State(result.coins, result.killed, rest, still_owed + result.earns_throw)
            yield Way(moves, end, way.pause or (end if result.earns_throw else None))


def _without(bank: tuple[int, ...], throw: int) -> tuple[int, ...]:
    if throw not in bank:
        return bank
    index = bank.index(throw)
    return bank[:index] + bank[index + 1 :]


def search(
    rules: Cowrie,
    start: State,
    limit: int,
    is_worth_following: Callable[[Way], bool],
    priority: Callable[[Way], Any] = lambda way: 0,
    any_throw: bool = False,
) -> Iterator[Way]:
    """Yields one way to each state that it reaches, and each reversal that it meets. It stops at `limit` states.

    The way with the highest `priority` is followed first.
    """
    stack, seen = [Way((), start)], set[State]()
    while stack and len(seen) < limit:
        if is_worth_following(way := stack.pop()):
            open_ways = []
            for each in next_ways(rules, way, any_throw):
                if each.is_reversed:
                    yield each
                elif each.end not in seen:
                    yield each
                    open_ways.append(each)
            seen.update(each.end for each in open_ways)
            stack += sorted(open_ways, key=priority)


def plans_for(
    rules: Cowrie,
    now: State,
    before: State,
    score: Callable[[Sequence[State]], list[float]],
    limit: int = PLAN_LIMIT,
) -> Plans:
    """One way to each result of spending the whole bank. A reversed way ends in `before`.

    If there are too many, only the unfinished ways with the best `score` are followed. If a way brings the last coin
    to the goal, it is the only one returned.
    """
    layer, reversals = {now: Way((), now)}, dict[State | None, Way]()
    are_all, different_throws = len(now.bank) <= DEEPEST_PLAN, len(set(now.bank))
    for left in range(min(len(now.bank), DEEPEST_PLAN), 0, -1):
        width = max(1, limit // (left * rules.coins * min(left, different_throws)))
        if len(layer) > width:
            ranked = sorted(zip(score(list(layer)), layer, strict=True), reverse=True)
            layer, are_all = {state: layer[state] for _, state in ranked[:width]}, False
        shorter, layer = layer.values(), {}
        for parent in shorter:
            # Moves come before forfeits, so that a throw is given up only where that makes a difference.
            for way in sorted(next_ways(rules, parent), key=lambda way: way.moves[-1].is_forfeit):
                limit -= 1
                if way.is_reversed:
                    reversals.setdefault(way.pause, way._replace(end=before))
                elif way.end.own[0] == rules.layout.goal:
                    return Plans([way._replace(pause=None)], True)
                elif way.end not in layer or _pauses_sooner(way, layer[way.end]):
                    layer[way.end] = way
    return Plans([*layer.values(), *reversals.values()], are_all)


def _pauses_sooner(way: Way, other: Way) -> bool:
    return way.pause is not None and other.pause is not None and len(way.pause.bank) > len(other.pause.bank)


def sums_of(bank: Sequence[int]) -> int:
    """A bit mask, in which bit n is set if some of the throws add up to n."""
    sums = 1
    for throw in bank:
        sums |= sums << throw
    return sums

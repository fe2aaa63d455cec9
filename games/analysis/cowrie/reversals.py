"""Whether a turn of a cowrie game can still be completed, or is bound to be reversed."""

from collections.abc import Collection
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise

from games.rules.barakatta import SEVEN
from games.rules.cowrie import Cowrie, CowriePosition
from games.rules.cowrie.board import Coins, moved
from games.rules.cowrie.layout import HOME, START

from .bank import plans_for, stands_of

Bank = tuple[int, ...]
LAST_THROWS = tuple(sorted(SEVEN.throws.keys() - SEVEN.throw_again))
FEW_THROWS = 3
MOST_POSITIONS = 3000
"""A search that has found nothing after this many gives up, and does not call the turn lost."""


def is_lost(rules: Cowrie, position: CowriePosition) -> bool:
    """True if the turn will be reversed, whatever the player chooses and whatever the shells show."""
    return rules.unspent == "reverse" and position.turn is not None and not _can_finish(rules, position)


def loses_turn(rules: Cowrie, position: CowriePosition, move: str) -> bool:
    """True if the move makes a reversal certain."""
    after, events = rules.apply(position, move)
    if any(event.kind == "reversed" for event in events):
        return True
    return after.turn == position.turn and is_lost(rules, after)


def only_way(rules: Cowrie, position: CowriePosition) -> str | None:
    """The move to make when there is no real choice, because every way to spend the bank ends alike."""
    legal = rules.legal(position)
    if position.throws_owed or len(position.throws) > FEW_THROWS or len(legal) == 1:
        return legal[0] if len(legal) == 1 and not position.throws_owed else None
    plans, are_all = plans_for(rules, *stands_of(position), lambda stands: [0.0] * len(stands))
    is_one_way = are_all and len(plans) == 1 and not plans[0].pause and plans[0].action.startswith("move")
    return plans[0].action if is_one_way else None


def for_the_clock(rules: Cowrie, position: CowriePosition) -> str:
    """Throw what is owed. Then prefer to spend the whole bank, then to kill, then the leading coin."""
    if position.throws_owed:
        return "throw"
    # Where throws may be dropped, an order that would not be reversed is one that drops none.
    strict = replace(rules, unspent="reverse")

    def merit(move: str) -> tuple[bool, bool, int]:
        events = rules.apply(position, move)[1]
        return (
            not loses_turn(strict, position, move),
            any(event.kind == "killed" for event in events),
            events[0].origin,
        )

    return max((choice for choice in rules.legal(position) if choice.startswith("move")), key=merit)


@lru_cache(maxsize=256)
def _can_finish(rules: Cowrie, position: CowriePosition) -> bool:
    assert position.turn is not None
    own, has_killed = position.coins[position.turn], position.killed[position.turn]
    targets = {step for step in rules.prey(position.coins, position.turn) if has_killed or step < rules.layout.inner}
    if position.throws_owed:
        # Enough 1s bring a coin on and walk it anywhere ahead: onto a target, round again, or to the goal.
        # Where a 1 earns no throw this is too hopeful, which only leaves a turn to be played out.
        own = tuple(max(step, START) for step in own)
        if has_killed or rules.gate == "lap" or any(step > own[0] for step in targets):
            return True
    blocked = rules.blocked(position.coins, position.turn)
    search = _Search(rules, has_killed, targets | {rules.layout.goal}, position.throws_owed > 0, blocked)
    return search.can_spend(own, position.throws, position.throws_owed)


class _Search:
    """Looks for an order of moves that empties the bank, or that earns a throw by a kill or a goal.

    Either way the player has then made a kill and is owed a throw, so the turn can be completed.
    """

    def __init__(
        self, rules: Cowrie, has_killed: bool, prizes: set[int], may_throw: bool, blocked: Collection[int] = ()
    ) -> None:
        self.rules, self.has_killed, self.prizes, self.may_throw = rules, has_killed, prizes, may_throw
        self.layout, self.blocked = rules.layout, blocked
        self.last_throws = tuple(sorted(self.layout.throws.keys() - self.layout.throw_again))
        self.limit = self.layout.goal if has_killed else self.layout.inner - 1 if rules.gate == "wait" else None
        self.seen: set[tuple[Coins, Bank, int]] = set()

    def can_spend(self, own: Coins, bank: Bank, owed: int) -> bool:
        if not (bank or owed) or len(self.seen) > MOST_POSITIONS:
            return True
        if (own, bank, owed) in self.seen:
            return False
        self.seen.add((own, bank, owed))
        if self._is_hopeless(own, bank + self.last_throws[:1] * owed):
            return False
        if any(self._runs_to_prize(own, step, bank) for step in set(own)):
            return True
        return any(
            to in self.prizes or self.can_spend(moved(own, origin, to), rest, still_owed)
            for throw, rest, still_owed in self._ways_on(bank, owed)
            for origin, to in self.rules.moves(own, self.has_killed, throw, self.blocked)
        )

    def _runs_to_prize(self, own: Coins, step: int, bank: Bank) -> bool:
        """Whether one coin gets there while the rest stand still, as it mostly can."""
        distances = [prize - step for prize in self.prizes if prize > step]
        if not any(_sums(bank) >> distance & 1 for distance in distances):
            return False
        for throw in set(bank):
            to = self.rules.landing(own, self.has_killed, step, throw, self.blocked)
            if (
                isinstance(to, int)
                and to > step
                and (to in self.prizes or self._runs_to_prize(own, to, _without(bank, throw)))
            ):
                return True
        return False

    def _ways_on(self, bank: Bank, owed: int) -> list[tuple[int, Bank, int]]:
        """Each throw that could be played next, largest first, with what would be left."""
        ways = [(throw, _without(bank, throw), owed) for throw in sorted(set(bank), reverse=True)]
        if owed:
            ways += [(throw, bank, owed - 1) for throw in self.last_throws]
        if self.may_throw:
            # Any number of these could come first, and may move a coin out of another's way.
            ways += [(throw, bank, owed) for throw in sorted(self.layout.throw_again)]
        return ways

    def _is_hopeless(self, own: Coins, bank: Bank) -> bool:
        """Even if coins never blocked each other, no prize is in reach and the bank does not fit."""
        if self.limit is None:
            return False
        sums = _sums(bank)
        on_board = [step for step in own if HOME < step < self.layout.goal]
        if any(step < prize <= self.limit and sums >> (prize - step) & 1 for step in on_board for prize in self.prizes):
            return False
        last = min(self.limit, self.layout.goal - 1)
        if sum(on_board) + sum(bank) > _furthest(len(on_board), last, self.rules.safe):
            return True
        # Further throws could part two coins that would end on one box.
        roomy = None if self.may_throw else self.rules.safe
        return not _fits(tuple(sorted(bank)), tuple(on_board), last, roomy)


def _furthest(coins: int, last: int, safe: frozenset[int]) -> int:
    """The largest sum of steps that this many coins can stand on, up to `last`."""
    refuge = max(step for step in safe if step <= last)
    return sum(max(last - behind, refuge) for behind in range(coins))


@lru_cache(maxsize=4096)
def _sums(bank: Bank) -> int:
    """Bit n is set if some of the throws add up to n."""
    sums = 1
    for throw in bank:
        sums |= sums << throw
    return sums


def _without(bank: Bank, throw: int) -> Bank:
    index = bank.index(throw)
    return bank[:index] + bank[index + 1 :]


@lru_cache(maxsize=16384)
def _fits(bank: Bank, own: Coins, last: int, safe: frozenset[int] | None) -> bool:
    """Whether the sorted throws can be shared out with no coin past `last`, and no two on a plain box."""
    if not bank:
        return safe is None or all(step in safe or step != ahead for step, ahead in pairwise(own))
    if sum(bank) > sum(last - step for step in own if step + bank[0] <= last):
        return False
    movers = (step for step in sorted(set(own)) if step + bank[-1] <= last)
    return any(_fits(bank[:-1], moved(own, step, step + bank[-1]), last, safe) for step in movers)

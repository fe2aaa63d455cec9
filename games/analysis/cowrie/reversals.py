"""Whether a turn can still be completed, or is certain to be reversed."""

from dataclasses import replace
from functools import lru_cache
from itertools import pairwise

from games.rules.cowrie import Cowrie, CowriePosition
from games.rules.cowrie.board import Coins, moved
from games.rules.cowrie.layout import HOME, START

from .bank import Way, search, sums_of
from .states import State, states_of

SEARCH_LIMIT = 3000
"""A search that has found nothing in this many states gives up, and does not call the turn lost."""


def will_be_reversed(rules: Cowrie, position: CowriePosition) -> bool:
    """True if the turn will be reversed, whatever the player chooses and whatever the shells show."""
    if rules.unspent != "reverse" or position.turn is None:
        return False
    return not (_can_finish_with_one_move(rules, position) or _can_finish(rules, position))


def loses_turn(rules: Cowrie, position: CowriePosition, action: str) -> bool:
    """True if the action makes a reversal certain."""
    after, events = rules.apply(position, action)
    if any(event.kind == "reversed" for event in events):
        return True
    return after.turn == position.turn and will_be_reversed(rules, after)


def wastes_a_throw(rules: Cowrie, position: CowriePosition, action: str) -> bool:
    """True if some throw cannot be used after the action, whether the rules then reverse the turn or drop it."""
    return loses_turn(replace(rules, unspent="reverse"), position, action)


def may_search_long(rules: Cowrie, position: CowriePosition) -> bool:
    """False only if the functions above are quick, for this position and for each of its moves.

    With an empty bank there is no move, and the search ends at the first throw that some coin can use.
    """
    if len(position.throws) in (1, 2):
        return position.throws_owed > 0 and not _any_bank_can_be_spent(rules, states_of(position)[0])
    return bool(position.throws)


def _any_bank_can_be_spent(rules: Cowrie, now: State) -> bool:
    """For a player who still has a throw to make. With the right throws, they can then finish the turn.

    The last throw could bring a coin on, and so be used up. Or enough 1s walk a coin round again, or to the goal. Where
    a 1 earns no throw this is too hopeful, but the only result is that the turn is played out.
    """
    can_bring_on = HOME in now.own and bool(rules.layout.bring_on - rules.layout.throw_again)
    return can_bring_on or now.killed[0] or rules.gate == "lap"


def _can_finish_with_one_move(rules: Cowrie, position: CowriePosition) -> bool:
    """The usual case, which needs no search: one throw is left to use or to make, and some coin can use it."""
    last_throws = position.throws or rules.layout.throws.keys() - rules.layout.throw_again
    return position.throws_left == 1 and any(rules.moves_in(position, throw) for throw in last_throws)


@lru_cache(maxsize=256)
def _can_finish(rules: Cowrie, position: CowriePosition) -> bool:
    now, layout = states_of(position)[0]._replace(bank=position.throws), rules.layout
    targets = {step for step in rules.prey(now.coins, 0) if now.killed[0] or step < layout.inner}
    prizes = targets | {layout.goal}
    if not now.owed:
        return not now.bank or _can_spend(rules, now, prizes)
    own = tuple(max(step, START) for step in now.own)
    # Enough 1s also bring a coin on and walk it onto any target ahead.
    if _any_bank_can_be_spent(rules, now) or any(step > own[0] for step in targets):
        return True
    return _can_spend(rules, now._replace(coins=(own, *now.coins[1:])), prizes)


def _can_spend(rules: Cowrie, start: State, prizes: set[int]) -> bool:
    """Whether some way uses every throw, or earns a throw by landing on one of the `prizes`.

    A player who earns a throw has made a kill, and so can still complete the turn with the right throws.
    """

    any_throw = start.owed > 0

    def has_hope(way: Way) -> bool:
        return not _is_hopeless(rules, way.end, prizes, any_throw)

    def priority(way: Way) -> tuple[int, bool, int]:
        """Throws from the bank before unmade ones, then a coin that can go on to a prize, then large throws."""
        move = way.moves[-1]
        return -len(way.end.bank), _can_reach((move.to,), prizes, way.end.bank), move.throw

    states_seen = 0
    for way in search(rules, start, SEARCH_LIMIT, has_hope, priority, any_throw):
        if not way.is_reversed:
            if way.pause or not (way.end.bank or way.end.owed):
                return True
            states_seen += 1
    return states_seen >= SEARCH_LIMIT


def _can_reach(steps: Coins, prizes: set[int], bank: tuple[int, ...]) -> bool:
    """Whether some of the throws add up to the distance from one of the steps to a prize."""
    sums = sums_of(bank)
    return any(step < prize and sums >> (prize - step) & 1 for step in steps for prize in prizes)


def _is_hopeless(rules: Cowrie, state: State, prizes: set[int], any_throw: bool) -> bool:
    """True if no prize is in reach and the bank does not fit, even with no coin in another's way."""
    layout, has_killed = rules.layout, state.killed[0]
    if rules.doubles != "none" if has_killed else rules.gate == "lap":
        return False
    least = min(layout.throws.keys() - layout.throw_again)
    bank = tuple(sorted(state.bank + (least,) * state.owed))
    on_board = tuple(step for step in state.own if HOME < step < layout.goal)
    if _can_reach(on_board, prizes if has_killed else prizes - {layout.goal}, bank):
        return False
    last = (layout.goal if has_killed else layout.inner) - 1
    if sum(on_board) + sum(bank) > _furthest(len(on_board), last, rules.safe):
        return True
    # A further throw could separate two coins that would end on one box.
    return not _fits(bank, on_board, last, None if any_throw else rules.safe)


def _furthest(coins: int, last: int, safe: frozenset[int]) -> int:
    """The largest sum of steps that this many coins can stand on, up to `last`."""
    last_safe = max(step for step in safe if step <= last)
    return sum(max(last - behind, last_safe) for behind in range(coins))


@lru_cache(maxsize=16384)
def _fits(bank: tuple[int, ...], own: Coins, last: int, safe: frozenset[int] | None) -> bool:
    """Whether the sorted throws can be shared out with no coin past `last`, and no two on a box that is not `safe`."""
    if not bank:
        return safe is None or all(step in safe or step != ahead for step, ahead in pairwise(own))
    if sum(bank) > sum(last - step for step in own if step + bank[0] <= last):
        return False
    movers = (step for step in sorted(set(own)) if step + bank[-1] <= last)
    return any(_fits(bank[:-1], moved(own, step, step + bank[-1]), last, safe) for step in movers)

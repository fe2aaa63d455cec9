"""Finds a win that the bank already holds, even if the bank is too large to plan in full."""

from games.rules.cowrie import Cowrie
from games.rules.cowrie.layout import HOME

from .bank import Way, search, sums_of
from .states import State, has_won

SEARCH_LIMIT = 8000


def winning_action(rules: Cowrie, now: State) -> str | None:
    """The first action of a way to win without another throw, if one is found."""
    ways = search(rules, now, SEARCH_LIMIT, lambda way: _may_win(rules, way.end), lambda way: _priority(rules, way))
    return next((way.action for way in ways if not way.is_reversed and has_won(rules, way.end)), None)


def _priority(rules: Cowrie, way: Way) -> tuple[int, int, State]:
    """Large throws first, as they are the hardest to fit. Then the last coin for a shutout, or else the first."""
    move = way.moves[-1]
    if move.is_forfeit:
        return 0, 0, way.end
    return move.throw, -move.origin if _may_shut_out(rules, way.end) else move.origin, way.end


def _may_win(rules: Cowrie, state: State) -> bool:
    return state.own[0] != HOME and (_may_shut_out(rules, state) or _may_finish(rules, state))


def _may_shut_out(rules: Cowrie, state: State) -> bool:
    needed = sum(max(rules.layout.inner - step, 0) for step in state.own)
    is_near = state.killed[0] and not state.owed and needed <= sum(state.bank)
    return is_near and rules.can_shut_out(state.coins, state.killed, 0)


def _may_finish(rules: Cowrie, state: State) -> bool:
    if sum(rules.layout.goal - step for step in state.own) > sum(state.bank):
        return False
    sums = sums_of(state.bank)
    # Before the first kill a coin may go round again, so its distance is not yet fixed. A double moves by half a throw.
    return (
        not state.killed[0]
        or rules.doubles != "none"
        or all(sums >> (rules.layout.goal - step) & 1 for step in state.own)
    )

"""Finding a win that the bank already holds, even in a bank too large to plan in full."""

from games.rules.cowrie import Cowrie
from games.rules.cowrie.layout import HOME

from .bank import Stand, action_text, has_won, next_stands

EFFORT = 8000


def winning_action(rules: Cowrie, now: Stand) -> str | None:
    stack = [(now, "")] if _may_win(rules, now) else []
    seen: set[Stand] = set()
    while stack and len(seen) < EFFORT:
        stand, action = stack.pop()
        ways = []
        for throw, origin, after in next_stands(rules, stand):
            if after in seen or (origin is None and rules.unspent == "reverse"):
                continue
            seen.add(after)
            first = action or action_text(throw, origin)
            if has_won(after, rules):
                return first
            if _may_win(rules, after):
                ways.append((_promise(rules, throw, origin, after), after, first))
        stack += [(after, first) for _, after, first in sorted(ways)]
    return None


def _promise(rules: Cowrie, throw: int, origin: int | None, after: Stand) -> tuple[int, int]:
    """Large throws are hardest to place. A shutout needs the last coin moved, and the goal a clear way."""
    if origin is None:
        return 0, 0
    return throw, -origin if _may_shut_out(rules, after) else origin


def _may_win(rules: Cowrie, stand: Stand) -> bool:
    return stand.own[0] != HOME and (_may_shut_out(rules, stand) or _may_finish(rules, stand))


def _may_shut_out(rules: Cowrie, stand: Stand) -> bool:
    needed = sum(max(rules.layout.inner - step, 0) for step in stand.own)
    is_near = stand.killed and not stand.owed and needed <= sum(stand.bank)
    return is_near and rules.can_shut_out(stand.coins, stand.kills, 0)


def _may_finish(rules: Cowrie, stand: Stand) -> bool:
    if sum(rules.layout.goal - step for step in stand.own) > sum(stand.bank):
        return False
    sums = 1
    for throw in stand.bank:
        sums |= sums << throw
    # Before the first kill a coin may go round again, so its distance is not yet fixed.
    return not stand.killed or all(sums >> (rules.layout.goal - step) & 1 for step in stand.own)

"""Players that choose for themselves, and whole games between them."""

from functools import cache
from typing import Any, NamedTuple

from games.rules.barakatta import SEVEN
from games.rules.cowrie.layout import HOME

LONGEST_GAME = 60_000


class Ply(NamedTuple):
    before: Any
    action: str
    events: tuple
    after: Any


def play_out(rules, players, chance, first=0):
    """Each action of one game. `players` holds a chooser for each seat."""
    position = rules.initial(len(players), first)
    for _ in range(LONGEST_GAME):
        action = players[position.turn](rules, position, chance)
        if action == rules.chance:
            action = rules.draw(chance.getrandbits(64))
        after, events = rules.apply(position, action)
        yield Ply(position, action, events, after)
        if after.outcome:
            return
        position = after
    raise AssertionError(f"the game has not ended after {LONGEST_GAME} actions")


def erratic(rules, position, chance):
    """Picks anything that is legal, forfeits included."""
    return chance.choice(rules.legal(position))


def random_mover(rules, position, chance):
    """Throws whenever it may, and otherwise picks evenly among the moves."""
    if position.throws_owed:
        return "throw"
    return chance.choice([action for action in rules.legal(position) if action.startswith("move")])


def planner(rules, position, chance):
    """Throws whenever it may, then looks ahead to the end of the bank."""
    if position.throws_owed:
        return "throw"
    seat = position.turn

    @cache
    def outlook(at):
        if at.outcome or at.turn != seat or not at.throws:
            return worth(rules, at, seat)
        worths = [outlook(rules.apply(at, move)[0]) for move in candidates(rules, at)]
        return max(worths) if worths else worth(rules, at, seat) - 20

    return max(candidates(rules, position), key=lambda move: outlook(rules.apply(position, move)[0]))


def candidates(rules, position):
    """A long bank is spent largest throw first, because trying every order is slow."""
    moves = [action for action in rules.legal(position) if action.startswith("move")]
    if len(position.throws) <= 2:
        return moves
    return [move for move in moves if move.split()[1] == moves[-1].split()[1]]


def worth(rules, position, seat):
    """A seat's lead in steps, less what it can expect to lose to the next throw."""
    if position.outcome:
        return {seat: 10_000, None: 0}.get(position.outcome.winner, -10_000)
    own, theirs = position.coins[seat], position.coins[1 - seat]
    lead = sum(map(progress, own)) - sum(map(progress, theirs)) + 60 * position.killed[seat]
    for step in own:
        if step != HOME and step not in rules.safe:
            target = SEVEN.turned[2][step]
            if target <= SEVEN.inner - 1 or position.killed[1 - seat]:
                ways = sum(SEVEN.throws.get(target - chaser, 0) for chaser in set(theirs) if chaser != HOME)
                lead -= progress(step) * ways / 64
            lead -= 2
    return lead


def progress(step):
    """Just short of the goal a coin can play few throws, and so invites a reversal."""
    if step == HOME:
        return 0
    return 12 + step + {SEVEN.goal: 10, 47: -14, 46: -5, 45: -3}.get(step, 0)

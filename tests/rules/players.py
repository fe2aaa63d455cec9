"""Players that choose for themselves, and whole games between them."""

from typing import Any, NamedTuple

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
    return chance.choice([action for action in rules.legal(position) if not action.startswith("forfeit")])

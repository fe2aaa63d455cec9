"""A game set up in some position, and what its players see of it."""

from games.rules import describe, rules_for


class Table:
    """The keys of the public position read as attributes. `events` are those of the last action."""

    def __init__(self, rules, position, events=()):
        self.rules, self.position, self.events = rules, position, list(events)
        vars(self).update(describe(rules, position))

    def play(self, *actions):
        position, events = self.position, ()
        for action in actions:
            position, events = self.rules.apply(position, action)
        return Table(self.rules, position, events)

    @property
    def result(self):
        return (self.winner, self.reason) if self.over else None

    @property
    def kinds(self):
        return [event.kind for event in self.events]


def goose(*squares, turn=0, held=(), waits=None, **options):
    """`held` names the seats that are held."""
    rules = rules_for("goose", options)
    held = [seat in held for seat in range(len(squares))]
    start = {"squares": list(squares), "turn": turn, "held": held, "waits": waits}
    return Table(rules, rules.from_start(len(squares), start))


def barakatta(bottom=(), top=(), *, turn=0, killed=(), **options):
    """Coins that are not listed are at home. `killed` names the seats that have made a kill."""
    rules = rules_for("barakatta", options)
    coins = [with_rest_at_home(*steps, coins=rules.coins) for steps in (bottom, top)]
    start = {"coins": coins, "killed": [0 in killed, 1 in killed], "turn": turn}
    return Table(rules, rules.from_start(2, start))


def with_rest_at_home(*steps, coins=6):
    return [-1] * (coins - len(steps)) + list(steps)


def cowries(*coins, game="barakatta", turn=0, killed=(), **options):
    """Every coin of every seat is listed, and a seat that has left is None."""
    rules = rules_for(game, {"coins": len(next(filter(None, coins))), **options})
    start = {"coins": list(coins), "killed": [seat in killed for seat in range(len(coins))], "turn": turn}
    return Table(rules, rules.from_start(len(coins), start))

"""About how long a match takes, from games that the careful computer plays against itself."""

import random
from statistics import median
from typing import NamedTuple

from games.rules import AnyRules
from games.rules.actions import verb_of
from games.rules.cowrie import Cowrie

from .cowrie.bots import choose

SECONDS = {"throw": 3, "move": 4, "double": 4, "forfeit": 4, "roll": 6}
"""What a person is taken to need for each action, with its animation."""
MINUTES_FOR_EACH_PLAYER = 45
"""A game that takes longer is stopped."""
PLAN_LIMIT = 60
"""The computer plans less than in a real match, because someone is waiting for the page."""
MOST_GAMES, MOST_ACTIONS = 40, 4000
"""For one estimate. No game is begun after that many actions, so a long kind of game has few."""


class Played(NamedTuple):
    minutes: float
    actions: int
    has_winner: bool


class Lengths(NamedTuple):
    for_two: int
    for_four: int
    """Medians, in minutes. From ten up they are rounded to five."""
    few_end: bool
    """Whether under two thirds of the games, for two or for four, had a winner in that time."""


def play(rules: AnyRules, players: int, chance: random.Random) -> Played:
    position, seconds, actions = rules.initial(players, 0), 0, 0
    while not position.outcome and seconds < 60 * MINUTES_FOR_EACH_PLAYER * players:
        action = choose(rules, position, "careful", PLAN_LIMIT) if isinstance(rules, Cowrie) else rules.chance
        if action == rules.chance:
            action = rules.draw(chance.getrandbits(64))
        position, seconds, actions = rules.apply(position, action)[0], seconds + SECONDS[verb_of(action)], actions + 1
    return Played(seconds / 60, actions, bool(rules.winners(position)))


def estimate(rules: AnyRules) -> Lengths:
    """The same rules always get the same answer."""
    chance, minutes, few_end = random.Random(0), [], False
    for players in (2, 4):
        games: list[Played] = []
        while len(games) < MOST_GAMES and sum(game.actions for game in games) < MOST_ACTIONS:
            games.append(play(rules, players, chance))
        middle = median(game.minutes for game in games)
        minutes.append(max(round(middle), 1) if middle < 10 else 5 * round(middle / 5))
        few_end |= 3 * sum(game.has_winner for game in games) < 2 * len(games)
    return Lengths(minutes[0], minutes[1], few_end)

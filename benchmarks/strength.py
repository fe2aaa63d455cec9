"""How often each bot beats a weaker one: `python -m benchmarks.strength [--games N]`.

It exits with 1 if, in some row, the 95% interval of the stronger bot's score is not wholly above one half.
With `--mixes N`, it plays N sets of house rules drawn at random instead, and fails if the expert is clearly behind.
"""

import argparse
import random
import sys

from games.analysis.arena import Arena, percentile, wilson
from games.analysis.commands.arguments import GAMES_WITH_CHOICES, at_least
from games.rules import GAMES, Options, rules_for

STEPS = [("easy", "random"), ("careful", "random"), ("casual", "easy"), ("careful", "casual"), ("expert", "easy")]
HOUSE_RULES: list[Options] = [
    {"coins": 4, "corners": "plain", "entry": "exact"},
    {"coins": 2, "gate": "lap", "entry": "exact"},
    {"coins": 2, "corners": "plain", "unspent": "lose"},
]
ROWS: list[tuple[str, Options, tuple[str, str]]] = [
    *(("barakatta", {}, players) for players in STEPS),
    *(
        (name, options, ("expert", "careful"))
        for name, game in GAMES.items()
        if game.has_choices
        for options in game.presets.values()
    ),
    *(("barakatta", options, ("expert", "random")) for options in HOUSE_RULES),
]


def mixes(count: int) -> list[tuple[str, Options, tuple[str, str]]]:
    chance, rows = random.Random(1), []
    for number in range(count):
        game = GAMES_WITH_CHOICES[number % len(GAMES_WITH_CHOICES)]
        options: Options = {name: chance.choice(values) for name, values in GAMES[game].house_rules.items()}
        rows.append((game, {**options, "teams": "none"}, ("expert", "careful")))
    return list(rows)


def interval_of(game: str, options: Options, players: tuple[str, str], games: int) -> tuple[float, float]:
    """Plays one row and prints it. A draw counts as half a win."""
    arena = Arena(rules_for(game, options), players, seed=1)
    for _ in range(games):
        arena.play()
    score = (arena.winners.count(0) + arena.winners.count(None) / 2) / games
    low, high = wilson(score, games)
    print(f"{game} {dict(options)}, {' against '.join(players)}: {score:.1%} ({low:.1%} to {high:.1%})", end="")
    print(f", p99 {1000 * percentile(arena.seconds[0], 99):.0f} ms", flush=True)
    return low, high


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=at_least(1), default=300, help="for each row. default: 300")
    parser.add_argument("--mixes", type=at_least(1))
    options = parser.parse_args()
    intervals = [interval_of(*row, options.games) for row in (mixes(options.mixes) if options.mixes else ROWS)]
    return int(any((high if options.mixes else low) <= 0.5 for low, high in intervals))


if __name__ == "__main__":
    sys.exit(main())

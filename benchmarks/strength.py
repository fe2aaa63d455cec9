"""How often each bot beats a weaker one: `python -m benchmarks.strength [--games N]`.

It exits with 1 if, in some row, the 95% interval of the stronger bot's score is not wholly above one half.
"""

import argparse
import sys

from games.analysis.arena import Arena, wilson
from games.analysis.commands.arguments import at_least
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


def is_stronger(game: str, options: Options, players: tuple[str, str], games: int) -> bool:
    """Plays one row and prints it. A draw counts as half a win."""
    arena = Arena(rules_for(game, options), players, seed=1)
    for _ in range(games):
        arena.play()
    score = (arena.winners.count(0) + arena.winners.count(None) / 2) / games
    low, high = wilson(score, games)
    print(f"{game} {dict(options)}, {' against '.join(players)}: {score:.1%} ({low:.1%} to {high:.1%})", flush=True)
    return low > 0.5


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=at_least(1), default=300, help="for each row. default: 300")
    games = parser.parse_args().games
    results = [is_stronger(*row, games) for row in ROWS]
    return int(not all(results))


if __name__ == "__main__":
    sys.exit(main())

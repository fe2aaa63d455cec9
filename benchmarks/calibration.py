"""How well the chances predict results under family rules: `python -m benchmarks.calibration [--combinations N]`.

It draws house rules and a number of players at random, and lets the trainer play them, because that is fast. The
forecasts are put in bands of ten points. A row's error is the mean gap between forecast and result over the bands.
It exits with 1 if some row's error is over five points.
"""

import argparse
import sys
from typing import Any

import numpy as np

from games.analysis.commands.arguments import GAMES_WITH_CHOICES, at_least
from games.analysis.cowrie.features import family_rules_of
from games.analysis.cowrie.network import EVEN, FAMILIES, trained
from games.analysis.training.fast_network import new_scratch
from games.analysis.training.fast_rules import pack_rules, table_of
from games.analysis.training.learning import DICE
from games.analysis.training.selfplay import Game, play_out
from games.analysis.training.turns import falls_of, new_nodes
from games.rules import GAMES, options_of, rules_for

PLAYED = 400
LARGEST_ERROR = 0.05


def error_of(rules: Any, players: int, chance: np.random.Generator) -> float:
    start, network = rules.initial(players, 0), trained(rules.name, FAMILIES)
    own, right, opposite, left = table_of(start.coins, start.killed, 0)
    game = Game(pack_rules(rules, players), own, opposite, EVEN, True, right, left)
    scratch, nodes, gaps, count = new_scratch(), new_nodes(), np.zeros(10), 0
    for _ in range(PLAYED):
        dice = chance.choice(falls_of(rules.layout), DICE)
        # With λ = 0, a turn's target is the forecast at the next turn. With λ = 1, it is the result.
        forecasts, results = (
            play_out(game, dice, decay, network, network, scratch, nodes)[1][:, 0] for decay in (0.0, 1.0)
        )
        gaps += np.bincount(np.minimum(forecasts * 10, 9).astype(int), forecasts - results, 10)
        count += len(results)
    return float(np.abs(gaps).sum() / count)


def drawn_rules(game: str, chance: np.random.Generator) -> Any:
    while True:
        options = {name: values[chance.integers(len(values))] for name, values in GAMES[game].house_rules.items()}
        rules: Any = rules_for(
            game, options | {"places": "first", "teams": options["teams"] if chance.random() < 0.3 else "none"}
        )
        if family_rules_of(rules):
            return rules


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--combinations", type=at_least(1), default=40, help="for each game. default: 40")
    parser.add_argument("--seed", type=at_least(0), default=1, help="default: 1")
    options = parser.parse_args()
    chance, largest = np.random.default_rng(options.seed), 0.0
    for game in GAMES_WITH_CHOICES * options.combinations:
        rules = drawn_rules(game, chance)
        players = int(chance.choice(rules.table_sizes))
        largest = max(largest, error := error_of(rules, players, chance))
        print(f"{error:.1%}: {game} for {players}, {options_of(rules)}", flush=True)
    return int(largest > LARGEST_ERROR)


if __name__ == "__main__":
    sys.exit(main())

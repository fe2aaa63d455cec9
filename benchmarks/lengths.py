"""How long each preset takes, for the minutes that the site gives: `python -m benchmarks.lengths`."""

import random
from statistics import median

from games.analysis.lengths import play
from games.rules import GAMES, rules_for

PLAYED = 100


def main() -> None:
    chance = random.Random(0)
    for game, kind in GAMES.items():
        for preset, options in kind.presets.items():
            rules = rules_for(game, options)
            medians = (median(play(rules, players, chance).minutes for _ in range(PLAYED)) for players in (2, 4))
            print(f"{game} {preset}: {' and '.join(f'{each:.0f}' for each in medians)} minutes for two and four")


if __name__ == "__main__":
    main()

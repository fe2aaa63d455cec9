"""How long each preset takes, for the minutes that the site gives: `python -m benchmarks.lengths`.

The careful computer plays every seat. A person is taken to need 3 s for a throw, 4 s for a move and 6 s for a roll of
Goose, with its animation.
"""

import random
from statistics import median

from games.analysis.bots import choose
from games.rules import GAMES, AnyRules, rules_for
from games.rules.actions import verb_of

SECONDS = {"throw": 3, "move": 4, "forfeit": 4, "roll": 6}
PLAYED = 100


def minutes_of_a_game(rules: AnyRules, players: int, chance: random.Random) -> float:
    position, seconds = rules.initial(players, 0), 0
    while not position.outcome:
        if (action := choose(rules, position, "careful")) == rules.chance:
            action = rules.draw(chance.getrandbits(64))
        position, seconds = rules.apply(position, action)[0], seconds + SECONDS[verb_of(action)]
    return seconds / 60


def main() -> None:
    chance = random.Random(0)
    for game, kind in GAMES.items():
        for preset, options in kind.presets.items():
            rules = rules_for(game, options)
            medians = (median(minutes_of_a_game(rules, players, chance) for _ in range(PLAYED)) for players in (2, 4))
            print(f"{game} {preset}: {' and '.join(f'{each:.0f}' for each in medians)} minutes for two and four")


if __name__ == "__main__":
    main()

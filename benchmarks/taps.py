"""Taps that one player makes in a game for two, by preset and preference: `python -m benchmarks.taps`.

Both sides choose as the careful computer does. A throw or "End turn" is one tap. A move is one tap if its coin has
one throw to play, and otherwise two.
"""

import random
from collections import Counter
from statistics import median
from typing import Any

from games.analysis import turns
from games.analysis.bots import choose
from games.analysis.cowrie import automatic
from games.rules import GAMES, rules_for

PLAYED = 300
PREFERENCES = {
    "none": ("choice", "throw", "earned", "forced"),
    "default": ("choice", "throw"),
    "throw for me too": ("choice",),
}


def tap_for(rules: Any, position: Any, action: str) -> tuple[str, int]:
    if not rules.has_choices:
        return "throw", 1
    if action == "throw":
        return "earned" if position.throws or position.coins != position.coins_before else "throw", 1
    same_coin = [move for move in rules.legal(position) if move.split()[-2:] == action.split()[-2:]]
    return "forced" if automatic.forced_move(rules, position) else "choice", min(len(same_coin), 2)


def taps_in_a_game(rules: Any, chance: random.Random) -> Counter[str]:
    taps: Counter[str] = Counter()
    position, is_ending = rules.initial(2, chance.randrange(2)), False
    while not position.outcome:
        seat = position.turn
        if is_ending or turns.will_be_reversed(rules, position):
            action, (kind, count), is_ending = turns.way_out(rules, position), ("forced", int(not is_ending)), True
        else:
            action = choose(rules, position, "careful")
            kind, count = tap_for(rules, position, action)
        taps[kind] += count * (seat == 0)
        position, _ = rules.apply(position, rules.draw(chance.getrandbits(64)) if action == rules.chance else action)
        is_ending &= position.turn == seat
    return taps


def main() -> None:
    chance = random.Random(0)
    for game, kind in GAMES.items():
        for preset, options in kind.presets.items():
            games = [taps_in_a_game(rules_for(game, options), chance) for _ in range(PLAYED)]
            medians = {
                label: median(sum(taps[each] for each in kinds) for taps in games)
                for label, kinds in PREFERENCES.items()
            }
            print(game, preset, medians, flush=True)


if __name__ == "__main__":
    main()

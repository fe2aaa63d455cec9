"""Taps that one player makes in a Standard Barakatta game, by preference: `python -m benchmarks.taps`.

Both sides choose evenly among the moves that the board does not warn of. A throw or "End turn" is one tap.
A move is one tap if its coin has one throw to play, and otherwise two.
"""

import random
from collections import Counter
from statistics import median

from games.analysis.planning import is_lost, loses_turn
from games.rules.barakatta import Barakatta

GAMES = 500
RULES = Barakatta()


def taps_in_a_game(chance: random.Random) -> Counter[str]:
    taps: Counter[str] = Counter()
    position, is_ending = RULES.initial(2, chance.randrange(2)), False
    while not position.outcome:
        seat, legal = position.turn, RULES.legal(position)
        moves = [choice for choice in legal if choice.startswith("move")]
        kind, count = "throw", 1
        if is_lost(RULES, position):
            kind, count, is_ending = "choice", int(not is_ending), True
        if position.throws_owed:
            action = RULES.draw(chance.getrandbits(6))
        elif is_ending:
            action = legal[0]
        else:
            action = chance.choice([move for move in moves if not loses_turn(RULES, position, move)] or moves)
            same_coin = [move for move in moves if move.split()[-1] == action.split()[-1]]
            kind, count = "forced" if len(legal) == 1 else "choice", min(len(same_coin), 2)
        taps[kind] += count * (seat == 0)
        position, _ = RULES.apply(position, action)
        is_ending &= position.turn == seat
    return taps


def main() -> None:
    chance = random.Random(0)
    games = [taps_in_a_game(chance) for _ in range(GAMES)]
    for label, kinds in [
        ("no preference", ("choice", "forced", "throw")),
        ("forced moves played for me", ("choice", "throw")),
        ("throws made for me too", ("choice",)),
    ]:
        print(f"{label}: median {median(sum(taps[kind] for kind in kinds) for taps in games):g} taps")


if __name__ == "__main__":
    main()

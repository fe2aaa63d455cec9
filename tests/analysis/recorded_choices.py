"""What the computer does in a few hundred positions, as kept in recorded_choices.jsonl.

After a change that is meant to alter its choices, such as new weights, record them again:

    python -m tests.analysis.recorded_choices
"""

import json
from pathlib import Path

from games.analysis import turns
from games.analysis.bots import choose, hint
from games.analysis.cowrie import automatic, reversals, sequences
from games.analysis.cowrie.ranking import rank
from games.analysis.levels import LEVELS
from games.rules import GAMES, rules_for

FILE = Path(__file__).with_suffix(".jsonl")


def read_cases():
    """Each has a game, a preset, changes to it, a position, and the answers for that position."""
    return [json.loads(line) for line in FILE.read_text().splitlines()]


def position_of(game, preset, changes, values):
    rules = rules_for(game, {**GAMES[game].presets[preset], **changes})
    keys = ("coins", "killed", "turn", "throws_owed", "throws", "coins_before", "killed_before")
    return rules, rules.load(dict(zip(keys, values, strict=True), outcome=None))


def answers_for(rules, position):
    legal = rules.legal(position)
    return {
        "levels": [legal.index(choose(rules, position, level)) for level in LEVELS],
        "reason": hint(rules, position).reason,
        "clock": legal.index(turns.for_the_clock(rules, position)),
        "lost": turns.will_be_reversed(rules, position),
        "warned": [
            index
            for index, action in enumerate(legal)
            if action != "throw" and reversals.loses_turn(rules, position, action)
        ],
        "forced": automatic.forced_move(rules, position),
    }


def ranking_of(rules, position):
    """The review's best sequences, for a player who always takes the first legal move."""
    played = sequences.MoveSequence((), position)
    while not (played.actions and sequences.is_over(position, played.end)):
        played = sequences.extended(rules, played, next(each for each in rules.legal(played.end) if each != "throw"))
    ranking = rank(rules, position, played, rough=len(position.throws) > 2)
    return ranking and [", ".join(sequence.actions) for sequence, _ in ranking.best]


def write_cases(cases):
    lines = []
    for *where, recorded in cases:
        answers = answers_for(*position_of(*where))
        if "ranking" in recorded:
            answers["ranking"] = ranking_of(*position_of(*where))
        lines.append(json.dumps([*where, answers], separators=(",", ":")) + "\n")
    FILE.write_text("".join(lines))


if __name__ == "__main__":
    write_cases(read_cases())

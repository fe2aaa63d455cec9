"""How the easy, casual and careful bots score the result of a plan. The unit is one step of one coin."""

from collections.abc import Sequence
from functools import cache
from zlib import crc32

from games.rules.barakatta import SEVEN
from games.rules.cowrie import Cowrie
from games.rules.cowrie.layout import HOME, Layout, quarters_between

from .states import State, has_won, is_drawn

WIN = 10_000.0
ON_BOARD = 12
FIRST_KILL = 60
EXTRA_THROW = 4
IN_THE_OPEN = 2
CASUAL_NOISE = 46
"""This much noise puts the casual bot about halfway between the easy one and the careful one."""
# Just short of the goal a coin can play few throws, and so invites a reversal.
NEAR_GOAL = {SEVEN.goal: 10, 47: -14, 46: -5, 45: -3}


@cache
def _step_values(layout: Layout) -> dict[int, float]:
    """The value of a coin on each step. On a smaller board, the changes near the goal are scaled down."""
    near_goal = {step - SEVEN.goal + layout.goal: worth * layout.goal / SEVEN.goal for step, worth in NEAR_GOAL.items()}
    return {step: ON_BOARD + step + near_goal.get(step, 0) for step in range(layout.goal + 1)} | {HOME: 0}


def easy_scores(rules: Cowrie, states: Sequence[State]) -> list[float]:
    """Prefers a kill or a goal, ignores danger, and otherwise chooses by noise."""
    return [state.owed + _noise(state) for state in states]


def _noise(state: State) -> float:
    """A number from 0 to 1 that looks random, but is always the same for one state.

    Any change to the text that is hashed would change what the easy and the casual bot choose.
    """
    coins, killed, bank, owed = state
    far = len(coins) // 2
    flanks = f", flanks={(*coins[1::2], *killed[1::2])}" if state.is_table else ""
    text = f"own={coins[0]}, theirs={coins[far]}, killed={killed[0]}, they_killed={killed[far]}, {bank=}, {owed=}"
    return crc32(f"Stand({text}{flanks})".encode()) / 2**32


def casual_scores(rules: Cowrie, states: Sequence[State]) -> list[float]:
    """The careful bot's scores plus noise. It takes a kill, but misses small advantages."""
    blur = CASUAL_NOISE * rules.layout.goal / SEVEN.goal
    return [_careful_score(rules, state) + blur * _noise(state) for state in states]


def careful_scores(rules: Cowrie, states: Sequence[State]) -> list[float]:
    """Counts progress, kills, and the risk of being killed by the next throw."""
    return [_careful_score(rules, state) for state in states]


def danger(rules: Cowrie, state: State, step: int) -> float:
    """The chance that a rival's next throw can kill a coin on this step, added up over the rivals."""
    return sum(_danger_from(rules, state, rival, step) for rival in rules.rivals(state.coins, 0))


def _danger_from(rules: Cowrie, state: State, rival: int, step: int) -> float:
    if step == HOME or step in rules.safe:
        return 0.0
    layout, has_killed = rules.layout, state.killed[rival]
    box = layout.turned[quarters_between(len(state.coins), rival, 0)][step]
    if box >= layout.inner and not has_killed:
        return 0.0
    distances = {box - hunter for hunter in state.coins[rival] if hunter != HOME}
    if rules.gate == "lap" and not has_killed:
        distances = {distance % layout.inner for distance in distances}
    return sum(layout.odds.get(distance, 0.0) for distance in distances)


def _careful_score(rules: Cowrie, state: State) -> float:
    if has_won(rules, state):
        return WIN
    if is_drawn(rules, state):
        return 0.0
    layout, worths, rivals = rules.layout, _step_values(rules.layout), rules.rivals(state.coins, 0)
    standings = [
        sum(map(worths.__getitem__, own)) + FIRST_KILL * has_killed
        for own, has_killed in zip(state.coins, state.killed, strict=True)
    ]
    worth = standings[0] - sum(standings[rival] for rival in rivals) / len(rivals) + EXTRA_THROW * state.owed
    for step in state.own:
        if step != HOME and step not in rules.safe and not rules.is_double(state.own, step):
            worth -= IN_THE_OPEN
            for rival in rivals:
                at_stake = worths[step] - worths[layout.rest] + FIRST_KILL * (not state.killed[rival]) / len(rivals)
                worth -= at_stake * _danger_from(rules, state, rival, step)
    if not state.killed[0] and rules.gate == "wait":
        # Only a coin that hangs back can still make the first kill.
        worth -= sum(min(max(step, 0), 3 * layout.quarter) for step in state.own[:2]) / 2
    return worth

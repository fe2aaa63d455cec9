"""Why one sequence of moves was worse than another, in terms that can be seen on the board."""

from typing import Any

from games.rules.cowrie import Cowrie, CowriePosition
from games.rules.cowrie.layout import HOME

from .sequences import MoveSequence

NOTABLE = 0.08
"""The least difference between two chances that is given as a reason."""


def mistake_reason(rules: Cowrie, start: CowriePosition, played: MoveSequence, best: MoveSequence) -> dict[str, Any]:
    """The `kind` of mistake, with its figures. A `chance` is from 0 to 1, and a `step` is on the player's path."""
    seat = start.turn
    assert seat is not None

    def missed(*kinds: str) -> bool:
        return _count(best, *kinds) > _count(played, *kinds)

    if seat in rules.winners(best.end):
        return {"kind": "win"}
    if best.actions == (rules.chance,):
        return {"kind": "throw"}
    for kind in ("reversed", "dropped"):
        if _count(played, kind) > _count(best, kind):
            return {"kind": kind}
    if missed("reversed"):
        return {"kind": "give_up"}
    if missed("killed"):
        return {"kind": "first_kill" if missed("gate_opened") else "kill"}
    return _positional_reason(rules, seat, played.end, best.end) or {"kind": "goal" if missed("scored") else "placing"}


def _count(sequence: MoveSequence, *kinds: str) -> int:
    return sum(event.kind in kinds for event in sequence.events)


def _positional_reason(rules: Cowrie, seat: int, played: CowriePosition, best: CowriePosition) -> dict[str, Any]:
    own, better = played.coins[seat], best.coins[seat]
    dangers, best_dangers = exposure(rules, played, seat), exposure(rules, best, seat)
    # A coin that has come further has more to lose.
    worst = max(
        dangers,
        key=lambda step: (dangers[step] - best_dangers.get(step, 0)) * (step + rules.layout.quarter),
        default=HOME,
    )
    leader, better_leader = (
        max((step for step in each if step != rules.layout.goal), default=HOME) for each in (own, better)
    )
    if (
        sum(dangers.values()) > sum(best_dangers.values()) + NOTABLE
        or dangers.get(worst, 0) > max(best_dangers.values(), default=0) + NOTABLE
    ):
        return {"kind": "leader_exposed" if worst == leader else "exposed", "step": worst, "chance": dangers[worst]}
    if dangers.get(leader, 0) > best_dangers.get(better_leader, 0) + NOTABLE:
        return {"kind": "leader_exposed", "step": leader, "chance": dangers[leader]}
    if (chance := _kill_chance(rules, best, seat)) > _kill_chance(rules, played, seat) + NOTABLE:
        return {"kind": "hunt", "chance": chance}
    if (chance := _stuck_chance(rules, played, seat)) > _stuck_chance(rules, best, seat) + NOTABLE:
        return {"kind": "stuck", "chance": chance}
    if better.count(rules.layout.goal) > own.count(rules.layout.goal):
        return {}
    if sum(step >= rules.layout.inner for step in better) > sum(step >= rules.layout.inner for step in own):
        return {"kind": "inside"}
    if sum(step in rules.safe for step in better) > sum(step in rules.safe for step in own):
        return {"kind": "shelter"}
    if own[:2] > better[:2] and not played.killed[seat] and rules.gate == "wait":
        return {"kind": "rearguard"}
    if better_leader != leader:
        return {"kind": "leader" if better_leader > leader else "laggard"}
    return {}


def _landings(rules: Cowrie, position: CowriePosition, seat: int) -> dict[int, set[int] | None]:
    """Where each throw could take one of the seat's coins. None if it would bring coins on."""
    return {
        throw: None
        if rules.entering(position.coins[seat].count(HOME), throw)
        else {move.to for move in rules.moves(position.coins, position.killed, seat, throw)}
        for throw in rules.layout.odds
    }


def exposure(rules: Cowrie, position: CowriePosition, seat: int) -> dict[int, float]:
    """By step, the chance that some rival's next throw can kill the seat's coin there."""
    spared: dict[int, float] = {}
    for rival in rules.rivals(position.coins, seat):
        landings = _landings(rules, position, rival)
        for box, (victim, step) in rules.prey(position.coins, rival).items():
            if victim == seat:
                chance = sum(rules.layout.odds[throw] for throw, boxes in landings.items() if box in (boxes or ()))
                spared[step] = spared.get(step, 1) * (1 - chance)
    return {step: 1 - chance for step, chance in spared.items() if chance < 1}


def _kill_chance(rules: Cowrie, position: CowriePosition, seat: int) -> float:
    prey = rules.prey(position.coins, seat).keys()
    return sum(
        rules.layout.odds[throw] for throw, to in _landings(rules, position, seat).items() if prey & (to or set())
    )


def _stuck_chance(rules: Cowrie, position: CowriePosition, seat: int) -> float:
    return sum(rules.layout.odds[throw] for throw, to in _landings(rules, position, seat).items() if to == set())

"""A sequence is the moves that a player makes between two throws. The review judges each as one choice."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from games.rules import Events
from games.rules.cowrie import Cowrie, CowriePosition
from games.rules.cowrie.board import Move

from .bank import Way, search
from .states import states_of

SEARCH_LIMIT = 600


class MoveSequence(NamedTuple):
    actions: tuple[str, ...]
    end: CowriePosition
    events: Events = ()


def is_over(start: CowriePosition, now: CowriePosition) -> bool:
    """Whether the action that led to `now` ended the sequence: the turn has passed, or a throw is owed."""
    return now.turn != start.turn or bool(now.throws_owed)


def sequence_of(rules: Cowrie, start: CowriePosition, actions: Sequence[str]) -> MoveSequence:
    sequence = MoveSequence((), start)
    for action in actions:
        sequence = extended(rules, sequence, action)
    return sequence


def extended(rules: Cowrie, sequence: MoveSequence, action: str) -> MoveSequence:
    """The sequence with one more action. A choice to throw changes nothing, because its result is unknown."""
    end, events = (sequence.end, ()) if action == rules.chance else rules.apply(sequence.end, action)
    return MoveSequence((*sequence.actions, action), end, sequence.events + events)


def sequences_from(rules: Cowrie, start: CowriePosition) -> list[MoveSequence]:
    """One sequence for each position that it can end in, or as many as are found within SEARCH_LIMIT."""

    @cache
    def played(moves: tuple[Move, ...]) -> MoveSequence:
        return extended(rules, played(moves[:-1]), moves[-1].action) if moves else MoveSequence((), start)

    def goes_on(way: Way) -> bool:
        return not way.moves or not is_over(start, played(way.moves).end)

    found = {start: MoveSequence((rules.chance,), start)} if start.throws_owed else {}
    for way in search(rules, states_of(start)[0], SEARCH_LIMIT, goes_on):
        if not goes_on(way):
            found.setdefault(played(way.moves).end, played(way.moves))
    return list(found.values())

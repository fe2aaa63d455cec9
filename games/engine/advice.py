"""Hints and odds, and who may see them."""

import hashlib
from collections.abc import Iterable, Sequence
from typing import Any

from django.core.cache import cache

from games.boards import board_for
from games.rules import AnyRules
from games.snapshots import Snapshot
from live.database import release_connection

from .processes import ONLOOKER, PLAYER, EngineProcess, for_bots, for_odds

TIMEOUT = 40


def is_against_the_computer(match: Snapshot) -> bool:
    return sum(not player.bot for player in match.players) == 1


def may_hint(match: Snapshot) -> bool:
    return board_for(match.rules).has_choices and is_against_the_computer(match)


def may_see_odds(match: Snapshot) -> bool:
    """In a game with choices, the odds would work as a hint.

    So they need hints to be allowed, or the match to be over.
    """
    return not board_for(match.rules).has_choices or may_hint(match) or bool(match.position.outcome)


def hint(match: Snapshot, asker: str = "") -> dict[str, Any]:
    return _cached_call(for_bots, "bots.hint", (match.rules, match.position), asker, PLAYER)


def odds(match: Snapshot, asker: str = "", is_playing: bool = False) -> dict[str, Any]:
    """Returns each seat's chance to win.

    A game with choices needs one quick evaluation of the network. A game without is solved, which takes seconds.
    """
    engine = for_bots if board_for(match.rules).has_choices else for_odds
    return _cached_call(engine, "odds.odds", (match.rules, match.position), asker, PLAYER if is_playing else ONLOOKER)


def chances_after(rules: AnyRules, start: Any, sequences: Iterable[Sequence[str]], asker: str) -> list[float]:
    """Returns the chance that each of these ways to play a turn leaves its player."""
    arguments = (rules, start, *map(tuple, sequences))
    return list(_cached_call(for_bots, "cowrie.tries.scores", arguments, asker, ONLOOKER)["chances"])


def lengths(rules: AnyRules, asker: str) -> dict[str, Any]:
    """Returns about how long a match takes. See `games.analysis.lengths`."""
    return _cached_call(for_odds, "lengths.estimate", (rules,), asker, ONLOOKER)


def _cached_call(engine: EngineProcess, name: str, arguments: tuple[Any, ...], asker: str, rank: int) -> dict[str, Any]:
    """Returns the engine's result, which is cached. Raises TimeoutError if the engine is too busy."""
    key = f"{name}:{hashlib.sha256(repr(arguments).encode()).hexdigest()}"
    answer: dict[str, Any] | None = cache.get(key)
    if answer is None:
        future = engine.ask(name, *arguments, asker=asker, rank=rank)
        release_connection()
        try:
            answer = future.result(TIMEOUT)
        finally:
            future.cancel()
        cache.set(key, answer, 600)
    return answer

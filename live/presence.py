"""Tracks who is online, and which match they are looking at.

Each open socket keeps renewing a cache key, which expires otherwise. So tabs and servers need not be counted, and a
crash leaves nothing to clean up.
"""

from collections.abc import Iterable

from django.core.cache import cache

SECONDS = 14
"""A socket renews its marks every 8."""
SECONDS_WITHOUT_SOCKET = 30
"""For a page that polls, or reloads itself."""


def _key(user_id: int, match_id: str = "") -> str:
    return f"here:{user_id}:{match_id}"


def mark(sightings: Iterable[tuple[int | None, str]], seconds: int = SECONDS) -> None:
    """Marks users as online. Each item is a user's id, and the id of the match that they are looking at, or ""."""
    keys = {_key(user_id, where) for user_id, match_id in sightings if user_id for where in ("", match_id)}
    if keys:
        cache.set_many(dict.fromkeys(keys, 1), seconds)


def unmark(sightings: Iterable[tuple[int, str]]) -> None:
    """Each is a user, and the id of a match that they have stopped looking at."""
    if keys := [_key(*sighting) for sighting in sightings]:
        cache.delete_many(keys)


def online(user_ids: Iterable[int]) -> set[int]:
    keys = {_key(user_id): user_id for user_id in user_ids}
    return {keys[key] for key in cache.get_many(keys)}


def is_looking(user_id: int, match_id: str) -> bool:
    return bool(cache.get(_key(user_id, match_id)))


def seen(sightings: Iterable[tuple[int, str]]) -> set[tuple[int, str]]:
    """Returns those pairs of user id and match id that are marked now."""
    keys = {_key(*sighting): sighting for sighting in sightings}
    return {keys[key] for key in cache.get_many(keys)}

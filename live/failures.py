"""Keeps the last failure of each kind of background work, for `/host/`."""

from django.core.cache import cache

KEPT_SECONDS = 7 * 24 * 60 * 60


def record(kind: str, cause: str) -> bool:
    """Stores a failure. Returns True for the first of its kind in an hour, which the caller should log."""
    cache.set(f"failure:{kind}", cause, KEPT_SECONDS)
    return cache.add(f"failure-logged:{kind}", True, 60 * 60)


def clear(kind: str) -> None:
    cache.delete(f"failure:{kind}")


def last(kind: str) -> str:
    return str(cache.get(f"failure:{kind}", ""))

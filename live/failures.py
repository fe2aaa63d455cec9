"""The last failure of each kind of background work, for the host's page."""

from django.core.cache import cache

REMEMBERED = 7 * 24 * 60 * 60


def note(kind: str, cause: str) -> bool:
    """Says whether it is the first of its kind within the hour, and so worth a line in the log."""
    cache.set(f"trouble:{kind}", cause, REMEMBERED)
    return cache.add(f"trouble-logged:{kind}", True, 60 * 60)


def clear(kind: str) -> None:
    cache.delete(f"trouble:{kind}")


def last(kind: str) -> str:
    return str(cache.get(f"trouble:{kind}", ""))

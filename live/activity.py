"""Whether anyone is using this server. While nobody is, background jobs look for work less often."""

import threading
import time

IDLE_AFTER = 15
"""Seconds with no request, no message and no open page of a live match."""
LONGEST_REST = 5
"""Seconds. On an idle server, a job is at most this late."""

_is_in_use = threading.Event()
_is_in_use.set()
_used_at = time.monotonic()


def note() -> None:
    global _used_at
    _used_at = time.monotonic()
    if not _is_in_use.is_set():
        _is_in_use.set()


def check() -> None:
    """Only a server calls this. So a separate worker, which cannot know, never rests."""
    if time.monotonic() - _used_at > IDLE_AFTER:
        _is_in_use.clear()


def rest_while_idle() -> None:
    _is_in_use.wait(LONGEST_REST)

"""Runs database work for sockets on a few threads, and recovers from broken connections."""

import asyncio
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from django.db import Error, OperationalError, connection

T = TypeVar("T")
RETRY_AFTER = 0.5
"""Seconds after a failure in which work fails at once, so that it does not queue up for a database that is down."""
# SQLite has one writer at a time, so a second thread would only wait for the first.
_threads = ThreadPoolExecutor(1 if connection.vendor == "sqlite" else 3, "database")
_retry_at = 0.0


async def in_database(work: Callable[..., T], *arguments: Any) -> T:
    """Runs `work` on a database thread, which keeps its connection. All sockets share these, so it must be quick."""
    return await asyncio.get_running_loop().run_in_executor(_threads, _run_or_fail_fast, work, *arguments)


def _run_or_fail_fast(work: Callable[..., T], *arguments: Any) -> T:
    global _retry_at
    if time.monotonic() < _retry_at:
        raise OperationalError("it failed a moment ago")
    try:
        return reconnecting(work, *arguments)
    except OperationalError:
        _retry_at = time.monotonic() + RETRY_AFTER
        raise


def reconnecting(work: Callable[..., T], *arguments: Any) -> T:
    """Runs `work`. After a database error, closes the connection and re-raises. The next call gets a new one."""
    try:
        return work(*arguments)
    except Error:
        is_broken = connection.connection is not None and not connection.is_usable()
        connection.close()
        # After a restart, the pool's other connections are broken too. It would try each, with growing pauses.
        if is_broken and (pool := getattr(connection, "pool", None)):
            pool.drain()
        raise


def release_connection() -> None:
    """Closes this thread's connection before a long wait, so that waiting requests do not use up the pool."""
    if not connection.in_atomic_block:
        connection.close()


def in_batches(items: Sequence[T], size: int) -> Iterator[Sequence[T]]:
    """Yields slices of `items`, for a long job with one transaction for each slice.

    It sleeps between them, so that other writers get a turn. SQLite does not queue its writers.
    """
    for start in range(0, len(items), size):
        began = time.monotonic()
        yield items[start : start + size]
        if start + size < len(items) and not connection.in_atomic_block:
            time.sleep(time.monotonic() - began)

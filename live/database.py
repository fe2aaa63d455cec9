"""The threads on which sockets use the database."""

import asyncio
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from django.db import Error, OperationalError, connection

T = TypeVar("T")
REST = 0.5
"""Seconds for which work is refused at once after a failure, so that it does not queue for a dead database."""
# SQLite has one writer at a time, so a second thread would only wait for the first.
_threads = ThreadPoolExecutor(1 if connection.vendor == "sqlite" else 3, "database")
_resting_until = 0.0


async def in_database(work: Callable[..., T], *arguments: Any) -> T:
    """These threads keep their connections, as a worker would. Nothing slow may run here."""
    return await asyncio.get_running_loop().run_in_executor(_threads, _unless_resting, work, *arguments)


def _unless_resting(work: Callable[..., T], *arguments: Any) -> T:
    global _resting_until
    if time.monotonic() < _resting_until:
        raise OperationalError("it failed a moment ago")
    try:
        return reconnecting(work, *arguments)
    except OperationalError:
        _resting_until = time.monotonic() + REST
        raise


def reconnecting(work: Callable[..., T], *arguments: Any) -> T:
    """Run work on this thread's connection, and leave a fresh one for the next if it fails."""
    try:
        return work(*arguments)
    except Error:
        is_broken = connection.connection is not None and not connection.is_usable()
        connection.close()
        # After a restart the pool's others are broken too, and it would try each, with longer and longer pauses.
        if is_broken and (pool := getattr(connection, "pool", None)):
            pool.drain()
        raise


def release_connection() -> None:
    """Closes this thread's connection before a long wait, so that waiting requests do not use up the pool."""
    if not connection.in_atomic_block:
        connection.close()


def in_batches(items: Sequence[T], size: int) -> Iterator[Sequence[T]]:
    """For a long job, with a transaction for each step. SQLite does not queue its writers, so a rest lets others in."""
    for start in range(0, len(items), size):
        began = time.monotonic()
        yield items[start : start + size]
        if start + size < len(items) and not connection.in_atomic_block:
            time.sleep(time.monotonic() - began)

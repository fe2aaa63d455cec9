"""The thread on which sockets use the database."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from django.db import Error, connection

T = TypeVar("T")
_threads = ThreadPoolExecutor(1, "database")


async def in_database(work: Callable[..., T], *arguments: Any) -> T:
    """Unlike `database_sync_to_async`, this keeps its connection. Nothing slow may run here."""
    return await asyncio.get_running_loop().run_in_executor(_threads, reconnecting, work, *arguments)


def reconnecting(work: Callable[..., T], *arguments: Any) -> T:
    """Run work on this thread's connection, and leave a fresh one for the next if it fails."""
    try:
        return work(*arguments)
    except Error:
        connection.close()
        raise

"""The queue in which sockets wait to connect. After a restart, all pages connect at once."""

import asyncio
import logging
import time
from contextlib import ExitStack
from typing import Any

from django.db import Error

logger = logging.getLogger(__name__)
MOST_AT_ONCE = 32
LONGEST_WAIT = 8
"""Seconds. After 9, a page closes its socket and opens another."""
LONG_WAIT, REMEMBERED = 1, 3
_waited_long_at = float("-inf")


def is_behind() -> bool:
    """Whether a socket has lately waited more than a second. Some players may then not be back yet."""
    return time.monotonic() - _waited_long_at < REMEMBERED


def queued(application: Any) -> Any:
    """ASGI middleware. A page that gives up while it waits here costs nothing, and moves are not held up."""
    slots = asyncio.Semaphore(MOST_AT_ONCE)

    async def take_slot() -> None:
        global _waited_long_at
        began = time.monotonic()
        try:
            async with asyncio.timeout(LONGEST_WAIT):
                await slots.acquire()
        finally:
            if time.monotonic() - began > LONG_WAIT:
                _waited_long_at = time.monotonic()

    async def middleware(scope: Any, receive: Any, send: Any) -> None:
        async def release_and_send(message: Any) -> None:
            if message["type"] != "websocket.send":
                held_slot.close()
            await send(message)

        try:
            with ExitStack() as held_slot:
                await take_slot()
                held_slot.callback(slots.release)
                await application(scope, receive, release_and_send)
        except (Error, TimeoutError) as error:
            level = logging.WARNING if isinstance(error, Error) else logging.INFO
            logger.log(level, "A socket was turned away, because the database failed or is busy: %r", error)
            await send({"type": "websocket.close"})

    return middleware

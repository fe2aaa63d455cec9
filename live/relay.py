"""Carries news between processes, over channels-redis. While Redis is down, the heartbeat still brings every move."""

import asyncio
import logging
import secrets
import time
from collections.abc import Awaitable, Callable, Container
from contextlib import suppress
from typing import Any

from channels.layers import channel_layers

logger = logging.getLogger(__name__)
BACKLOG = 10_000
ECHO_TIMEOUT = 6
"""Seconds. The relay pings itself through Redis, and reconnects if it receives nothing for this long."""
EVERYONE = "processes"


class Relay:
    """Every process receives all news, and drops what none of its sockets wants.

    So all the news of a commit goes out as one message, and a socket needs no subscription in Redis.
    """

    def __init__(self, groups: Container[str], deliver: Callable[[str, dict[str, Any]], Awaitable[None]]) -> None:
        self.groups, self.deliver = groups, deliver
        self.name = secrets.token_hex(6)
        self.outbox: asyncio.Queue[tuple[Any, ...]] = asyncio.Queue()
        self.is_up = False
        self.received_at = 0.0

    def post(self, group: str, news: dict[str, Any]) -> None:
        if self.is_up and self.outbox.qsize() < BACKLOG:
            self.outbox.put_nowait((group, news))

    async def flushed(self) -> None:
        """Waits, for up to half a second, until the posted news has been sent."""
        with suppress(TimeoutError):
            await asyncio.wait_for(self.outbox.join(), 0.5)

    async def run(self) -> None:
        while True:
            layer = channel_layers.make_backend("default")
            try:
                channel = await layer.new_channel()
                await layer.group_add(EVERYONE, channel)
                self.outbox, self.is_up, self.received_at = asyncio.Queue(), True, time.monotonic()
                async with asyncio.TaskGroup() as tasks:
                    for work in (self._send(layer), self._receive(layer, channel), self._ping(layer, channel)):
                        tasks.create_task(work)
            except* Exception as errors:
                if self.is_up:
                    logger.warning("Redis failed, so other servers' moves come by heartbeat: %r", errors.exceptions[0])
            self.is_up = False
            with suppress(Exception):
                await layer.flush()
            await asyncio.sleep(1)

    async def _send(self, layer: Any) -> None:
        while True:
            batch = [await self.outbox.get(), *(self.outbox.get_nowait() for _ in range(self.outbox.qsize()))]
            await layer.group_send(EVERYONE, {"from": self.name, "batch": batch})
            for _ in batch:
                self.outbox.task_done()

    async def _receive(self, layer: Any, channel: str) -> None:
        while True:
            message = await layer.receive(channel)
            self.received_at = time.monotonic()
            for group, news in message["batch"] if message["from"] != self.name else ():
                if group in self.groups:
                    await self.deliver(group, news)

    async def _ping(self, layer: Any, channel: str) -> None:
        while time.monotonic() - self.received_at < ECHO_TIMEOUT:
            await layer.send(channel, {"from": self.name})
            await asyncio.sleep(ECHO_TIMEOUT / 3)
        raise TimeoutError("no echo")

"""Carries news between processes, over channels-redis. Without Redis, the heartbeat still brings every move."""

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
SILENCE = 6
"""Seconds without its own echo, after which the relay connects anew."""
EVERYONE = "processes"


class Relay:
    """Every process hears all news, and drops what none of its sockets wants.

    So all that a commit has to tell goes out as one message, and a socket has nothing to subscribe to.
    """

    def __init__(self, groups: Container[str], deliver: Callable[[str, dict[str, Any]], Awaitable[None]]) -> None:
        self.groups, self.deliver = groups, deliver
        self.name = secrets.token_hex(6)
        self.outbox: asyncio.Queue[tuple[Any, ...]] = asyncio.Queue()
        self.is_up = False
        self.heard = 0.0

    def post(self, group: str, news: dict[str, Any]) -> None:
        if self.is_up and self.outbox.qsize() < BACKLOG:
            self.outbox.put_nowait((group, news))

    async def flushed(self) -> None:
        """Returns when what was posted has gone out, or soon anyway."""
        with suppress(TimeoutError):
            await asyncio.wait_for(self.outbox.join(), 0.5)

    async def run(self) -> None:
        while True:
            layer = channel_layers.make_backend("default")
            try:
                channel = await layer.new_channel()
                await layer.group_add(EVERYONE, channel)
                self.outbox, self.is_up, self.heard = asyncio.Queue(), True, time.monotonic()
                async with asyncio.TaskGroup() as tasks:
                    for work in (self._talk(layer), self._listen(layer, channel), self._watch(layer, channel)):
                        tasks.create_task(work)
            except* Exception as errors:
                if self.is_up:
                    logger.warning("Redis failed, so other servers' moves come by heartbeat: %r", errors.exceptions[0])
            self.is_up = False
            with suppress(Exception):
                await layer.flush()
            await asyncio.sleep(1)

    async def _talk(self, layer: Any) -> None:
        while True:
            batch = [await self.outbox.get(), *(self.outbox.get_nowait() for _ in range(self.outbox.qsize()))]
            await layer.group_send(EVERYONE, {"from": self.name, "batch": batch})
            for _ in batch:
                self.outbox.task_done()

    async def _listen(self, layer: Any, channel: str) -> None:
        while True:
            message = await layer.receive(channel)
            self.heard = time.monotonic()
            for group, news in message["batch"] if message["from"] != self.name else ():
                if group in self.groups:
                    await self.deliver(group, news)

    async def _watch(self, layer: Any, channel: str) -> None:
        while time.monotonic() - self.heard < SILENCE:
            await layer.send(channel, {"from": self.name})
            await asyncio.sleep(SILENCE / 3)
        raise TimeoutError("no echo")

"""Carries news between processes, over channels-redis. Without Redis, the heartbeat still brings every move."""

import asyncio
import logging
import secrets
import time
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from typing import Any

from channels.layers import channel_layers
from channels_redis.pubsub import RedisPubSubChannelLayer

logger = logging.getLogger(__name__)
BACKLOG = 10_000
SILENCE = 6
"""Seconds without its own echo, after which the relay connects anew."""


class Layer(RedisPubSubChannelLayer):
    async def group_send_each(self, messages: Iterable[tuple[str, dict[str, Any]]]) -> None:
        for group, message in messages:
            await self.group_send(group, message)


class Relay:
    """One channel for the whole process, which is in each group that any of its sockets is in."""

    def __init__(self, groups: Iterable[str], deliver: Callable[[str, dict[str, Any]], Awaitable[None]]) -> None:
        self.groups, self.deliver = groups, deliver
        self.name = secrets.token_hex(6)
        self.outbox: asyncio.Queue[tuple[Any, ...]] = asyncio.Queue()
        self.is_up = False
        self.heard = 0.0

    def post(self, *order: Any) -> None:
        """("add", group), ("discard", group) or ("send", group, news). They are carried out in order."""
        if self.is_up and (order[0] != "send" or self.outbox.qsize() < BACKLOG):
            self.outbox.put_nowait(order)

    async def flushed(self) -> None:
        """Returns when what was posted has gone out, or soon anyway."""
        if self.is_up:
            self.post("done", done := asyncio.Event())
            with suppress(TimeoutError):
                await asyncio.wait_for(done.wait(), 0.5)

    async def run(self) -> None:
        while True:
            layer = channel_layers.make_backend("default")
            try:
                channel = await layer.new_channel()
                self.outbox, self.is_up, self.heard = asyncio.Queue(), True, time.monotonic()
                for group in self.groups:
                    self.post("add", group)
                async with asyncio.TaskGroup() as tasks:
                    for work in (self._talk, self._listen, self._watch):
                        tasks.create_task(work(layer, channel))
            except* Exception as errors:
                if self.is_up:
                    logger.warning("Redis failed, so other servers' moves come by heartbeat: %r", errors.exceptions[0])
            self.is_up = False
            with suppress(Exception):
                await layer.flush()
            await asyncio.sleep(1)

    async def _talk(self, layer: Any, channel: str) -> None:
        while True:
            match await self.outbox.get():
                case "send", group, news:
                    await layer.group_send(group, {"from": self.name, "group": group, "news": news})
                case "add", group:
                    await layer.group_add(group, channel)
                case "discard", group:
                    await layer.group_discard(group, channel)
                case "done", event:
                    event.set()

    async def _listen(self, layer: Any, channel: str) -> None:
        while True:
            message = await layer.receive(channel)
            self.heard = time.monotonic()
            if message["from"] != self.name:
                await self.deliver(message["group"], message["news"])

    async def _watch(self, layer: Any, channel: str) -> None:
        while time.monotonic() - self.heard < SILENCE:
            await layer.send(channel, {"from": self.name})
            await asyncio.sleep(SILENCE / 3)
        raise TimeoutError("no echo")

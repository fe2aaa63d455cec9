"""Carries news between processes, over Redis. While Redis is down, the heartbeat still brings every move."""

import asyncio
import itertools
import logging
import secrets
import time
from collections.abc import Awaitable, Callable, Collection
from contextlib import suppress
from typing import Any

import orjson
from django.conf import settings
from redis.asyncio import Redis
from redis.asyncio.client import PubSub

from .encoding import encode

logger = logging.getLogger(__name__)
BACKLOG = 10_000
ECHO_TIMEOUT = 6
"""Seconds. The relay pings itself through Redis, and reconnects if it receives nothing for this long."""
RETRY_AFTER = 1
PREFIX = "thinnai:"


class Relay:
    """Each group is a Redis channel. A process subscribes to the groups of its own sockets, and hears no other news.

    It uses redis-py directly, because a channel layer would need a round trip for each message of a commit.
    """

    def __init__(
        self,
        groups: Collection[str],
        deliver: Callable[[str, dict[str, Any]], Awaitable[None]],
        after_failure: Callable[[], Awaitable[None]],
    ) -> None:
        """`after_failure` is called when Redis works again, because news was lost meanwhile."""
        self.groups, self.deliver, self.after_failure = groups, deliver, after_failure
        self.name = secrets.token_hex(6)
        self.outbox: asyncio.Queue[tuple[str, dict[str, Any] | None]] = asyncio.Queue()
        """Groups, each with news to publish, or with None if it was added to `groups` or removed."""
        self.is_up = False
        self.received_at = 0.0

    def post(self, group: str, news: dict[str, Any]) -> None:
        if self.is_up and self.outbox.qsize() < BACKLOG:
            self.outbox.put_nowait((group, news))

    def group_changed(self, group: str) -> None:
        if self.is_up:
            self.outbox.put_nowait((group, None))

    async def flushed(self) -> None:
        """Waits, for up to half a second, until the posted news and the subscriptions have been sent."""
        with suppress(TimeoutError):
            async with asyncio.timeout(0.5 if self.is_up else 0):
                await self.outbox.join()

    async def run(self) -> None:
        for failures in itertools.count():
            try:
                redis = Redis.from_url(settings.REDIS_URL, socket_connect_timeout=2, decode_responses=True)
                async with redis, redis.pubsub() as pubsub, asyncio.TaskGroup() as tasks:
                    async with asyncio.timeout(ECHO_TIMEOUT):
                        await pubsub.subscribe(PREFIX + self.name)
                    self.outbox, self.is_up, self.received_at = asyncio.Queue(), True, time.monotonic()
                    for group in self.groups:
                        self.group_changed(group)
                    for work in (self._send(redis, pubsub), self._receive(pubsub), self._ping()):
                        tasks.create_task(work)
                    if failures:
                        # The other processes are back by then too.
                        await asyncio.sleep(2 * RETRY_AFTER)
                        await self.after_failure()
            except* Exception as errors:
                if self.is_up:
                    logger.warning("Redis failed, so other servers' moves come by heartbeat: %r", errors.exceptions[0])
            self.is_up = False
            await asyncio.sleep(RETRY_AFTER)

    async def _send(self, redis: Redis, pubsub: PubSub) -> None:
        while True:
            batch = [await self.outbox.get(), *(self.outbox.get_nowait() for _ in range(self.outbox.qsize()))]
            changed = {group for group, news in batch if news is None}
            if joined := [PREFIX + group for group in changed if group in self.groups]:
                await pubsub.subscribe(*joined)
            if left := [PREFIX + group for group in changed if group not in self.groups]:
                await pubsub.unsubscribe(*left)
            pipeline = redis.pipeline(transaction=False)
            for group, news in batch:
                if news is not None:
                    pipeline.publish(PREFIX + group, self.name + encode(news))
            await pipeline.execute()
            for _ in batch:
                self.outbox.task_done()

    async def _receive(self, pubsub: PubSub) -> None:
        """A message is its sender's name and then JSON. This process has already delivered its own."""
        async for message in pubsub.listen():
            self.received_at = time.monotonic()
            if message["type"] == "message" and not message["data"].startswith(self.name):
                news = orjson.loads(message["data"][len(self.name) :])
                await self.deliver(message["channel"].removeprefix(PREFIX), news)

    async def _ping(self) -> None:
        while time.monotonic() - self.received_at < ECHO_TIMEOUT:
            self.outbox.put_nowait((self.name, {}))
            await asyncio.sleep(ECHO_TIMEOUT / 3)
        raise TimeoutError("no echo")

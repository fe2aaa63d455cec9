"""Passing news to the sockets that want it. News is a hint: the database is the truth."""

import asyncio
import logging
from collections import deque
from collections.abc import Coroutine
from typing import Any, Protocol

from django.conf import settings
from django.db import transaction

from .relay import Relay

logger = logging.getLogger(__name__)
News = dict[str, Any]
"""JSON values. Its "type" names the method that hears it."""


class Listener(Protocol):
    async def hear(self, news: News) -> None: ...


class Hub:
    """One for each process. `publish` may be called on any thread, and the rest on the event loop."""

    def __init__(self) -> None:
        self.loop: asyncio.AbstractEventLoop | None = None
        self.groups: dict[str, set[Listener]] = {}
        self.relay: Relay | None = None
        self._tasks: set[asyncio.Task[None]] = set()
        self._published: deque[tuple[str, News, dict[str, Any]]] = deque()
        self._is_awake = False

    def start(self) -> None:
        if self.loop is not asyncio.get_running_loop():
            self.loop = asyncio.get_running_loop()
            if settings.REDIS_URL:
                self.relay = Relay(self.groups, self.deliver)
                self.spawn(self.relay.run())

    async def flushed(self) -> None:
        """After this, what was published has gone out to other processes."""
        if self.relay:
            await self.relay.flushed()

    def join(self, group: str, listener: Listener) -> None:
        self.groups.setdefault(group, set()).add(listener)

    def leave(self, group: str, listener: Listener) -> None:
        listeners = self.groups.get(group, set())
        listeners.discard(listener)
        if not listeners:
            self.groups.pop(group, None)

    def publish(self, group: str, news: News, **shared: Any) -> None:
        """`shared` is for this process alone, whose listeners leave notes for each other there."""
        if self.loop and not self.loop.is_closed() and (self.relay or group in self.groups):
            self._published.append((group, news, shared))
            # Waking the loop is dear, and once will do for all that a transaction has to tell.
            if not self._is_awake:
                self._is_awake = True
                self.loop.call_soon_threadsafe(lambda: self.spawn(self._pass_on()))

    async def _pass_on(self) -> None:
        self._is_awake = False
        while self._published:
            group, news, shared = self._published.popleft()
            if self.relay:
                self.relay.post(group, news)
            await self.deliver(group, {**news, "shared": shared})

    async def deliver(self, group: str, news: News) -> None:
        for listener in tuple(self.groups.get(group, ())):
            try:
                await listener.hear(news)
            except Exception:
                logger.exception("A socket in %s failed on %s", group, news["type"])

    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
        """The loop holds its tasks only weakly."""
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)


hub = Hub()


def publish_on_commit(group: str, news: News, **shared: Any) -> None:
    """Publish once the transaction has committed. A failure to publish never fails what was stored."""
    transaction.on_commit(lambda: hub.publish(group, news, **shared), robust=True)


def user_group(user_id: int) -> str:
    return f"user.{user_id}"


def notify_pages(user_id: int, **message: Any) -> None:
    """Send a message to each page that a user has open. With none given, their lists refresh."""
    publish_on_commit(user_group(user_id), {"type": "forward", "message": message or {"type": "news"}})

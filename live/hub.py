"""Publishes news to groups of sockets. News may be lost, so it is only a hint to look at the database."""

import asyncio
import logging
from collections import deque
from collections.abc import Coroutine
from typing import TYPE_CHECKING, Any, Protocol

from django.conf import settings
from django.db import transaction

if TYPE_CHECKING:
    from .relay import Relay

logger = logging.getLogger(__name__)
News = dict[str, Any]
"""A message of JSON values. A socket passes news of type `x` to its method `handle_x`."""


class Listener(Protocol):
    async def handle(self, news: News) -> None: ...


class Hub:
    """Each process has one. `publish` may be called on any thread, and the other methods only on the event loop."""

    def __init__(self) -> None:
        self.loop: asyncio.AbstractEventLoop | None = None
        self.groups: dict[str, set[Listener]] = {}
        self.relay: Relay | None = None
        self._tasks: set[asyncio.Task[None]] = set()
        self._published: deque[tuple[str, News, dict[str, Any]]] = deque()
        self._is_scheduled = False

    def start(self) -> None:
        if self.loop is not asyncio.get_running_loop():
            self.loop = asyncio.get_running_loop()
            if settings.REDIS_URL:
                # A site with no Redis does not load its library.
                from .relay import Relay

                self.relay = Relay(self.groups, self.deliver, self.tell_of_missed_news)
                self.spawn(self.relay.run())

    async def flushed(self) -> None:
        """Waits, for up to half a second, until published news and new subscriptions have been sent to Redis."""
        if self.relay:
            await self.relay.flushed()

    def join(self, group: str, listener: Listener) -> None:
        if self.relay and group not in self.groups:
            self.relay.group_changed(group)
        self.groups.setdefault(group, set()).add(listener)

    def leave(self, group: str, listener: Listener) -> None:
        listeners = self.groups.get(group, set())
        listeners.discard(listener)
        if not listeners:
            self.groups.pop(group, None)
            if self.relay:
                self.relay.group_changed(group)

    def publish(self, group: str, news: News, **shared: Any) -> None:
        """Sends news to a group's listeners in all processes.

        `shared` reaches only those in this process, as `news["shared"]`. They may cache results there for each other.
        """
        if self.loop and not self.loop.is_closed() and (self.relay or group in self.groups):
            self._published.append((group, news, shared))
            # Waking the event loop is slow, so it is done once for all the news of a transaction.
            if not self._is_scheduled:
                self._is_scheduled = True
                self.loop.call_soon_threadsafe(lambda: self.spawn(self._dispatch()))

    async def _dispatch(self) -> None:
        self._is_scheduled = False
        while self._published:
            group, news, shared = self._published.popleft()
            if self.relay:
                self.relay.post(group, news)
            await self.deliver(group, {**news, "shared": shared})

    async def deliver(self, group: str, news: News) -> None:
        for listener in tuple(self.groups.get(group, ())):
            try:
                await listener.handle(news)
            except Exception:
                logger.exception("A socket in %s failed on %s", group, news["type"])

    async def tell_of_missed_news(self) -> None:
        for listener in set[Listener]().union(*self.groups.values()):
            await listener.handle({"type": "missed"})

    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
        """Starts a task and keeps a reference to it, because the event loop keeps only a weak one."""
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)


hub = Hub()


def publish_on_commit(group: str, news: News, **shared: Any) -> None:
    """Publishes after the transaction commits. An error in publishing is logged, and not raised."""
    transaction.on_commit(lambda: hub.publish(group, news, **shared), robust=True)


def user_group(user_id: int) -> str:
    return f"user.{user_id}"


def notify_pages(user_id: int, **message: Any) -> None:
    """Sends a message to each page that a user has open. With no message, the pages refresh their lists."""
    publish_on_commit(user_group(user_id), {"type": "forward", "message": message or {"type": "news"}})

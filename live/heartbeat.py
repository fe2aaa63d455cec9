"""Sends heartbeats. Each shows a page that its socket works, repairs any lost update, and says when the next comes.

A live page gets one every 4 seconds, and any other page every 60. After any other message, one comes within 4.
"""

import asyncio
import itertools
import logging
import time
from collections import Counter
from collections.abc import AsyncIterator, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, Protocol, TypeVar

from django.db import Error

from . import activity, presence
from .database import in_database
from .hub import hub
from .visitors import Visitor, signed_out

logger = logging.getLogger(__name__)
T = TypeVar("T")
SECONDS, SLOW_SECONDS = 4, 60
GROUPS = 16
"""The sockets are in groups that take turns. Heartbeats for all of them at once would hold up moves."""
BATCH = 256
"""A group is served in batches of this size, and a batch shares its queries."""
SENT_AT_ONCE = 32


class HeartbeatSocket(Protocol):
    """What the heartbeat needs of a socket."""

    visitor: Visitor
    owner: int | str
    people: tuple[int, ...]
    place: str
    is_open: bool
    is_quiet: bool
    is_live: bool

    @property
    def looking_at(self) -> str: ...

    async def close(self, code: int | None = None) -> None: ...

    async def sign_out(self) -> None: ...

    @classmethod
    async def send_heartbeats(cls, sockets: Any) -> None: ...


sockets: set[HeartbeatSocket] = set()
"""Every socket that is open in this process."""
owners: Counter[int | str] = Counter()
_groups: dict[int, set[HeartbeatSocket]] = {}
_presence_thread = ThreadPoolExecutor(1, "presence")


def _group_of(socket: HeartbeatSocket) -> int:
    """The pages of one match or room are in the same group, so that they share their queries."""
    return hash(socket.place or socket) % GROUPS


def add(socket: HeartbeatSocket) -> None:
    sockets.add(socket)
    owners[socket.owner] += 1
    if (number := _group_of(socket)) not in _groups:
        _groups[number] = set()
        hub.spawn(_run(number))
    _groups[number].add(socket)


def remove(socket: HeartbeatSocket) -> None:
    if socket in sockets:
        sockets.remove(socket)
        _groups[_group_of(socket)].remove(socket)
        owners[socket.owner] -= 1
        if not owners[socket.owner]:
            del owners[socket.owner]


async def _run(number: int) -> None:
    """Serves one group every 4 seconds, until it is empty. Its quiet sockets all get their heartbeat together."""
    group, offset = _groups[number], number * SECONDS / GROUPS
    served_in = 0.0
    for count in itertools.count(1):
        await asyncio.sleep(SECONDS - (time.monotonic() - offset) % SECONDS)
        if not group:
            break
        # By the clock and not by the count, because a busy server may miss a turn. A period ends between two turns.
        period = (time.monotonic() - offset + (number + 0.5) * SECONDS) // SLOW_SECONDS
        due, served_in = [socket for socket in group if period != served_in or not socket.is_quiet], period
        if is_even := count % 2 == 0:
            mark_present(list(group))
        try:
            for start in range(0, len(due), BATCH):
                await _beat(due[start : start + BATCH], check_logins=is_even)
        except Error as error:
            logger.warning("No heartbeat, because the database failed: %s", error)
        except Exception:
            logger.exception("A heartbeat failed")
    del _groups[number]


async def _beat(batch: list[HeartbeatSocket], check_logins: bool) -> None:
    if checked := [socket for socket in batch if check_logins or not socket.is_live]:
        await close_signed_out(checked)
    for socket_class in {type(socket) for socket in batch}:
        await socket_class.send_heartbeats([socket for socket in batch if type(socket) is socket_class])
    if any(socket.is_live for socket in batch):
        activity.note()


async def a_few_at_a_time(items: Iterable[T]) -> AsyncIterator[T]:
    """Yields the items, and lets moves run after every few. So heartbeats hold up a move for only about 1 ms."""
    for count, item in enumerate(items, 1):
        yield item
        if count % SENT_AT_ONCE == 0:
            await asyncio.sleep(0)


def mark_present(batch: list[HeartbeatSocket]) -> None:
    """Records that these users are online. It uses another thread, because the cache may be across a network."""
    sightings = [(user_id, socket.looking_at) for socket in batch if socket.is_open for user_id in socket.people]
    asyncio.get_running_loop().run_in_executor(_presence_thread, presence.mark, sightings)


async def close_signed_out(batch: list[HeartbeatSocket]) -> None:
    gone = await in_database(signed_out, [socket.visitor for socket in batch])
    for socket in batch:
        if socket.visitor in gone:
            await socket.sign_out()

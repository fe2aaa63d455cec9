"""WebSocket consumers for match pages, and for a player's other pages."""

import asyncio
import logging
import math
import time
from collections.abc import AsyncIterator, Awaitable, Sequence
from contextlib import asynccontextmanager
from functools import partial
from typing import Any, Self

from django.db import Error, OperationalError
from django.urls import reverse
from django.utils import translation

from games.access import may_watch
from games.models import Match
from games.parsing import read_move, whole_number
from games.services import Refused
from games.services.playing import Move, play_each
from games.services.table import match_group
from games.signals import screen_asked
from games.snapshots import Update, update_of
from live import heartbeat
from live.batches import Batches
from live.consumer import NOT_UNDERSTOOD, Socket
from live.database import in_database, reconnecting
from live.encoding import encode
from live.hub import News, hub

from . import lookups, refreshes
from .frames import MOST_ANIMATED, Frame, frame_of, needs_a_search

logger = logging.getLogger(__name__)


def _play_batch(moves: Sequence[Move]) -> list[Update | Refused | None]:
    """Stores moves in one transaction.

    If that fails, returns None for each, and the callers try them one by one. So an error in one match does not affect
    the others.
    """
    try:
        return reconnecting(play_each, moves)
    except Exception as error:
        if isinstance(error, OperationalError) or len(moves) == 1:
            raise
        logger.warning("%d moves could not be stored together: %r", len(moves), error)
        return [None] * len(moves)


# On a busy server, this short wait lets several moves share a commit.
_moves = Batches(_play_batch, interval=0.012)
_statuses, _to_follow = Batches(lookups.statuses), Batches(lookups.to_follow)


def _render(update: Update, seats: tuple[int, ...], language: str, **extra: Any) -> Frame:
    if translation.get_language() != language:
        translation.activate(language)
    return frame_of(update, seats) | extra


class PlayerConsumer(Socket):
    """For any page. It joins the groups of the user's matches, so a move is published once, and not for each user."""

    async def subscribe(self) -> None:
        if self.visitor.user_id:
            people, match_ids = await _to_follow.submit(self.visitor.user_id)
            self.follow_people(people)
            for match_id in match_ids:
                self.join(match_group(match_id))

    async def handle_match_started(self, news: News) -> None:
        self.join(match_group(news["id"]))
        await self.send_message(type="started", url=reverse("match", args=[news["id"]]))

    async def handle_match(self, news: News) -> None:
        if news["over"]:
            self.leave(match_group(news["id"]))
        if news["over"] or news["turn_passed"]:
            await self.send_message(type="news")


class MatchConsumer(PlayerConsumer):
    """For a match page."""

    match_id = ""
    is_from_a_room = False
    seats: tuple[int, ...] = ()
    revision = -1
    stamp = 0
    """The stamp of the last frame that this socket sent. `revision` is of that frame too."""
    sent_parts: tuple[int, ...] = ()
    """A hash for each part of that frame."""
    is_reading = False
    missed: float = -1
    """The highest revision that was announced while a frame was being read or rendered."""

    async def is_allowed(self) -> bool:
        self.match_id = self.place = self.scope["url_route"]["kwargs"]["match_id"]
        if (status := await _statuses.submit(self.match_id)) is None:
            return False
        self.is_from_a_room = status.is_from_a_room
        return not self.is_from_a_room or await in_database(self.has_access)

    @property
    def needs_access(self) -> bool:
        """Whether each frame needs a check. Someone who watches a room's match may have been removed from the room."""
        return self.is_from_a_room and not self.seats

    def has_access(self) -> bool:
        """For a room's match. It runs on a database thread, like the next method."""
        return may_watch(self.match_id, self.visitor.user_id)

    def update_since(self, stamp: int) -> Update | None:
        """Returns None if the match does not exist, or the visitor may not see it."""
        match = Match.objects.filter(pk=self.match_id).first()
        return update_of(match, stamp) if match and (not match.is_from_a_room or self.has_access()) else None

    def seats_in(self, update: Update) -> tuple[int, ...]:
        return update.match.seats_of(self.visitor.user_id)

    async def subscribe(self) -> None:
        self.is_reading = True
        self.join(match_group(self.match_id))
        await super().subscribe()

    async def send_initial_state(self) -> None:
        """A page that already shows the match as it is gets only a heartbeat."""
        stamp, revision = (whole_number(self.query_parameter(name)) for name in ("since", "revision"))
        status = None if revision is None else await _statuses.submit(self.match_id)
        # After a restore, the same revision may stand for another position.
        if status is None or status.revision != revision or status.was_restored:
            await self.read(stamp or 0, first=True)
            return
        self.revision, self.stamp, self.is_reading = status.revision, stamp or 0, False
        await self.send_status(status)
        if self.missed > self.revision:
            self.catch_up()

    def seconds_before_refresh(self) -> float:
        return refreshes.seconds_to_wait(len(heartbeat.sockets))

    @asynccontextmanager
    async def _reading(self) -> AsyncIterator[None]:
        """For slow work on a frame. Afterwards, it catches up with any news that came meanwhile."""
        try:
            yield
        except Error as error:
            logger.warning("Match %s could not be read: %s", self.match_id, error)
            await self.close()
        finally:
            self.is_reading = False
        if self.missed > self.revision:
            self.catch_up()

    async def read(self, since: int, **extra: Any) -> None:
        """Reads the match from the database and sends it."""
        self.is_reading, self.missed = True, -1
        async with self._reading():
            update = await in_database(self.update_since, since)
            if update is None:
                # The page then reloads, and shows the reason.
                await self.sign_out()
                return
            self.seats = self.seats_in(update)
            render = partial(_render, update, self.seats, self.visitor.language, **extra)
            is_slow = len(update.entries) > MOST_ANIMATED or needs_a_search(update, self.seats)
            await self._show(update, await asyncio.to_thread(render) if is_slow else render())

    def catch_up(self, revision: float = math.inf) -> None:
        """Schedules a `read`. It returns at once, because other sockets are waiting for the same news."""
        if self.is_reading:
            self.missed = max(self.missed, revision)
        elif self.is_open:
            self.is_reading = True
            hub.spawn(self.read(self.stamp))

    async def handle_match(self, news: News) -> None:
        if news["id"] != self.match_id:
            await super().handle_match(news)
        elif news["revision"] <= self.revision:
            return
        elif self.is_reading or news["revision"] != self.revision + 1:
            self.catch_up(news["revision"])
        else:
            await self.push(news)

    async def push(self, news: News) -> None:
        """Sends the frame for the update in the news, with no query if it can."""
        # All sockets in a process get the same object, so they share the update and the rendered frames.
        shared = news.setdefault("shared", {})
        if "update" not in shared:
            shared["update"] = Update.load(news["update"])
        update = shared["update"]
        self.seats = self.seats_in(update)
        viewpoint, is_slow = (self.seats, self.visitor.language), needs_a_search(update, self.seats)
        if viewpoint not in shared:
            render = partial(_render, update, *viewpoint)
            shared[viewpoint] = asyncio.get_running_loop().run_in_executor(None, render) if is_slow else render()
        if is_slow or self.needs_access:
            # Other sockets do not wait for this one.
            self.is_reading, self.missed = True, -1
            hub.spawn(self._show_when_ready(update, shared[viewpoint]))
        else:
            await self._show(update, shared[viewpoint])

    async def _show_when_ready(self, update: Update, frame: Frame | Awaitable[Frame]) -> None:
        async with self._reading():
            if self.needs_access and not await in_database(self.has_access):
                await self.sign_out()
            else:
                await self._show(update, frame if isinstance(frame, dict) else await frame)

    async def _show(self, update: Update, frame: Frame) -> None:
        """Sends a frame without the parts that this socket's last frame had too. The page remembers those."""
        self.revision, self.stamp = update.match.revision, update.match.stamp
        parts = frame["parts"].items()
        changed = dict(part for part in parts if hash(part) not in self.sent_parts)
        # The tray shows a throw, which is new even if it looks like the last one.
        self.sent_parts = tuple(hash(part) for part in parts if part[0] != "tray")
        await self.write(encode(frame | {"parts": changed}))

    async def on_play(self, message: dict[str, Any]) -> None:
        move = read_move(message, self.match_id, self.visitor.user_id)
        if move is None:
            await self.refuse(NOT_UNDERSTOOD)
            return
        outcome = await _moves.submit(move) or (await in_database(play_each, [move], True))[0]
        if isinstance(outcome, Refused):
            await self.refuse(outcome.reason)
            self.catch_up()
        else:
            # The sender learns of its move as everyone does, from the broadcast.
            self.allowance += 1

    async def send_status(self, status: lookups.Status | None) -> None:
        is_current = status and status.revision == self.revision
        clock = {"deadline": status.deadline} if status and is_current else {}
        await self.send_beat(
            bool(status and status.is_live), revision=self.revision, now=round(time.time(), 1), **clock
        )
        if status and status.revision > self.revision:
            self.catch_up(status.revision)

    @classmethod
    async def send_heartbeats(cls, sockets: Sequence[Self]) -> None:
        statuses = await in_database(lookups.statuses, [socket.match_id for socket in sockets])
        async for socket, status in heartbeat.a_few_at_a_time(zip(sockets, statuses, strict=True)):
            await socket.send_status(status)


class ScreenConsumer(MatchConsumer):
    """For a big screen. It only watches, even if one of the players is logged in there."""

    def has_access(self) -> bool:
        answers = screen_asked.send(Match, match_id=self.match_id, session=self.scope["session"])
        return any(answer for _, answer in answers) or super().has_access()

    def seats_in(self, update: Update) -> tuple[int, ...]:
        return ()

    async def on_play(self, message: dict[str, Any]) -> None:
        await self.refuse(NOT_UNDERSTOOD)

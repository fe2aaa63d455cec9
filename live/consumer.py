"""The base class for WebSocket consumers. Each page keeps one socket open."""

import logging
import time
from collections.abc import Sequence
from typing import Any, Self
from urllib.parse import parse_qsl

import orjson
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.db import Error
from django.utils import translation
from django.utils.translation import gettext_lazy as _

from . import activity, heartbeat
from .database import in_database
from .digests import digest
from .encoding import encode
from .hub import News, hub, user_group
from .visitors import HOLDER, Visitor, address_of, is_same_origin, supported_language, user_in, visitor_of

logger = logging.getLogger(__name__)
LARGEST_MESSAGE = 4096
SIGNED_OUT, PAST_A_LIMIT = 4001, 4029
MESSAGES_A_SECOND, MESSAGES_AT_ONCE = 20, 60
"""The rate limit on a socket's messages, as a token bucket. Moves that are stored do not count."""
TOO_FAST = _("This page is sending messages too fast.")
TOO_LARGE = _("This page sent a message that is too large.")
TOO_MANY = _("You have too many pages of this site open. This one will update more slowly.")
NOT_UNDERSTOOD = _("That message was not understood, so nothing changed.")
TRY_AGAIN = _("The site could not save that just now. Please try again.")


class Socket(AsyncWebsocketConsumer):
    """Passes a page's message of type `x` to `on_x`, and news of type `y` from the hub to `handle_y`."""

    visitor: Visitor
    joined: tuple[str, ...] = ()
    is_open = False
    owner: int | str = ""
    """The user's id, or the IP address of a visitor who is logged out. Sockets are limited by owner."""
    allowance, allowed_at = float(MESSAGES_AT_ONCE), 0.0
    people: tuple[int, ...] = ()
    """The ids of the user, and of the others who play on their phone."""
    place = ""
    """What the page shows, for `presence`: the id of a match, or a room's key."""
    is_visible = True
    is_live = False
    """Whether the page must notice a dead link within seconds. See `heartbeat`."""
    is_quiet = False
    """Whether it is not live, and nothing has been sent or received since its last heartbeat."""

    @property
    def looking_at(self) -> str:
        return self.place if self.is_visible else ""

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            # `disconnect` would not be called after an exception, or when the server cancels the socket.
            self.unregister()

    async def connect(self) -> None:
        scope = self.scope
        headers = {name.decode("latin1"): value.decode("latin1") for name, value in scope["headers"]}
        if is_same_origin(headers):
            # Channels' AuthMiddleware would open a new database connection for each socket.
            user = await in_database(user_in, scope["session"])
            self.visitor = visitor_of(user, scope["session"].session_key, headers)
            # The page names its language, so that updates match what it already shows.
            if language := supported_language(self.query_parameter("language")):
                self.visitor = self.visitor._replace(language=language)
            self.owner = self.visitor.user_id or address_of(headers, (scope.get("client") or [""])[0])
            if await self.is_allowed():
                await self.open()
                return
        await self.close()

    def query_parameter(self, name: str) -> str:
        """Returns a parameter from the query string of the socket's URL, or ""."""
        query: str = self.scope["query_string"].decode("latin1")
        return dict(parse_qsl(query)).get(name, "")

    async def is_allowed(self) -> bool:
        """Returns whether to accept the connection."""
        return self.visitor.user_id is not None

    async def open(self) -> None:
        await self.accept()
        self.is_open = True
        heartbeat.add(self)
        if heartbeat.owners[self.owner] > (
            settings.MOST_SOCKETS if self.visitor.user_id else settings.MOST_VISITORS_SOCKETS
        ):
            await self.refuse_and_close(TOO_MANY)
            return
        if self.visitor.user_id:
            self.follow_people([self.visitor.user_id])
        await self.subscribe()
        await hub.flushed()
        heartbeat.mark_present([self])
        holder = self.visitor.user_id and self.scope["session"].get(HOLDER, self.visitor.user_id)
        await self.send_message(type="hello", user=holder, now=round(time.time(), 1))
        await self.send_initial_state()
        await self.ask_to_refresh()

    def follow_people(self, user_ids: Sequence[int]) -> None:
        self.people = tuple(user_ids)
        for user_id in user_ids:
            self.join(user_group(user_id))

    async def subscribe(self) -> None:
        """Joins the hub's groups. It runs before `send_initial_state` reads, so that no change is missed."""

    async def send_initial_state(self) -> None:
        pass

    async def ask_to_refresh(self) -> None:
        """Tells the page that it may have missed news, and after how many seconds to fetch its lists again."""
        await self.send_message(type="missed", wait=self.seconds_before_refresh())

    def seconds_before_refresh(self) -> float:
        return 0

    async def close(self, code: int | None = None, reason: str | None = None) -> None:
        self.unregister()
        await super().close(code, reason)

    async def refuse_and_close(self, reason: object) -> None:
        await self.refuse(reason)
        await self.close(PAST_A_LIMIT)

    def unregister(self) -> None:
        self.is_open = False
        heartbeat.remove(self)
        for group in self.joined:
            self.leave(group)

    def join(self, group: str) -> None:
        if self.is_open and group not in self.joined:
            self.joined += (group,)
            hub.join(group, self)

    def leave(self, group: str) -> None:
        self.joined = tuple(other for other in self.joined if other != group)
        hub.leave(group, self)

    async def send_message(self, **message: Any) -> None:
        await self.write(encode(message))

    async def write(self, text: str) -> None:
        self.is_quiet = False
        try:
            if self.is_open:
                await self.send(text)
        # Each ASGI server raises its own exception for a closing socket. The page will poll, or open another.
        except Exception as error:
            logger.info("%s could not be written to: %r", self.scope["path"], error)
            await self.close()

    def use_language(self) -> None:
        """Activates the visitor's language for the rest of this task."""
        translation.activate(self.visitor.language)

    async def refuse(self, reason: object) -> None:
        self.use_language()
        await self.send_message(type="refused", reason=str(reason))

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if not self.is_open:
            return
        activity.note()
        now, self.is_quiet = time.monotonic(), False
        self.allowance, self.allowed_at = (
            min(self.allowance + (now - self.allowed_at) * MESSAGES_A_SECOND, MESSAGES_AT_ONCE) - 1,
            now,
        )
        is_too_large = len(bytes_data or (text_data or "").encode()) > LARGEST_MESSAGE
        if is_too_large or self.allowance < 0:
            await self.refuse_and_close(TOO_LARGE if is_too_large else TOO_FAST)
            return
        message = _parse(text_data or "")
        handler = getattr(self, f"on_{message.get('type')}", None)
        try:
            await (handler(message) if handler else self.refuse(NOT_UNDERSTOOD))
        except Error as error:
            logger.warning("%s was refused, because the database failed: %s", self.scope["path"], error)
            await self.refuse(TRY_AGAIN)

    async def on_looking(self, message: dict[str, Any]) -> None:
        self.is_visible = bool(message.get("visible"))
        heartbeat.mark_present([self])

    async def handle(self, news: News) -> None:
        await getattr(self, f"handle_{news['type']}")(news)

    async def handle_forward(self, news: News) -> None:
        await self.send_message(**news["message"])

    async def handle_missed(self, news: News) -> None:
        await self.ask_to_refresh()

    async def handle_session_changed(self, news: News) -> None:
        if news["session"] == digest(self.visitor.session_key):
            await self.sign_out()

    async def handle_people_changed(self, news: News) -> None:
        await self.sign_out()

    async def handle_account_changed(self, news: News) -> None:
        hub.spawn(heartbeat.close_signed_out([self]))

    async def sign_out(self) -> None:
        """Closes the socket in a way that makes its page load again."""
        if self.is_open:
            await self.close(SIGNED_OUT)

    async def send_beat(self, is_live: bool, **details: Any) -> None:
        self.is_live = is_live and self.is_visible
        seconds = heartbeat.SECONDS if self.is_live else heartbeat.SLOW_SECONDS
        await self.send_message(type="beat", next=seconds, **details)
        self.is_quiet = not self.is_live

    @classmethod
    async def send_heartbeats(cls, sockets: Sequence[Self]) -> None:
        """Sends a heartbeat to these sockets, which are all of this class."""
        async for socket in heartbeat.a_few_at_a_time(sockets):
            await socket.send_beat(is_live=bool(socket.place))


class NoSuchSocket(AsyncWebsocketConsumer):
    async def connect(self) -> None:
        await self.close()


def _parse(text: str) -> dict[str, Any]:
    """Returns the message, or {} unless the text is one flat JSON object."""
    try:
        message = orjson.loads(text)
    except orjson.JSONDecodeError:
        return {}
    flat = isinstance(message, dict) and not any(isinstance(value, list | dict) for value in message.values())
    return message if flat else {}

"""Static files, pages and sockets as one ASGI application."""

import asyncio
import logging
import sys
from contextlib import ExitStack, suppress
from typing import Any

from channels.auth import AuthMiddlewareStack
from channels.routing import ProtocolTypeRouter, URLRouter
from django.conf import settings
from django.core.asgi import get_asgi_application
from django.db import Error
from django.urls import path, re_path
from servestatic import ServeStaticASGI

from games.realtime.consumers import MatchConsumer, PlayerConsumer
from live.consumer import NoSuchSocket
from lobby.challenges.consumers import TablesConsumer
from lobby.rooms.consumers import RoomConsumer

from . import assets
from .ops import file_permissions, worker

logger = logging.getLogger(__name__)
CUT_SHORT = b"\nThis download was cut short. Please try again.\n"
MOST_HANDSHAKES = 8
LONGEST_WAIT = 8
"""Seconds. A page gives its socket up after 9, and tries another."""
socket_routes = [
    path("socket/", PlayerConsumer.as_asgi()),
    path("matches/<slug:match_id>/socket/", MatchConsumer.as_asgi()),
    path("tables/socket/", TablesConsumer.as_asgi()),
    path("rooms/<slug:token>/socket/", RoomConsumer.as_asgi()),
    re_path("", NoSuchSocket.as_asgi()),
]


def site() -> Any:
    # A move takes the GIL many times. By default it would wait 5 ms each time for a thread that replays a long record.
    sys.setswitchinterval(0.0002)
    assets.collect()
    file_permissions.make_private()
    pages = ServeStaticASGI(
        _ignore_disconnects(get_asgi_application()),
        root=settings.STATIC_ROOT,
        prefix=settings.STATIC_URL,
        immutable_file_test=lambda path, url: True,
        allow_all_origins=False,
    )
    sockets = _limit_handshakes(AuthMiddlewareStack(URLRouter(socket_routes)))
    router = ProtocolTypeRouter({"http": _cut_off_on_failure(_errors_marked(pages)), "websocket": sockets})

    async def application(scope: Any, receive: Any, send: Any) -> None:
        # daphne has no lifespan events, so the first connection stands for one.
        await worker.begin_serving()
        await router(scope, receive, send)

    return application


def _ignore_disconnects(application: Any) -> Any:
    """Django abandons a request whose client has gone, and a second tap makes a browser go.

    That could leave a guest seated whose login was never stored. So Django is not told.
    """

    async def middleware(scope: Any, receive: Any, send: Any) -> None:
        has_arrived = False

        async def receive_only_the_body() -> Any:
            nonlocal has_arrived
            if has_arrived:
                await asyncio.Future()
            message = await receive()
            has_arrived = not message.get("more_body")
            return message

        await application(scope, receive_only_the_body, send)

    return middleware


def _errors_marked(application: Any) -> Any:
    """So that the service worker can tell the site's own error pages from those of a tunnel or a proxy."""

    async def middleware(scope: Any, receive: Any, send: Any) -> None:
        async def mark_and_send(message: Any) -> None:
            if message.get("status", 0) >= 400:
                message = {**message, "headers": [*message["headers"], (b"Thinnai-Error", b"1")]}
            await send(message)

        await application(scope, receive, mark_and_send)

    return middleware


def _cut_off_on_failure(application: Any) -> Any:
    """daphne would try to send an error page after an answer has begun, fail, and never clean up a request again."""

    async def middleware(scope: Any, receive: Any, send: Any) -> None:
        has_begun = False

        async def note_and_send(message: Any) -> None:
            nonlocal has_begun
            has_begun = True
            await send(message)

        try:
            await application(scope, receive, note_and_send)
        except Exception as error:
            if not has_begun:
                raise
            logger.warning("The answer to %s was cut short: %r", scope["path"], error)
            # ASGI has no message for this. Under another server than config.ops.server, the text has to say it.
            with suppress(Exception):
                await send({"type": "http.response.body", "body": CUT_SHORT, "more_body": "hang_up" in scope})
                scope["hang_up"]()

    return middleware


def _limit_handshakes(application: Any) -> Any:
    """Channels looks up logins on one thread, which every message on an open socket needs too.

    After a restart all pages come at once. They wait here, where those that have given up cost nothing.
    """
    door = asyncio.Semaphore(MOST_HANDSHAKES)

    async def middleware(scope: Any, receive: Any, send: Any) -> None:
        async def leave_the_door_and_send(message: Any) -> None:
            turn.close()
            await send(message)

        try:
            with ExitStack() as turn:
                await asyncio.wait_for(door.acquire(), LONGEST_WAIT)
                turn.callback(door.release)
                await application(scope, receive, leave_the_door_and_send)
        except (Error, TimeoutError) as error:
            logger.warning("A socket was turned away, because the database failed or is busy: %r", error)
            await send({"type": "websocket.close"})

    return middleware

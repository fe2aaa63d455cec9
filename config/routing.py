"""Static files, pages and sockets as one ASGI application."""

import asyncio
import gc
import logging
import sys
from contextlib import suppress
from typing import Any

from channels.routing import ProtocolTypeRouter, URLRouter
from channels.sessions import SessionMiddlewareStack
from django.conf import settings
from django.core.asgi import get_asgi_application
from django.urls import path, re_path
from servestatic import ServeStaticASGI

from games.realtime.consumers import MatchConsumer, PlayerConsumer, ScreenConsumer
from live import activity, handshakes, heartbeat
from live.consumer import NoSuchSocket
from lobby.challenges.consumers import TablesConsumer
from lobby.rooms.consumers import RoomConsumer

from . import assets
from .ops import file_permissions, worker

logger = logging.getLogger(__name__)
CUT_SHORT = b"\nThis download was cut short. Please try again.\n"
socket_routes = [
    path("socket/", PlayerConsumer.as_asgi()),
    path("matches/<slug:match_id>/socket/", MatchConsumer.as_asgi()),
    path("matches/<slug:match_id>/screen/socket/", ScreenConsumer.as_asgi()),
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
    sockets = handshakes.queued(SessionMiddlewareStack(URLRouter(socket_routes)))
    router = ProtocolTypeRouter({"http": _show_failures(pages), "websocket": sockets})

    async def application(scope: Any, receive: Any, send: Any) -> None:
        # daphne has no lifespan events, so the first connection starts the hub.
        await worker.begin_serving()
        if scope["path"] != "/healthz":
            activity.note()
        gc.set_threshold(*garbage_thresholds(len(heartbeat.sockets)))
        await router(scope, receive, send)

    # The modules stay for good, and so do most sockets. Searching them all for garbage would stall every move.
    gc.freeze()
    return application


def garbage_thresholds(open_sockets: int) -> tuple[int, int, int]:
    """Young objects are searched for garbage in small, quick steps.

    A search of all objects stops every move for longer the more sockets there are, so a large site does it more rarely.
    A small site does it as often as Python would, or closed sockets and old requests would take hundreds of megabytes.
    """
    return 2000, 3, 10 + open_sockets // 15


def _ignore_disconnects(application: Any) -> Any:
    """Hides a client's disconnect from Django, which would abandon the request.

    A second tap makes a browser disconnect. An abandoned request could seat a guest and never store their session.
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


def _show_failures(application: Any) -> Any:
    """Marks error responses, and drops the connection if a response fails after it has begun.

    By the mark, the service worker tells the site's errors from those of a tunnel or a proxy. After a failure, daphne
    would try to send an error page, fail, and then never clean up any request again.
    """

    async def middleware(scope: Any, receive: Any, send: Any) -> None:
        has_begun = False

        async def track_and_send(message: Any) -> None:
            nonlocal has_begun
            has_begun = True
            if message.get("status", 0) >= 400:
                message = {**message, "headers": [*message["headers"], (b"Thinnai-Error", b"1")]}
            await send(message)

        try:
            await application(scope, receive, track_and_send)
        except Exception as error:
            if not has_begun:
                raise
            logger.warning("The answer to %s was cut short: %r", scope["path"], error)
            # ASGI cannot abort a response. Servers other than config.ops.server have no `hang_up`, so only this text
            # tells the user.
            with suppress(Exception):
                await send({"type": "http.response.body", "body": CUT_SHORT, "more_body": "hang_up" in scope})
                scope["hang_up"]()

    return middleware

"""Static files, pages and sockets as one ASGI application."""

import asyncio
import logging
from typing import Any

from channels.auth import AuthMiddlewareStack
from channels.routing import ProtocolTypeRouter, URLRouter
from django.conf import settings
from django.core.asgi import get_asgi_application
from django.db import Error
from django.urls import path, re_path
from servestatic import ServeStaticASGI

from games.consumers import MatchConsumer, PlayerConsumer
from live.consumer import NoSuchSocket
from lobby.consumers import TablesConsumer

from . import assets, work

logger = logging.getLogger(__name__)
socket_routes = [
    path("socket/", PlayerConsumer.as_asgi()),
    path("matches/<slug:match_id>/socket/", MatchConsumer.as_asgi()),
    path("tables/socket/", TablesConsumer.as_asgi()),
    re_path("", NoSuchSocket.as_asgi()),
]


def site() -> Any:
    assets.collect()
    pages = ServeStaticASGI(
        _carried_through(get_asgi_application()),
        root=settings.STATIC_ROOT,
        prefix=settings.STATIC_URL,
        immutable_file_test=lambda path, url: True,
        allow_all_origins=False,
    )
    sockets = _closed_without_the_database(AuthMiddlewareStack(URLRouter(socket_routes)))
    router = ProtocolTypeRouter({"http": pages, "websocket": sockets})

    async def application(scope: Any, receive: Any, send: Any) -> None:
        # daphne has no lifespan events, so the first connection stands for one.
        await work.begin_serving()
        await router(scope, receive, send)

    return application


def _carried_through(application: Any) -> Any:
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


def _closed_without_the_database(application: Any) -> Any:
    async def middleware(scope: Any, receive: Any, send: Any) -> None:
        try:
            await application(scope, receive, send)
        except Error as error:
            logger.warning("A socket was turned away, because the database failed: %s", error)
            await send({"type": "websocket.close"})

    return middleware

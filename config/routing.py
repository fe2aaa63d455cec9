"""Static files, pages and sockets as one ASGI application."""

from typing import Any

from channels.routing import ProtocolTypeRouter, URLRouter
from django.conf import settings
from django.urls import path, re_path
from servestatic import ServeStaticASGI

from games.consumers import MatchConsumer, PlayerConsumer
from live.consumer import NoSuchSocket
from live.hub import hub
from lobby.consumers import TablesConsumer

from . import assets
from .handler import PageHandler

socket_routes = [
    path("socket/", PlayerConsumer.as_asgi()),
    path("matches/<slug:match_id>/socket/", MatchConsumer.as_asgi()),
    path("tables/socket/", TablesConsumer.as_asgi()),
    re_path("", NoSuchSocket.as_asgi()),
]


def site() -> Any:
    assets.collect()
    http = ServeStaticASGI(
        PageHandler(),
        root=settings.STATIC_ROOT,
        prefix=settings.STATIC_URL,
        immutable_file_test=lambda path, url: True,
        allow_all_origins=False,
    )
    router = ProtocolTypeRouter({"http": http, "websocket": URLRouter(socket_routes)})

    async def application(scope: Any, receive: Any, send: Any) -> None:
        hub.start()
        await router(scope, receive, send)

    return application

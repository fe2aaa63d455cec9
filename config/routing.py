"""Static files, pages and sockets as one ASGI application."""

from typing import Any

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
    path("socket/", PlayerConsumer),
    path("matches/<slug:match_id>/socket/", MatchConsumer),
    path("tables/socket/", TablesConsumer),
    re_path("", NoSuchSocket),
]


def _consumer_for(scope: dict[str, Any]) -> Any:
    """Channels' routers would each keep a frame and a copy of the scope for as long as the socket is open."""
    found = next(filter(None, (route.resolve(scope["path"].removeprefix("/")) for route in socket_routes)))
    scope["url_route"] = {"kwargs": found.kwargs}
    return found.func()


def site() -> Any:
    assets.collect()
    http = ServeStaticASGI(
        PageHandler(),
        root=settings.STATIC_ROOT,
        prefix=settings.STATIC_URL,
        immutable_file_test=lambda path, url: True,
        allow_all_origins=False,
    )

    async def application(scope: Any, receive: Any, send: Any) -> None:
        hub.start()
        await (http if scope["type"] == "http" else _consumer_for(scope))(scope, receive, send)

    return application

"""daphne, set up for this site: with limits on what a client can make it hold, and a clean stop."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

# This import installs the reactor, and so comes before Twisted's.
from daphne.server import Server, twisted_loop  # isort: skip
from daphne.endpoints import build_endpoint_description_strings
from daphne.http_protocol import WebRequest
from django.conf import settings
from twisted.internet.defer import Deferred

from live.consumer import LARGEST_MESSAGE
from live.hub import hub

from . import sockets
from .sockets import Inbox, SocketProtocol

LARGEST_REQUEST = 20_000_000
"""Django explains a smaller limit. A body past this one is not even read."""
GOING_AWAY = 4012


class Request(WebRequest):
    size = 0

    def process(self) -> None:
        transport = self.channel.transport
        super().process()
        if isinstance(transport.protocol, SocketProtocol):
            # The request and its channel would otherwise live for as long as the socket that they became.
            transport.unregisterProducer()
            self.server.connections.pop(self, None)
            self.channel.requests.clear()

    def gotLength(self, length: int | None) -> None:
        super().gotLength(length)
        self._refuse_past_limit(length or 0)

    def handleContentChunk(self, data: bytes) -> None:
        self.size += len(data)
        if not self._refuse_past_limit(self.size):
            super().handleContentChunk(data)

    def _refuse_past_limit(self, size: int) -> bool:
        if size > LARGEST_REQUEST and not self.transport.disconnecting:
            self.transport.write(b"HTTP/1.1 413 Content Too Large\r\nContent-Length: 0\r\nConnection: close\r\n\r\n")
            self.transport.loseConnection()
        return size > LARGEST_REQUEST


class SiteServer(Server):
    """Calls `on_listening` with the port, and keeps the reason if it cannot listen."""

    failure = ""

    def __init__(self, application: Any, host: str, port: int, on_listening: Callable[[int], None]) -> None:
        endpoint = build_endpoint_description_strings(host=host, port=port)[0]
        super().__init__(
            application,
            # After a restart, every open page comes back at once.
            endpoints=[f"{endpoint}:backlog=2048"],
            ping_interval=20,
            ping_timeout=15,
            websocket_max_message_size=LARGEST_MESSAGE,
            websocket_max_frame_size=LARGEST_MESSAGE,
            server_name="thinnai",
        )
        self.on_listening = on_listening

    def listen_success(self, port: Any) -> None:
        self.port = port
        sockets.configure(self.ws_factory)
        build = self.http_factory.buildProtocol

        def build_with_limit(address: Any) -> Any:
            protocol = build(address)
            protocol.requestFactory = Request
            return protocol

        self.http_factory.buildProtocol = build_with_limit
        twisted_loop.call_soon(hub.start)
        self.on_listening(port.getHost().port)

    def create_application(self, protocol: Any, scope: dict[str, Any]) -> Inbox:
        inbox, scope["asgi"] = Inbox(), {"version": "3.0"}
        work = self.application(scope, inbox.get, partial(self.handle_reply, protocol))
        self.connections[protocol]["application_instance"] = twisted_loop.create_task(work)
        return inbox

    def listen_error(self, failure: Any) -> None:
        error = getattr(failure.value, "socketError", failure.value)
        self.failure = getattr(error, "strerror", None) or str(error)
        self.stop()

    def kill_all_applications(self) -> Deferred[None]:
        """daphne's hook for SIGTERM and Ctrl+C. Requests and moves that have begun are finished first."""
        return Deferred.fromFuture(twisted_loop.create_task(self._drain()))

    async def _drain(self) -> None:
        self.port.stopListening()
        for protocol in self.connections:
            if isinstance(protocol, SocketProtocol) and protocol.state == protocol.STATE_OPEN:
                protocol.sendClose(GOING_AWAY)
        tasks = [task for details in self.connections.values() if (task := details.get("application_instance"))]
        with suppress(TimeoutError):
            await asyncio.wait_for(asyncio.gather(*tasks, return_exceptions=True), settings.DRAIN_SECONDS)
        await hub.flushed()

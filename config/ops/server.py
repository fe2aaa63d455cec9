"""Extends daphne with a limit on request size, WebSocket compression and a graceful shutdown.

daphne has no options for these. No other file imports Twisted or autobahn.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Any

# This import installs the reactor, and so comes before Twisted's.
from daphne.server import Server, twisted_loop  # isort: skip
from autobahn.websocket.compress import PerMessageDeflateOffer, PerMessageDeflateOfferAccept
from daphne.endpoints import build_endpoint_description_strings
from daphne.http_protocol import HTTPFactory, WebRequest
from daphne.ws_protocol import WebSocketProtocol
from django.conf import settings
from twisted.internet.defer import Deferred

from live import heartbeat
from live.consumer import LARGEST_MESSAGE
from live.hub import hub

from . import worker

LARGEST_REQUEST = 20_000_000
"""Bytes. A larger body is not read. Django has a lower limit, for which it shows a page."""
PING_EVERY, PONG_WITHIN = 30, 10
"""Seconds. A client that does not read its socket cannot answer a ping, and is dropped even if it keeps sending."""
GOING_AWAY = 4012
SMALLEST_COMPRESSED = 200
"""Bytes. Heartbeats are smaller, so a socket that gets only those takes no memory for zlib."""


class Request(WebRequest):
    size = 0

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


class RequestFactory(HTTPFactory):
    def buildProtocol(self, address: Any) -> Any:
        protocol = super().buildProtocol(address)
        protocol.requestFactory = Request
        return protocol


class SocketProtocol(WebSocketProtocol):
    def sendMessage(self, payload: bytes, isBinary: bool = False) -> None:
        super().sendMessage(payload, isBinary, doNotCompress=len(payload) < SMALLEST_COMPRESSED)


def _accept_deflate(offers: list[Any]) -> PerMessageDeflateOfferAccept | None:
    """Accepts compression with small windows. zlib then takes 24 kB to send, and 9 kB to receive.

    The window for sending is 4 kB, which holds the last frame. With 2 kB, a frame takes twice as many bytes.
    """
    for offer in offers:
        if isinstance(offer, PerMessageDeflateOffer) and not 0 < offer.request_max_window_bits < 12:
            options = {"window_bits": 12, "mem_level": 2}
            options["request_max_window_bits"] = 11 if offer.accept_max_window_bits else 0
            return PerMessageDeflateOfferAccept(offer, max_message_size=LARGEST_MESSAGE + 1, **options)
    return None


class SiteServer(Server):
    """Calls `on_listening` with the port. If it cannot listen, it stops, with the reason in `failure`."""

    failure = ""

    def __init__(self, application: Any, host: str, port: int, on_listening: Callable[[int], None]) -> None:
        endpoint = build_endpoint_description_strings(host=host, port=port)[0]
        super().__init__(
            application,
            # After a restart, every open page comes back at once.
            endpoints=[f"{endpoint}:backlog=2048"],
            # autobahn sends the pings, because daphne sends none to a client that keeps talking.
            ping_interval=float("inf"),
            ping_timeout=PONG_WITHIN,
            websocket_handshake_timeout=15,
            websocket_max_frame_size=2 * LARGEST_MESSAGE,
            server_name="thinnai",
        )
        self.on_listening = on_listening

    def listen_success(self, port: Any) -> None:
        self.port, port.factory = port, RequestFactory(self)
        port.factory.doStart()
        self.ws_factory.protocol = SocketProtocol
        self.ws_factory.setProtocolOptions(
            perMessageCompressionAccept=_accept_deflate, autoPingInterval=PING_EVERY, autoPingRestartOnAnyTraffic=False
        )
        twisted_loop.call_soon(worker.begin_serving)
        self.on_listening(port.getHost().port)

    def create_application(self, protocol: Any, scope: dict[str, Any]) -> Any:
        """Adds `hang_up` to the scope. It drops the connection, so that a browser sees that its download has failed."""
        return super().create_application(protocol, {**scope, "hang_up": protocol.transport.loseConnection})

    def listen_error(self, failure: Any) -> None:
        error = getattr(failure.value, "socketError", failure.value)
        self.failure = getattr(error, "strerror", None) or str(error)
        self.stop()

    def kill_all_applications(self) -> Deferred[None]:
        """daphne's hook for SIGTERM and Ctrl+C. Requests and moves that have begun are finished first."""
        return Deferred.fromFuture(asyncio.ensure_future(self._drain()))

    async def _drain(self) -> None:
        self.port.stopListening()
        for socket in list(heartbeat.sockets):
            await socket.close(GOING_AWAY)
        tasks = [task for details in self.connections.values() if (task := details.get("application_instance"))]
        with suppress(TimeoutError):
            await asyncio.wait_for(asyncio.gather(*tasks, return_exceptions=True), settings.DRAIN_SECONDS)
        await hub.flushed()

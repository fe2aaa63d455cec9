"""daphne, set up for this site: with limits on what a client can make it hold, and a clean stop."""

import asyncio
import struct
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from typing import Any

# This import installs the reactor, and so comes before Twisted's.
from daphne.server import Server, twisted_loop  # isort: skip
from autobahn.websocket.compress import PerMessageDeflateOffer, PerMessageDeflateOfferAccept
from daphne.endpoints import build_endpoint_description_strings
from daphne.http_protocol import WebRequest
from daphne.ws_protocol import WebSocketProtocol
from twisted.internet.defer import Deferred

from live.consumer import LARGEST_MESSAGE
from live.hub import hub

MOST_UNREAD = 256 * 1024
"""Bytes that may wait for a client, beyond what the operating system holds."""
MOST_UNANSWERED = 100
"""Messages from a client that may wait for the site."""
LARGEST_REQUEST = 20_000_000
"""Django explains a smaller limit. A body past this one is not even read."""
WORTH_DEFLATING = 400
DRAIN_SECONDS = 5
GOING_AWAY = 4012


class SocketProtocol(WebSocketProtocol):
    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        if self.application_queue.qsize() < MOST_UNANSWERED:
            super().onMessage(payload, isBinary)
        else:
            self.dropConnection(abort=True)

    def sendMessage(self, payload: bytes, isBinary: bool = False) -> None:
        """autobahn's own would hold what goes out to the size of what may come in, and keep a compressor."""
        if self.state != self.STATE_OPEN:
            return
        unread = len(self.transport.dataBuffer) - self.transport.offset + self.transport._tempDataLen
        if unread > MOST_UNREAD:
            self.dropConnection(abort=True)
            return
        is_deflated = self._perMessageCompress is not None and len(payload) > WORTH_DEFLATING
        frame = _frame(payload, is_deflated)
        # With nothing waiting it goes at once, where Twisted would first ask whether the socket has room.
        sent = 0 if unread else self.transport.writeSomeData(frame)
        self.transport.write(frame[sent:] if isinstance(sent, int) else frame)


@lru_cache(maxsize=8)
def _frame(text: bytes, is_deflated: bool) -> bytes:
    """A text frame, by RFC 6455 and RFC 7692. All the viewers on one side of a match get the same one."""
    if is_deflated:
        deflater = zlib.compressobj(3, wbits=-12, memLevel=5)
        text = (deflater.compress(text) + deflater.flush(zlib.Z_SYNC_FLUSH))[:-4]
    size = len(text)
    length = (
        bytes([size])
        if size < 126
        else struct.pack("!BH", 126, size)
        if size < 2**16
        else struct.pack("!BQ", 127, size)
    )
    return bytes([0xC1 if is_deflated else 0x81]) + length + text


def _accept_deflate(offers: list[Any]) -> Any:
    """With no memory from one message to the next, so that an idle socket holds none."""
    for offer in offers:
        if isinstance(offer, PerMessageDeflateOffer) and not 0 < offer.request_max_window_bits < 12:
            return PerMessageDeflateOfferAccept(
                offer,
                request_no_context_takeover=True,
                request_max_window_bits=9 if offer.accept_max_window_bits else 0,
                no_context_takeover=True,
                max_message_size=LARGEST_MESSAGE + 1,
            )
    return None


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
        self.ws_factory.protocol = SocketProtocol
        self.ws_factory.setProtocolOptions(perMessageCompressionAccept=_accept_deflate)
        build = self.http_factory.buildProtocol

        def build_with_limit(address: Any) -> Any:
            protocol = build(address)
            protocol.requestFactory = Request
            return protocol

        self.http_factory.buildProtocol = build_with_limit
        twisted_loop.call_soon(hub.start)
        self.on_listening(port.getHost().port)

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
            await asyncio.wait_for(asyncio.gather(*tasks, return_exceptions=True), DRAIN_SECONDS)
        await hub.flushed()

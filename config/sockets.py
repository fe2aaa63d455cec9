"""daphne's WebSockets, made to hold little while idle and to spend little on a message."""

import asyncio
import struct
import zlib
from functools import lru_cache
from typing import Any

from autobahn.websocket.compress import PerMessageDeflateOffer, PerMessageDeflateOfferAccept
from daphne.ws_protocol import WebSocketProtocol

from live.consumer import LARGEST_MESSAGE

MOST_UNREAD = 256 * 1024
"""Bytes that may wait for a client, beyond what the operating system holds."""
MOST_UNANSWERED = 100
"""Messages from a client that may wait for the site."""
WORTH_DEFLATING = 400
OF_THE_HANDSHAKE = ("http_", "websocket_", "_wskey", "application_deferred")


class Inbox:
    """What daphne needs of an asyncio.Queue, which takes 3 kB even when empty."""

    __slots__ = ("messages", "waiter")

    def __init__(self) -> None:
        self.messages: list[Any] = []
        self.waiter: asyncio.Future[None] | None = None

    def put_nowait(self, message: Any) -> None:
        self.messages.append(message)
        if self.waiter and not self.waiter.done():
            self.waiter.set_result(None)

    async def get(self) -> Any:
        if not self.messages:
            self.waiter = asyncio.get_running_loop().create_future()
            await self.waiter
        return self.messages.pop(0)


class SocketProtocol(WebSocketProtocol):
    # Each connection would otherwise have its own copy of these, in a dict twice the size.
    closedByMe = failedByMe = droppedByMe = wasClean = triggered = False
    wasOpenHandshakeTimeout = wasCloseHandshakeTimeout = wasServerConnectionDropTimeout = False
    wasMaxFramePayloadSizeExceeded = wasMaxMessagePayloadSizeExceeded = wasServingFlashSocketPolicyFile = False
    localCloseCode = localCloseReason = remoteCloseCode = remoteCloseReason = wasNotCleanReason = None
    openHandshakeTimeoutCall = closeHandshakeTimeoutCall = trackedTimings = protocol_to_accept = None
    websocket_version = 13

    def onOpen(self) -> None:
        """The handshake is half of what a socket would hold."""
        self.request.headers, self.request.params, self.request.extensions = None, None, None
        # Only frames that are sent in pieces are queued, and none is.
        self.send_queue = self.clean_headers = ()
        self.__dict__ = {
            name: value
            for name, value in vars(self).items()
            if not name.startswith(OF_THE_HANDSHAKE) and vars(SocketProtocol).get(name, ...) is not value
        }

    def dataReceived(self, data: bytes) -> None:
        """Without the line for the debug log, which is dear even when that is off."""
        self._dataReceived(data)

    def connectionLost(self, reason: Any) -> None:
        super().connectionLost(reason)
        # It refers back to this object, which would then wait for a full garbage collection.
        self.is_closed = None

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        if self._perMessageCompress is not None:
            # The next message gets a new one anyway.
            self._perMessageCompress._decompressor = None
        if len(self.application_queue.messages) < MOST_UNANSWERED:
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


def configure(factory: Any) -> None:
    """autobahn would copy the factory's options to each connection, and format them for a log that is off."""
    factory.setProtocolOptions(perMessageCompressionAccept=_accept_deflate)
    options = {name: getattr(factory, name) for name in SocketProtocol.CONFIG_ATTRS}
    shared = {name: staticmethod(value) if callable(value) else value for name, value in options.items()}
    factory.protocol = type("SocketProtocol", (SocketProtocol,), {**shared, "CONFIG_ATTRS": ()})

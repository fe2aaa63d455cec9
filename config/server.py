"""daphne, set up for this site."""

from collections.abc import Callable
from typing import Any

from daphne.endpoints import build_endpoint_description_strings
from daphne.server import Server
from daphne.ws_protocol import WebSocketProtocol

from live.consumer import LARGEST_MESSAGE


class SocketProtocol(WebSocketProtocol):
    def sendMessage(self, *args: Any, **kwargs: Any) -> None:
        if self.state != self.STATE_OPEN:
            return
        # autobahn holds both directions to one size, but only what comes in should be small.
        limit, self.maxMessagePayloadSize = self.maxMessagePayloadSize, 0  # type: ignore[has-type]
        try:
            super().sendMessage(*args, **kwargs)
        finally:
            self.maxMessagePayloadSize = limit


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
        self.ws_factory.protocol = SocketProtocol
        self.on_listening(port.getHost().port)

    def listen_error(self, failure: Any) -> None:
        error = getattr(failure.value, "socketError", failure.value)
        self.failure = getattr(error, "strerror", None) or str(error)
        self.stop()

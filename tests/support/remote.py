"""A match page without a browser, for playing many at once. It knows only what its frames say."""

import json
import re

from websockets.asyncio.client import ClientConnection, connect

CHOICE = re.compile(r'name="action" value="((?!forfeit)[^"]+)"')
LINE = re.compile(r'<li value="(\d+)".*?</li>')


class Counting(ClientConnection):
    received = 0
    """Bytes on the wire."""

    def data_received(self, data):
        self.received += len(data)
        super().data_received(data)


class RemotePage:
    def __init__(self, match_id, session):
        self.match_id, self.session = match_id, session
        self.version, self.revision, self.seat = 0, -1, None
        self.undos = 0
        self.parts, self.lines, self.socket = {}, [], None

    async def connect(self, port, is_drawn=False):
        """A page that is drawn says which revision it shows, and gets no frame if that is still the latest."""
        self.socket = await connect(
            f"ws://127.0.0.1:{port}/matches/{self.match_id}/socket/?since={self.stamp}"
            + f"&revision={self.revision}" * is_drawn,
            origin=f"http://127.0.0.1:{port}",
            additional_headers={"Cookie": f"sessionid={self.session}"},
            create_connection=Counting,
            proxy=None,
            ping_interval=None,
            open_timeout=60,
            close_timeout=0.2,
        )

    def take(self, text):
        """Gives the message, having shown it if it is a frame."""
        message = json.loads(text)
        if message["type"] == "match" and (message["revision"] > self.revision or message.get("first")):
            self.version, self.revision, self.seat = message["version"], message["revision"], message["seat"]
            self.parts |= message["parts"]
            self.undos, before = (message["stamp"] - self.version) // 2, self.undos
            if self.undos > before:
                kept = (line[0] for line in LINE.finditer("".join(self.lines)) if int(line[1]) <= message["since"])
                self.lines = list(kept)
            self.lines.append(message["log"])
        return message

    @property
    def stamp(self):
        return self.version + 2 * self.undos

    @property
    def is_over(self):
        return 'class="actions after"' in self.parts.get("controls", "")

    def choices(self):
        """A turn can be lost before its first throw. Then "End turn" is the only button."""
        controls = self.parts.get("controls", "")
        return CHOICE.findall(controls) or re.findall('value="(end turn)"', controls)

    def shown(self):
        """The number and text of every line that was ever in the log, unless an undo took it out."""
        return {(int(line[1]), line[0]) for line in LINE.finditer("".join(self.lines))}

    async def play(self, action):
        await self.socket.send(
            json.dumps({"type": "play", "seat": self.seat, "version": self.stamp, "action": action, "salt": "5a17"})
        )

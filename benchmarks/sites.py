"""The sites that are measured. Each is a set of processes on loopback, with clients that play on it."""

import asyncio
import json
import os
import random
import shutil
import signal
import subprocess
import sys
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

import aiohttp
import psutil
from websockets.asyncio.client import connect

from tests.support.remote import Counting, RemotePage
from tests.support.services import Postgres, Redis, Service

ROOT = Path(__file__).parents[1]
PEER = ROOT / "benchmarks" / "peer"
CSRF = "b" * 32


class Table(ABC):
    """One match, and a connection for each of its viewers."""

    sockets: list[Any]
    is_over = False

    @abstractmethod
    async def move(self) -> tuple[float, list[int]]:
        """Returns the seconds from the click to the opponent's update, and the bytes that each viewer got."""

    @abstractmethod
    async def rest(self) -> None:
        """Stay connected and answer heartbeats, until cancelled."""

    async def close(self) -> None:
        await asyncio.gather(*(socket.close() for socket in self.sockets))


class Site(Service, ABC):
    to_stop, errors = signal.SIGKILL, None

    def __init__(self, stack: ExitStack, http: aiohttp.ClientSession, *services: Service) -> None:
        super().__init__()
        self.http, self.services = http, [stack.enter_context(service) for service in services]
        self.url = f"http://127.0.0.1:{self.port}"

    def total(self, figure: Callable[[psutil.Process], float]) -> float:
        """Adds up a figure over the server, its database, its Redis and all their children."""
        total = 0.0
        for service in (self, *self.services):
            parent = psutil.Process(service.process.pid)
            for process in (parent, *parent.children(recursive=True)):
                with suppress(psutil.NoSuchProcess):
                    total += figure(process)
        return total

    def cpu(self) -> float:
        return self.total(lambda process: sum(process.cpu_times()[:4]))

    def memory(self) -> int:
        return int(psutil.Process(self.process.pid).memory_info().rss)

    @abstractmethod
    async def new_table(self) -> Table: ...


class OurTable(Table):
    def __init__(
        self, site: "Ours", match_id: str, sessions: Sequence[str], version: int = 0, revision: int = 0, turn: int = 0
    ) -> None:
        self.site, self.ports, self.first_turn = site, [site.port] * len(sessions), turn
        self.pages = [RemotePage(match_id, session) for session in sessions]
        for page in self.pages:
            page.version, page.revision = version, revision

    async def open(self) -> "OurTable":
        for page, port in zip(self.pages, self.ports, strict=True):
            await page.connect(port)
            page.revision = -1
            await self.next_frame(page)
        self.sockets = [page.socket for page in self.pages]
        return self

    async def open_as_loaded(self) -> "OurTable":
        """Like pages that have just been loaded. They are up to date, and so get no frame until someone moves."""
        for page in self.pages:
            await self.reconnect(page)
        return self

    async def roll_first(self) -> None:
        """Makes the first move after `open_as_loaded`, in Goose."""
        mover = self.pages[self.first_turn]
        mover.seat = self.first_turn
        await mover.play("roll")
        for page in self.pages:
            await self.next_frame(page)

    async def reconnect(self, page: RemotePage) -> None:
        """Returns when the page is up to date. Its deadline comes with a frame or with a heartbeat."""
        await page.connect(self.ports[0], is_drawn=True)
        while page.take(await page.socket.recv())["type"] not in ("match", "beat"):
            pass
        self.sockets = [each.socket for each in self.pages]

    async def refresh(self, page: RemotePage) -> None:
        """After `reconnect`, fetches the header and the chat when the server says to, as a real page does."""
        while (message := page.take(await page.socket.recv()))["type"] != "missed":
            pass
        await asyncio.sleep(message["wait"])
        path, cookie = f"/matches/{page.match_id}/", {"Cookie": f"sessionid={page.session}"}
        for part in (f"/inbox/?here={path}", f"{path}chat/"):
            async with self.site.http.get(self.site.url + part, headers=cookie, raise_for_status=True) as response:
                await response.read()

    async def next_frame(self, page: RemotePage) -> int:
        revision = page.revision
        while page.revision == revision:
            message = page.take(await page.socket.recv())
            assert message["type"] != "refused", message
        page.lines.clear()
        return int(page.socket.received)

    async def move(self) -> tuple[float, list[int]]:
        mover = next(page for page in self.pages if page.choices())
        choice = random.choice(mover.choices())
        opponent, *others = sorted(self.pages, key=lambda page: page is mover)
        for page in self.pages:
            page.socket.received = 0
        began = time.perf_counter()
        await mover.play(choice)
        sizes = [await self.next_frame(opponent)]
        seconds = time.perf_counter() - began
        sizes += [await self.next_frame(page) for page in others]
        self.is_over = mover.is_over
        return seconds, sizes

    async def rest(self) -> None:
        async def drain(page: RemotePage) -> None:
            async for text in page.socket:
                page.take(text)

        await asyncio.gather(*map(drain, self.pages))


class Ours(Site):
    """`thinnai serve` as a host would run it, with its own worker. Its players are signed in."""

    needs = "thinnai"

    def __init__(
        self,
        stack: ExitStack,
        http: aiohttp.ClientSession,
        is_larger: bool = False,
        game: str = "goose",
        history: tuple[int, int] | None = None,
    ) -> None:
        """`history` is how many finished matches the regular player has, and how many the site has."""
        super().__init__(stack, http, *([Postgres(fsync=True), Redis()] if is_larger else []))
        urls = [service.url for service in self.services] or ["", ""]
        self.variables = {
            name: value for name, value in os.environ.items() if not name.startswith(("THINNAI_", "DJANGO_"))
        }
        self.variables |= {
            "THINNAI_DATA_DIR": str(self.folder),
            "THINNAI_BACKUPS": "no",
            "DATABASE_URL": urls[0],
            "REDIS_URL": urls[1],
            # The site is stopped by SIGKILL, of which its children would complain.
            "PYTHONWARNINGS": "ignore:resource_tracker",
        }
        self.players: list[tuple[str, str]] = self.seed("players", 1000)
        self.game, self.regular = game, self.players.pop()
        if history:
            self.seed("history", self.regular[0], *history)
        stack.enter_context(self)

    def command(self) -> list[str]:
        return [sys.executable, str(ROOT / "manage.py"), "serve", "--port", str(self.port)]

    def seed(self, *arguments: object) -> Any:
        command = [sys.executable, "-m", "benchmarks.seeding", *map(str, arguments)]
        return json.loads(
            subprocess.run(command, cwd=ROOT, env=self.variables, check=True, stdout=subprocess.PIPE).stdout
        )

    async def post(self, session: str, path: str, **data: str) -> str:
        """Posts a form, and returns the path that it redirects to."""
        headers = {"Cookie": f"sessionid={session}; csrftoken={CSRF}", "X-CSRFToken": CSRF}
        async with self.http.post(self.url + path, data=data, headers=headers, allow_redirects=False) as response:
            assert response.status == 302, (path, response.status)
            return response.headers["Location"]

    async def new_table(self) -> OurTable:
        """Starts a match by making and accepting a challenge."""
        (_, host), (name, invitee) = pair = self.players[:2]
        self.players = self.players[2:] + pair
        challenge = await self.post(host, "/challenges/new/", game=self.game, opponents=name)
        match = await self.post(invitee, challenge, answer="accept")
        return await OurTable(self, match.split("/")[2], [host, invitee]).open()


class AnotherServer(Service):
    """One more process of a site on PostgreSQL and Redis."""

    needs, to_stop, errors = "thinnai", signal.SIGKILL, None

    def __init__(self, site: Ours) -> None:
        super().__init__()
        self.variables = site.variables

    def command(self) -> list[str]:
        return [sys.executable, str(ROOT / "manage.py"), "serve", "--port", str(self.port)]


class PeerTable(Table):
    """Speaks Socket.IO, as boardgame.io's own client does."""

    def __init__(self, site: "Peer", match_id: str, credentials: list[str]) -> None:
        self.site, self.match_id, self.credentials, self.sockets = site, match_id, credentials, []

    async def open(self) -> "PeerTable":
        for seat, secret in enumerate(self.credentials):
            address = f"ws://127.0.0.1:{self.site.port}/socket.io/?EIO=4&transport=websocket"
            self.sockets.append(
                socket := await connect(address, create_connection=Counting, proxy=None, ping_interval=None)
            )
            await socket.recv()
            await socket.send("40/race,")
            await socket.recv()
            await socket.send("42/race," + json.dumps(["sync", self.match_id, str(seat), secret, 2]))
            self.state = (await self._next(socket, "sync"))[0]["state"]
        return self

    async def _next(self, socket: Any, event: str) -> tuple[Any, int]:
        while not (text := await socket.recv()).startswith(f'42/race,["{event}"'):
            if text == "2":
                await socket.send("3")
        size, socket.received = socket.received, 0
        return json.loads(text.partition(",")[2])[2], size

    async def move(self) -> tuple[float, list[int]]:
        seat = int(self.state["ctx"]["currentPlayer"])
        payload = {"type": "roll", "args": [], "playerID": str(seat), "credentials": self.credentials[seat]}
        update = [
            "update",
            {"type": "MAKE_MOVE", "payload": payload},
            self.state["_stateID"],
            self.match_id,
            str(seat),
        ]
        began = time.perf_counter()
        await self.sockets[seat].send("42/race," + json.dumps(update))
        self.state, size = await self._next(self.sockets[1 - seat], "update")
        seconds = time.perf_counter() - began
        self.is_over = bool(self.state["ctx"].get("gameover"))
        return seconds, [size, (await self._next(self.sockets[seat], "update"))[1]]

    async def rest(self) -> None:
        await asyncio.gather(*(self._next(socket, "never") for socket in self.sockets))


class Peer(Site):
    needs = "node"

    def __init__(self, stack: ExitStack, http: aiohttp.ClientSession, is_stored: bool = True) -> None:
        if not (PEER / "node_modules").is_dir():
            subprocess.run([shutil.which("npm") or "npm", "install", "--silent", "--no-audit"], cwd=PEER, check=True)
        super().__init__(stack, http, *([Postgres(fsync=True)] if is_stored else []))
        self.variables = {**os.environ, "NODE_ENV": "production"}
        stack.enter_context(self)

    def command(self) -> list[str]:
        return [
            "node",
            "--expose-gc",
            str(PEER / "server.js"),
            str(self.port),
            *(each.url for each in self.services),
        ]

    def memory(self) -> int:
        """Measured after a garbage collection, to be fair to Node."""
        self.process.send_signal(signal.SIGUSR2)
        time.sleep(0.5)
        return super().memory()

    async def _post(self, path: str, **data: Any) -> Any:
        async with self.http.post(f"{self.url}/games/race/{path}", json=data) as response:
            return await response.json()

    async def new_match(self) -> PeerTable:
        """Both seats are joined before anyone connects."""
        match_id = (await self._post("create", numPlayers=2))["matchID"]
        joined = [await self._post(f"{match_id}/join", playerID=seat, playerName=f"player {seat}") for seat in "01"]
        return PeerTable(self, match_id, [each["playerCredentials"] for each in joined])

    async def new_table(self) -> PeerTable:
        return await (await self.new_match()).open()

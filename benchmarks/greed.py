"""What one greedy visitor costs everyone else, at the usual size and at ten times that. On SQLite."""

import asyncio
import itertools
import json
import resource
import time
from collections.abc import Awaitable, Callable
from typing import Any

import psutil

from .load import Crowd, crowd
from .sites import CSRF, Ours

MEMORY_CAP = 1_000_000_000
"""Bytes of data, for the server and for each of its children."""


def record(actions: list[str], **more: Any) -> str:
    return json.dumps({"format": 1, "game": "barakatta", "players": ["a", "b"], "first": 0, "actions": actions} | more)


async def fetch(site: Ours, path: str, session: str = "", **data: str) -> tuple[int, str]:
    headers = {"Cookie": f"sessionid={session}; csrftoken={CSRF}", "X-CSRFToken": CSRF}
    async with site.http.request("POST" if data else "GET", site.url + path, data=data or None, headers=headers) as got:
        return got.status, await got.text()


async def timed(work: Awaitable[Any]) -> float:
    began = time.perf_counter()
    await work
    return round(time.perf_counter() - began, 2)


async def beside(people: Crowd, work: Awaitable[dict[str, Any]]) -> dict[str, Any]:
    """Runs `work`, and adds to its figures the slowest move that five other matches had meanwhile."""
    task, worst = asyncio.ensure_future(work), 0.0
    while not task.done():
        worst = max(worst, (await people.play(1, pause=0.2)).wait_ms(1))
    return {**task.result(), "slowest_move_ms": round(worst)}


async def endless_turn(site: Ours, times: int) -> dict[str, Any]:
    return {"refused_s": await timed(fetch(site, "/records/new/", text=record(["throw 12"] * 20_000 * times)))}


async def long_uploads(site: Ours, times: int) -> dict[str, Any]:
    """The longest record, with its page, its dice and its review asked for at once. Then someone else's review."""
    paths = [await site.post("", "/records/new/", text=record(["throw 2"] * 49_990)) for _ in range(times)]
    pages = asyncio.gather(*(fetch(site, path + more) for path in paths for more in ("report/", "", "dice/")))

    async def review_for(session: str) -> None:
        path = await site.post(session, "/records/new/", text=record(["throw 6", "throw 2", "move 2 from 0"]))
        while 'id="summary"' not in (await fetch(site, f"{path}report/", session))[1]:
            await asyncio.sleep(0.2)

    other = await timed(review_for(site.players.pop()[1]))
    return {"anothers_review_s": other, "refused": sum(status == 429 for status, _ in await pages)}


VARIANTS = itertools.product(("56", "59"), ("39", "37", "30"), ("1", "0"), ("1", "2", "3"), ("share", "return", "swap"))


async def many_odds(site: Ours, times: int) -> dict[str, Any]:
    """Each under house rules of its own, so each is a solve of some seconds. Then someone else's hint and odds."""
    greedy, other = (site.players.pop()[1] for _ in range(2))
    names = [f"goose-{name}" for name in ("last_goose", "maze_to", "death_to", "hotel_turns", "occupied")]
    paths = [
        await site.post(greedy, "/play/computer/", game="goose", players="3", **dict(zip(names, values, strict=True)))
        for values in itertools.islice(VARIANTS, 8 * times)
    ]
    own = [await site.post(other, "/play/computer/", game=game) for game in ("barakatta", "goose")]
    asked = asyncio.gather(*(fetch(site, f"{path}odds/") for path in paths))
    await asyncio.sleep(1)

    async def odds_of(path: str) -> None:
        if (status := (await fetch(site, f"{path}odds/", other))[0]) != 200:
            raise RuntimeError(f"Someone else's chances were answered with {status}.")

    figures = {
        "anothers_barakatta_odds_s": await timed(odds_of(own[0])),
        "anothers_goose_odds_s": await timed(odds_of(own[1])),
    }
    asked.cancel()
    return figures


def large_account(session: str) -> Callable[[Ours, int], Awaitable[dict[str, Any]]]:
    async def work(site: Ours, times: int) -> dict[str, Any]:
        sizes = [len((await fetch(site, path, session))[1]) for path in ("/", "/friends/")]
        deleted = await timed(site.post(session, "/settings/delete/", confirm="yes"))
        return {"largest_page_kb": round(max(sizes) / 1000), "deleted_s": deleted}

    return work


async def greed(site: Ours) -> dict[str, Any]:
    resource.prlimit(site.process.pid, resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP))
    figures = {}
    for times in (1, 10):
        _, session = await asyncio.to_thread(site.seed, "crowded", 2000 * times)
        works = {"endless_turn": endless_turn, "account": large_account(session)}
        async with crowd(site, 5) as people:
            figures[f"alone_{times}"] = await beside(people, asyncio.sleep(3, {}))
            for name, work in (works | {"long_uploads": long_uploads, "odds": many_odds}).items():
                figures[f"{name}_{times}"] = await beside(people, work(site, times))
    server = psutil.Process(site.process.pid)
    return figures | {"megabytes": [round(each.memory_info().rss / 1e6) for each in (server, *server.children())]}

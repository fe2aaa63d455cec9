"""How the cost grows: with idle sockets, long matches, stored matches, spectators, bots and time. On SQLite."""

import asyncio
import gc
import itertools
import random
import time
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack, ExitStack, suppress
from statistics import median
from typing import Any

from websockets.exceptions import WebSocketException

from tests.support.remote import RemotePage

from .load import Crowd, close, crowd, few_at_a_time, medians, play, resting
from .sites import AnotherServer, Ours, OurTable, Peer, Table

Figures = dict[str, Any]


async def seeded(
    site: Ours, count: int, game: str = "goose", actions: int = 0, clock: int = 0, age: int = 0
) -> list[OurTable]:
    """Creates matches in the database, and returns their tables, which are not yet connected."""
    made = await asyncio.to_thread(site.seed, "matches", count, game, actions, clock, age)
    return [OurTable(site, *match) for match in made]


async def opened(tables: list[Any]) -> list[Table]:
    return await few_at_a_time(table.open() for table in tables)


async def idle_cpu(site: Ours, seconds: float = 8) -> float:
    """The share of a core that goes on heartbeats and timed work alone."""
    before = site.cpu()
    await asyncio.sleep(seconds)
    return (site.cpu() - before) / seconds


async def idle_sockets(site: Ours, peer: Peer) -> Figures:
    """Each is of a player in a match over days. Memory is the slope between 500 sockets and 2,500."""
    figures = {}
    theirs = await few_at_a_time(peer.new_match() for _ in range(1250))
    async with resting(await opened(theirs[:250])):
        before = peer.memory()
        async with resting(await opened(theirs[250:])):
            figures["peer_kb_a_socket"] = (peer.memory() - before) / 2000 / 1000
    await close(theirs)

    async def loaded(tables: list[OurTable]) -> list[OurTable]:
        return await few_at_a_time(table.open_as_loaded() for table in tables)

    ours = await seeded(site, 2500, clock=86_400, age=3600)
    async with resting(await loaded(ours[:250])):
        before = site.memory()
        async with resting(await loaded(ours[250:1250])):
            figures["kb_a_socket"] = (site.memory() - before) / 2000 / 1000
            async with resting(await loaded(ours[1250:])):
                await asyncio.sleep(5)
                figures["core_share_at_5000"] = await idle_cpu(site, 60)
    # A move makes a match live, and its pages then get a heartbeat every 4 s.
    before = site.memory()
    await few_at_a_time(table.roll_first() for table in ours)
    figures["kb_more_after_a_move"] = (site.memory() - before) / 5000 / 1000
    async with resting(ours):
        figures["core_share_at_5000_live"] = await idle_cpu(site, 16)
    await close(ours)
    return figures


async def long_matches(site: Ours) -> Figures:
    tables = {actions: await opened(await seeded(site, 30, "barakatta", actions)) for actions in (10, 1000)}
    rounds: dict[int, list[float]] = {actions: [] for actions in tables}
    for _ in range(4):
        for actions, each in tables.items():
            rounds[actions].append((await play(site, each, 20, moves=12, replace=False)).cpu_ms)
    await close(tables[10] + tables[1000])
    return {
        "cpu_ratio_1000_to_10": median(rounds[1000][1:]) / median(rounds[10][1:]),
        **await reconnect_and_replay(site),
    }


async def reconnect_and_replay(site: Ours) -> Figures:
    """CPU at action 1,000 against action 10: to come back two actions behind, and for a step of the replay."""

    async def reconnect(table: OurTable, actions: int) -> None:
        for page in table.pages:
            page.version = actions - 2
        await (await table.open()).close()

    async def step(table: OurTable, actions: int) -> None:
        for back in range(1, 5):
            address = f"{site.url}/matches/{table.pages[0].match_id}/?at={actions - back}"
            async with site.http.get(address, headers={"Accept": "application/json"}) as response:
                assert (await response.json())["at"] == actions - back

    async def cost(work: Callable[[OurTable, int], Awaitable[None]], actions: int) -> float:
        before = site.cpu()
        for table in tables[actions]:
            await work(table, actions)
        return site.cpu() - before

    tables = {actions: await seeded(site, 20, "barakatta", actions) for actions in (10, 1000)}
    return {
        f"{work.__name__}_ratio_1000_to_10": median([await cost(work, 1000) / await cost(work, 10) for _ in range(5)])
        for work in (reconnect, step)
    }


async def page_ms(site: Ours, path: str, session: str = "", times: int = 7) -> float:
    waits, headers = [], {"Cookie": f"sessionid={session or site.regular[1]}"}
    for _ in range(times):
        began = time.perf_counter()
        async with site.http.get(site.url + path, headers=headers) as response:
            assert response.status == 200
            await response.read()
        waits.append(1000 * (time.perf_counter() - began))
    return median(waits)


async def stored_matches(empty: Ours, full: Ours) -> Figures:
    """100,000 finished matches, 5,000 of them one player's, against that player's 20 alone."""
    ratios = {}
    for name, query in [
        ("profile", ""),
        ("filtered", "?game=goose&result=won&since=2020-01-01"),
        ("by_opponent", "?opponent={0}"),
        ("by_an_opponent_never_met", "?opponent={1}"),
        ("home", None),
    ]:
        paths = [
            "/"
            if query is None
            else f"/players/{site.regular[0]}/{query.format(site.players[0][0], site.players[-1][0])}"
            for site in (empty, full)
        ]
        times = [[await page_ms(site, path) for site, path in zip((empty, full), paths, strict=True)] for _ in range(3)]
        ratios[f"page_ratio_{name}"] = median(large / small for small, large in times)
    async with crowd(empty, 50) as first, crowd(full, 50) as second:
        costs = [[(await each.play(2.5)).cpu_ms for each in (first, second)] for _ in range(3)]
    return {"cpu_ratio_100000_to_none": median(large / small for small, large in costs), **ratios}


async def rooms(site: Ours) -> Figures:
    """A room of 50 people with 5,000 finished matches, 8 under way and 500 messages, against a new one."""
    both, figures = await asyncio.to_thread(site.seed, "rooms", 50, 5000), {}
    for name, more in [("room", ""), ("score_book", "scores/"), ("matches", "matches/")]:
        times = [[await page_ms(site, path + more, session) for path, session in both] for _ in range(9)]
        figures[f"page_ratio_{name}"] = median(large / small for small, large in times)
        figures[f"page_ms_{name}"] = median(large for _, large in times)
    # A new person makes the score book count again, as a finished match does.
    firsts = []
    for number in range(3):
        for path, session in both:
            await site.post(session, f"{path}add/", nickname=f"Child {number}")
        small, large = [await page_ms(site, f"{path}scores/", session, times=1) for path, session in both]
        firsts.append(large / small)
    figures["page_ratio_score_book_after_a_change"] = median(firsts)
    return figures


async def spectators(site: Ours) -> Figures:
    """Twenty visitors at each of ten matches."""
    tables, costs = await opened(await seeded(site, 10, "barakatta", 10)), []
    for _ in range(3):
        alone = await play(site, tables, 2, replace=False)
        watchers = [OurTable(site, table.pages[0].match_id, [""] * 20, table.pages[0].version) for table in tables]  # type: ignore[attr-defined]
        async with resting(await opened(watchers)):
            watched = await play(site, tables, 2, replace=False)
        await close(watchers)
        costs.append((watched.cpu_ms / alone.cpu_ms - 1) / 20)
    await close(tables)
    return {"moves_worth_of_cpu_each": median(costs)}


async def bots(site: Ours) -> Figures:
    """The p99 of twenty matches between people, beside ten against the expert at its quickest pace."""

    async def against_expert(session: str) -> OurTable:
        await site.post(session, "/settings/pace/", speed="instant")
        path = await site.post(session, "/play/computer/", game="barakatta", level="expert")
        return await OurTable(site, path.split("/")[2], [session]).open()

    async def answer(table: OurTable) -> None:
        (page,) = table.pages
        while True:
            if choices := page.choices():
                await asyncio.sleep(0.3)
                await page.play(random.choice(choices))
            await table.next_frame(page)

    experts, ratios = [await against_expert(site.players.pop()[1]) for _ in range(10)], []
    async with crowd(site, 20) as people:
        for _ in range(4):
            alone = await people.play(4, pause=0.25)
            tasks = [asyncio.create_task(answer(table)) for table in experts]
            beside = await people.play(4, pause=0.25)
            for task in tasks:
                task.cancel()
            ratios.append(beside.wait_ms(0.99) / alone.wait_ms(0.99))
    await close(experts)
    return {
        "p99_ratio": median(ratios[1:]),
        "actions_in_expert_matches": sum(table.pages[0].version for table in experts),
    }


async def town(village: Ours, site: Ours) -> Figures:
    """A site with 200 players and one with 2,000 take turns. Then the larger one is killed, and started again.

    The players are on two-minute clocks, and each match moves every 5 s.
    """
    small = Crowd(village, await seeded(village, 100, "barakatta", 20, clock=120), replace=False)
    large = Crowd(site, await seeded(site, 1000, "barakatta", 20, clock=120), replace=False)
    async with small.at_rest, large.at_rest:
        for each in (small, large):
            await each.at_rest.enter_async_context(resting(await opened(each.tables)))
        # A pause in which these clients collect their own garbage would count as the site's.
        gc.freeze()
        # All the rounds end within two minutes, so that no clock runs out.
        rounds = [(await small.play(15, pause=5), await large.play(10, pause=5)) for _ in range(3)]
        gc.unfreeze()
    await close(small.tables)
    waiting, shares = large.tables, [many.cpu / many.seconds for _, many in rounds]
    ratios = [many.wait_ms(0.99) / few.wait_ms(0.99) for few, many in rounds]

    refreshes: list[asyncio.Task[None]] = []

    async def come_back(table: OurTable, page: RemotePage) -> None:
        # The same back-off as in static/js/site/connection.js.
        for failures in itertools.count():
            await asyncio.sleep(min(0.3 * 2**failures, 1 if page.choices() else 2) * random.uniform(0.5, 1.5))
            with suppress(OSError, WebSocketException):
                await table.reconnect(page)
                refreshes.append(asyncio.create_task(table.refresh(page)))
                return

    async def restart() -> float:
        await asyncio.to_thread(site.start)
        return time.perf_counter() - began

    site.stop()
    began = time.perf_counter()
    started, *_ = await asyncio.gather(restart(), *(come_back(each, page) for each in waiting for page in each.pages))
    back = time.perf_counter() - began
    for task in refreshes:
        if not task.cancel():
            task.result()
    await close(waiting)
    return {
        **medians([many for _, many in rounds]),
        "core_share": median(shares),
        "lowest_share": min(shares),
        "highest_share": max(shares),
        "p99_ms_with_200": median(few.wait_ms(0.99) for few, _ in rounds),
        "p99_ratio_2000_to_200": median(ratios),
        "lowest_ratio": min(ratios),
        "highest_ratio": max(ratios),
        "seconds_to_start": started,
        "seconds_from_kill_to_all_back": back,
    }


async def processes(site: Ours, stack: ExitStack) -> Figures:
    """CPU for a move with one, two and four processes in use, in turns. Each has 32 players.

    With two or four, the players of a match are on different ones. What the four use when idle is not counted.
    """
    site.services += (others := [stack.enter_context(AnotherServer(site)) for _ in range(3)])
    ports, crowds = [server.port for server in (site, *others)], {}
    async with AsyncExitStack() as at_rest:
        for count in (1, 2, 4):
            tables = await seeded(site, 16 * count, "barakatta", 10)
            for number, table in enumerate(tables):
                table.ports = [ports[(number + seat) % count] for seat in range(2)]
            crowds[count] = crowd_of = Crowd(site, await opened(tables), replace=False)
            await at_rest.enter_async_context(crowd_of.at_rest)
            await crowd_of.play(2, pause=0.05)
        costs: dict[int, list[float]] = {count: [] for count in crowds}
        for _ in range(5):
            idle = await idle_cpu(site, 2)
            for count, each in crowds.items():
                played = await each.play(4, pause=0.5)
                costs[count].append(1000 * (played.cpu - idle * played.seconds) / len(played.waits))
    await close(table for each in crowds.values() for table in each.tables)
    ratios = [four / two for two, four in zip(costs[2], costs[4], strict=True)]
    return {f"cpu_ms_with_{count}": median(each) for count, each in costs.items()} | {
        "cpu_ratio_4_to_2": median(ratios)
    }


async def soak(site: Ours) -> Figures:
    """The server's memory after each tenth of 100,000 moves and 10,000 reconnections."""
    tables, memory = await few_at_a_time(site.new_table() for _ in range(50)), []
    for _ in range(10):
        await play(site, tables, 600, moves=200)
        for _ in range(10):
            await close(tables)
            await opened(tables)
        memory.append(round(site.memory() / 1e6, 1))
    await close(tables)
    return {"megabytes": memory}

"""Plays matches on a site for a while, and measures the cost."""

import asyncio
import random
import time
from collections.abc import AsyncIterator, Awaitable, Iterable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, field
from statistics import median
from typing import TypeVar

from .sites import Site, Table

T = TypeVar("T")


@dataclass
class Round:
    seconds: float = 0
    cpu: float = 0
    waits: list[float] = field(default_factory=list)
    sizes: list[int] = field(default_factory=list)

    @property
    def cpu_ms(self) -> float:
        return 1000 * self.cpu / len(self.waits)

    def wait_ms(self, share: float) -> float:
        return 1000 * sorted(self.waits)[int(share * (len(self.waits) - 1))]

    def figures(self) -> dict[str, float]:
        return {
            "cpu_ms": self.cpu_ms,
            "moves_a_second": len(self.waits) / self.seconds,
            "p50_ms": self.wait_ms(0.5),
            "p99_ms": self.wait_ms(0.99),
            "mean_bytes": sum(self.sizes) / len(self.sizes),
            "most_bytes": max(self.sizes),
        }


def medians(rounds: Sequence[Round]) -> dict[str, float]:
    figures = [each.figures() for each in rounds]
    return {name: round(median(each[name] for each in figures), 2) for name in figures[0]}


async def few_at_a_time(works: Iterable[Awaitable[T]], most: int = 20) -> list[T]:
    slots = asyncio.Semaphore(most)

    async def one(work: Awaitable[T]) -> T:
        async with slots:
            return await work

    return await asyncio.gather(*map(one, works))


async def play(
    site: Site,
    tables: list[Table],
    seconds: float,
    pause: float = 0,
    moves: int = 10**9,
    replace: bool = True,
) -> Round:
    """Moves at each table as soon as it can, or once every `pause` seconds.

    A finished table is replaced by a new one.
    """
    result, began, cpu = Round(), time.perf_counter(), site.cpu()

    async def keep_playing(index: int) -> None:
        await asyncio.sleep(random.uniform(0, pause))
        for _ in range(moves):
            if time.perf_counter() > began + seconds or (tables[index].is_over and not replace):
                return
            if tables[index].is_over:
                await tables[index].close()
                tables[index] = await site.new_table()
            wait, sizes = await tables[index].move()
            result.waits.append(wait)
            result.sizes += sizes
            await asyncio.sleep(min(pause, max(began + seconds - time.perf_counter(), 0)))

    await asyncio.gather(*map(keep_playing, range(len(tables))))
    result.seconds, result.cpu = time.perf_counter() - began, site.cpu() - cpu
    return result


@asynccontextmanager
async def resting(tables: Iterable[Table]) -> AsyncIterator[None]:
    tasks = [asyncio.create_task(table.rest()) for table in tables]
    try:
        yield
        assert not any(task.done() for task in tasks), "An idle connection was dropped."
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)


class Crowd:
    """Tables that play in rounds, and rest between them."""

    def __init__(self, site: Site, tables: list[Table], replace: bool = True) -> None:
        self.site, self.tables, self.replace, self.at_rest = site, tables, replace, AsyncExitStack()

    async def play(self, seconds: float, pause: float = 0) -> Round:
        await self.at_rest.aclose()
        result = await play(self.site, self.tables, seconds, pause, replace=self.replace)
        await self.at_rest.enter_async_context(resting(self.tables))
        return result


@asynccontextmanager
async def crowd(site: Site, count: int) -> AsyncIterator[Crowd]:
    """Yields `count` tables.

    Each has played a random number of moves, to warm the site up and spread out their ends.
    """
    tables = await few_at_a_time(site.new_table() for _ in range(count))
    await asyncio.gather(*(play_a_little(table) for table in tables))
    gathered = Crowd(site, tables)
    async with gathered.at_rest:
        await gathered.play(1)
        yield gathered
    await close(tables)


async def play_a_little(table: Table) -> None:
    for _ in range(random.randrange(25)):
        if not table.is_over:
            await table.move()


async def close(tables: Iterable[Table]) -> None:
    await few_at_a_time((table.close() for table in tables), 200)

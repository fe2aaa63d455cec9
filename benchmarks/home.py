"""What a family's own server costs, and how long one person waits for the heavier things. On SQLite."""

import asyncio
import random
import time
from statistics import median
from typing import Any

import psutil

from games.engine.processes import UNUSED_AFTER

from .greed import fetch, timed
from .scale import idle_cpu, seeded
from .sites import Ours, OurTable


def megabytes(site: Ours) -> float:
    """Memory that the processes share is counted once."""
    return site.total(lambda process: process.memory_full_info().pss) / 1e6


async def host(site: Ours) -> dict[str, Any]:
    """One person plays the expert at the usual pace. Then the site is left alone."""
    session = site.regular[1]
    path = await site.post(session, "/play/computer/", game="barakatta", level="expert")
    await fetch(site, path, session)
    table = await OurTable(site, path.split("/")[2], [session]).open()
    (page,), began, cpu = table.pages, time.monotonic(), site.cpu()
    # The expert's process starts only when the expert first has a choice.
    while time.monotonic() < began + 45 or not psutil.Process(site.process.pid).children():
        if choices := page.choices():
            await asyncio.sleep(1)
            await page.play(random.choice(choices))
        await table.next_frame(page)
    playing = {"core_share_playing": (site.cpu() - cpu) / (time.monotonic() - began), "mb_playing": megabytes(site)}
    await table.close()
    await asyncio.sleep(UNUSED_AFTER + 25)
    return playing | {"core_share_idle": await idle_cpu(site, 20), "mb_idle": megabytes(site)}


async def report(site: Ours) -> dict[str, Any]:
    """Seconds from the end of a Standard match until its report says something about it, and until it is whole."""

    async def until_shown(page: Any, *marks: str) -> None:
        while True:
            html = (await fetch(site, f"/matches/{page.match_id}/report/", page.session))[1]
            if any(f'id="{mark}"' in html for mark in marks):
                return
            await asyncio.sleep(0.2)

    first, whole = [], []
    for table in await seeded(site, 3, "barakatta"):
        await table.open()
        while not table.is_over:
            await table.move()
        first.append(await timed(until_shown(table.pages[0], "result", "summary")))
        whole.append(first[-1] + await timed(until_shown(table.pages[0], "summary")))
        await table.close()
    return {"first_content_s": median(first), "whole_s": median(whole)}


async def deletion(site: Ours) -> dict[str, Any]:
    """An account with 20,000 friends, and an unfinished match with each."""
    _, session = await asyncio.to_thread(site.seed, "crowded", 20_000)
    return {"answered_s": await timed(site.post(session, "/settings/delete/", confirm="yes"))}

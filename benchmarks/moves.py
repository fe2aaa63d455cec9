"""What a move costs, beside boardgame.io: `make bench`. docs/performance.md gives the method."""

import argparse
import asyncio
import json
import sys
import time
from collections import defaultdict
from contextlib import AsyncExitStack, ExitStack
from itertools import product
from statistics import median
from typing import Any

import aiohttp

from config.ops.network import raise_open_file_limit

from . import greed, home, scale
from .load import Round, crowd, medians
from .sites import Ours, Peer, Site

USUAL: tuple[str, ...] = ("peer", "idle", "long", "stored", "rooms", "spectators", "bots", "town", "processes")
USUAL += ("host", "report", "deletion")
TIME_LIMIT = 300
"""Seconds, for each part."""
ROUNDS = 7


async def beside_the_peer(stack: ExitStack, http: aiohttp.ClientSession) -> dict[str, Any]:
    sites: dict[str, Site] = {
        "embedded": Ours(stack, http),
        "peer": Peer(stack, http),
        "postgres": Ours(stack, http, is_larger=True),
        "peer_in_memory": Peer(stack, http, is_stored=False),
        "barakatta_embedded": Ours(stack, http, game="barakatta"),
    }
    rounds: dict[str, list[Round]] = defaultdict(list)
    async with AsyncExitStack() as open_crowds:
        busy = {name: await open_crowds.enter_async_context(crowd(site, 50)) for name, site in sites.items()}
        alone = {name: await open_crowds.enter_async_context(crowd(sites[name], 1)) for name in list(sites)[:3]}
        for _ in range(ROUNDS):
            for name, each in busy.items():
                rounds[name].append(await each.play(1 if name == "peer_in_memory" else 3))
            for name, each in alone.items():
                # The pause lets the peer finish saving, which it does after it has told the players.
                rounds[f"{name}_one_match"].append(await each.play(2, pause=0.01))
    figures = {name: medians(each) for name, each in rounds.items()}
    for name, size in product(("embedded", "postgres"), ("", "_one_match")):
        pairs = zip(rounds[name + size], rounds[f"peer{size}"], strict=True)
        ratios = [ours.cpu_ms / theirs.cpu_ms for ours, theirs in pairs]
        figures[name + size] |= {"cpu_ratio": median(ratios), "lowest": min(ratios), "highest": max(ratios)}
    return figures


async def measure(part: str, stack: ExitStack, http: aiohttp.ClientSession) -> dict[str, Any]:
    if part == "peer":
        return await beside_the_peer(stack, http)
    if part == "stored":
        sites = [Ours(stack, http, history=history) for history in [(20, 20), (5000, 100_000)]]
        return {part: await scale.stored_matches(*sites)}
    if part == "processes":
        return {part: await scale.processes(Ours(stack, http, is_larger=True), stack)}
    site = Ours(stack, http)
    if part == "idle":
        return {part: await scale.idle_sockets(site, Peer(stack, http))}
    if part == "town":
        return {part: await scale.town(Ours(stack, http), site)}
    works = {
        "long": scale.long_matches,
        "rooms": scale.rooms,
        "spectators": scale.spectators,
        "bots": scale.bots,
        "host": home.host,
        "report": home.report,
        "deletion": home.deletion,
        "soak": scale.soak,
        "greed": greed.greed,
    }
    return {part: await works[part](site)}


async def run(parts: list[str]) -> dict[str, Any]:
    results: dict[str, Any] = {}
    # Node closes a connection that has been idle for 5 s.
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(keepalive_timeout=2)) as http:
        for part in parts:
            began = time.monotonic()
            with ExitStack() as stack:
                try:
                    found = await asyncio.wait_for(
                        measure(part, stack, http), TIME_LIMIT * (5 if part in ("soak", "greed") else 1)
                    )
                except TimeoutError:
                    print(f"{part} was not measured, because it took too long.")
                    continue
            for name, figures in found.items():
                results[name] = {
                    key: round(value, 3) if isinstance(value, float) else value for key, value in figures.items()
                }
                print(
                    f"{name:22}",
                    "  ".join(f"{key} {value}" for key, value in results[name].items()),
                    flush=True,
                )
            print(f"({part} took {time.monotonic() - began:.0f} s)", file=sys.stderr)
    return results


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.moves", description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(USUAL)}, which is the default, soak and greed")
    parts = parser.parse_args().parts or list(USUAL)
    if unknown := set(parts) - {*USUAL, "soak", "greed"}:
        parser.error(f"there is no part named {unknown.pop()}")
    raise_open_file_limit()
    results = asyncio.run(run(parts))
    ours = ("embedded", "postgres") if "peer" in results else ()
    ratios = {f"cpu_ratio_{name}": results[name]["cpu_ratio"] for name in ours}
    print(json.dumps(ratios | results))


if __name__ == "__main__":
    main()

"""What a move costs, beside boardgame.io: `make bench`. docs/performance.md gives the method."""

import argparse
import asyncio
import json
import sys
import time
from collections import defaultdict
from contextlib import AsyncExitStack, ExitStack
from typing import Any

import aiohttp

from config.ops.network import raise_open_file_limit

from . import greed, scale
from .load import Round, crowd, medians
from .sites import Ours, Peer, Site

USUAL = ("peer", "idle", "long", "stored", "rooms", "spectators", "bots", "town")
TIME_LIMIT = 470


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
        for _ in range(3):
            for name, each in busy.items():
                rounds[name].append(await each.play(2 if name == "peer_in_memory" else 4))
            for name, each in alone.items():
                # The pause lets the peer finish saving, which it does after it has told the players.
                rounds[f"{name}_one_match"].append(await each.play(2.5, pause=0.01))
    return {name: medians(each) for name, each in rounds.items()}


async def measure(part: str, stack: ExitStack, http: aiohttp.ClientSession) -> dict[str, Any]:
    if part == "peer":
        return await beside_the_peer(stack, http)
    if part == "stored":
        sites = [Ours(stack, http, history=history) for history in [(20, 20), (5000, 100_000)]]
        return {part: await scale.stored_matches(*sites)}
    site = Ours(stack, http)
    if part == "idle":
        return {part: await scale.idle_sockets(site, Ours(stack, http), Peer(stack, http))}
    works = {
        "long": scale.long_matches,
        "rooms": scale.rooms,
        "spectators": scale.spectators,
        "bots": scale.bots,
        "town": scale.town,
        "soak": scale.soak,
        "greed": greed.greed,
    }
    return {part: await works[part](site)}


async def run(parts: list[str]) -> dict[str, Any]:
    results: dict[str, Any] = {}
    end = time.monotonic() + TIME_LIMIT * (3 if "soak" in parts else 1)
    # Node closes a connection that has been idle for 5 s.
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(keepalive_timeout=2)) as http:
        for part in parts:
            began = time.monotonic()
            with ExitStack() as stack:
                try:
                    found = await asyncio.wait_for(measure(part, stack, http), end - began - 20)
                except TimeoutError:
                    print(f"{part} and what follows it were not measured, for lack of time.")
                    break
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
    ratios = {f"cpu_ratio_{name}": round(results[name]["cpu_ms"] / results["peer"]["cpu_ms"], 3) for name in ours}
    print(json.dumps(ratios | results))


if __name__ == "__main__":
    main()

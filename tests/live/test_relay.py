"""News between processes, over a real Redis."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from redis.asyncio import Redis

from live.relay import Relay
from tests.support.services import PATIENCE


def test_a_process_gets_the_news_of_its_own_groups_and_no_other(redis, settings):
    settings.REDIS_URL = redis.url

    async def scene():
        heard, groups = asyncio.Queue(), {"match.a"}
        sender = Relay({"match.a"}, lambda *news: heard.put(("echo", news)), None)
        listener = Relay(groups, lambda *news: heard.put(news), None)
        tasks = [asyncio.create_task(relay.run()) for relay in (sender, listener)]

        async def subscribed(*counts):
            while (
                tuple(count for _, count in await client.pubsub_numsub("thinnai:match.a", "thinnai:match.b")) != counts
            ):
                pass

        async with asyncio.timeout(PATIENCE), Redis.from_url(redis.url) as client:
            await subscribed(2, 0)
            sender.post("match.b", {"n": 1})
            sender.post("match.a", {"n": 2})
            found = [await heard.get()]
            groups ^= {"match.a", "match.b"}
            for group in ("match.a", "match.b"):
                listener.group_changed(group)
            await subscribed(1, 1)
            sender.post("match.a", {"n": 3})
            sender.post("match.b", {"n": "நான்கு"})
            found.append(await heard.get())
        for task in tasks:
            task.cancel()
        return found

    with ThreadPoolExecutor(1) as thread:
        assert thread.submit(asyncio.run, scene()).result() == [("match.a", {"n": 2}), ("match.b", {"n": "நான்கு"})]

import asyncio
import itertools
import random
import re
import sys
import time
from collections import Counter
from contextlib import ExitStack, suppress

from django.conf import settings
from django.core.management import call_command
from django.db import connection

from accounts.models import User
from games.models import Action, Match
from tests.settings import services
from tests.support.server import Server, Worker, migrated_site
from tests.support.sockets import session_of

from . import checks, players

TO_RECOVER = 15
OUTAGE = 35
"""Longer than the clock of the matches."""
TIME_LIMIT = 600
ORPHAN = re.compile(r"Traceback .*\n(?:  .*\n)*    .*load\(from_parent\)\n(?:  .*\n)*EOFError.*")
"""What Python prints in a child whose parent was killed just as it started the child."""


class Chaos:
    def __init__(self, servers, workers, is_short):
        self.servers, self.workers, self.is_short = servers, workers, is_short
        self.pages, self.faults, self.failures, self.slowest = [], Counter(), [], 0
        self.numbers, self.has_broken_everything = itertools.count(), False
        self.users = [User.objects.create_user(f"player{number}", speed="instant") for number in range(30)]
        for user in self.users:
            user.session = session_of(user)

    async def table(self):
        while (number := next(self.numbers)) < (8 if self.is_short else 200) or not self.has_broken_everything:
            self.pages += (pages := await players.new_match(number, self.users))
            await asyncio.gather(*(page.play_to_the_end(self.servers) for page in pages))

    async def down(self, things, seconds):
        for thing in things:
            await asyncio.to_thread(thing.kill if isinstance(thing, Server) else thing.stop)
        await asyncio.sleep(seconds)
        await asyncio.gather(*(asyncio.to_thread(thing.start) for thing in things))

    async def drop_connections(self):
        for page in self.pages:
            if random.random() < 0.5:
                page.drop()

    def kinds(self):
        kinds = {
            "server killed": lambda: self.down([random.choice(self.servers)], 0.5),
            "connections dropped": self.drop_connections,
        }
        if services:
            kinds["worker killed"] = lambda: self.down([random.choice(self.workers)], 0.5)
            kinds["Redis restarted"] = lambda: self.down([services["REDIS_URL"]], 3)
            kinds["PostgreSQL restarted"] = lambda: self.down([services["DATABASE_URL"]], 3)
        return kinds

    async def break_things(self):
        faults = list(self.kinds().items()) * (1 if self.is_short else 3)
        if not self.is_short:
            faults.append(("every server down past the clock", lambda: self.down(self.servers, OUTAGE)))
        for name, fault in random.sample(faults, len(faults)):
            await asyncio.sleep(random.uniform(1, 3))
            await fault()
            self.faults[name] += 1
            seconds = await self.recovery()
            print(f"{name}: every client had the true board {seconds:.1f} s after recovery", file=sys.stderr)
            if seconds > TO_RECOVER:
                self.failures.append(f"{name}: clients were not up to date within {TO_RECOVER} s")
            self.slowest = max(self.slowest, seconds)
        self.has_broken_everything = True

    async def recovery(self):
        """Until each client is connected, and has all that was stored when the fault ended."""
        began = time.monotonic()
        truth = await players.persistently(lambda: {match.pk: match.stamp for match in Match.objects.all()})
        behind = list(self.pages)
        while behind and time.monotonic() - began < 2 * TO_RECOVER:
            await asyncio.sleep(0.1)
            behind = [
                page
                for page in behind
                if not (page.is_over or (page.is_live and page.stamp >= truth.get(page.match_id, 0)))
            ]
        return time.monotonic() - began

    async def run(self):
        tables = [self.table() for _ in range(8 if self.is_short else 20)]
        with suppress(TimeoutError):
            await asyncio.wait_for(asyncio.gather(self.break_things(), *tables), TIME_LIMIT)


def run(is_short, is_default):
    if not (is_default or services):
        sys.exit("This needs PostgreSQL and Redis: `apt install postgresql redis-server`.")
    if is_default:
        migrated_site(settings.DATA_DIR)
    else:
        call_command("migrate", verbosity=0)
    servers = [Server(THINNAI_WORKER="yes")] if is_default else [Server(), Server()]
    workers = [] if is_default else [Worker(), Worker()]
    with ExitStack() as stack:
        for process in servers + workers:
            stack.callback(process.kill)
            process.start()
        chaos = Chaos(servers, workers, is_short)
        # This thread's connection would not outlive a restart of the database.
        connection.close()
        asyncio.run(chaos.run())
    logs = ORPHAN.sub("", "".join(process.log() for process in servers + workers))
    failures = chaos.failures + checks.everything(chaos.pages)
    if "Traceback" in logs:
        failures.append(f"a process logged an error that it did not expect:\n{logs[logs.index('Traceback') :][:3000]}")
    counts = {"matches": Match.objects.count(), "actions": Action.objects.count(), "faults": chaos.faults}
    counts["undos"] = sum(Match.objects.values_list("undos", flat=True))
    return {**counts, "slowest_recovery_seconds": round(chaos.slowest, 1), "failures": failures}

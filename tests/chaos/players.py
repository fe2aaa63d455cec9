"""Clients that behave as the page does: they reconnect to any server, and repeat a move that went unanswered."""

import asyncio
import random
import time

from django.db import Error, connection
from websockets.exceptions import WebSocketException

from games.models import Match, new_token
from games.rules import options_of, rules_for
from games.services import Entrant, start_match
from tests.support.remote import RemotePage

SILENCE, PATIENCE = 9, 3
LONGEST = 50
"""Barakatta is resigned after this many actions."""
BOT = Entrant("Myna", None, bot="careful")


async def persistently(work):
    """On a thread, again and again until the database is there."""

    def attempt():
        try:
            return work()
        finally:
            connection.close()

    while True:
        try:
            return await asyncio.to_thread(attempt)
        except Error:
            await asyncio.sleep(0.5)


class Player(RemotePage):
    def __init__(self, match, user):
        super().__init__(match.pk, user.session)
        self.user_id, self.resigns = user.pk, match.game == "barakatta"
        self.is_live = False

    async def play_to_the_end(self, servers):
        while not self.is_over:
            try:
                await asyncio.wait_for(self.connect(random.choice(servers).port), SILENCE)
                await self._play()
            except (OSError, WebSocketException):
                await asyncio.sleep(random.uniform(0.3, 2))
            finally:
                self.drop()

    async def _play(self):
        sent_at = sent_version = None
        while not self.is_over:
            wait = SILENCE if sent_at is None else sent_at + PATIENCE - time.monotonic()
            message = self.take(await asyncio.wait_for(self.socket.recv(), wait))
            kind = message["type"]
            self.is_live |= kind == "match"
            if (kind == "refused" and "try again" in message["reason"]) or self.stamp != sent_version:
                sent_at = None
            if self.is_live and sent_at is None and (choices := self.choices_with_undo()):
                await asyncio.sleep(random.uniform(0, 0.15) + (kind == "refused"))
                is_long = self.resigns and self.version > LONGEST and self.choices()
                await self.play("resign" if is_long else random.choice(choices))
                sent_at, sent_version = time.monotonic(), self.stamp

    def choices_with_undo(self):
        return ["undo"] if self.parts.get("undo") and random.random() < 0.25 else self.choices()

    def drop(self):
        self.is_live = False
        if self.socket:
            self.socket.transport.abort()


async def new_match(number, users):
    """A mixture of games, tables, clocks, ratings and bots. Gives its players."""
    kind = number % 8
    people = random.sample(users, {0: 3, 1: 1, 2: 1}.get(kind, 2))
    rules = rules_for("barakatta" if kind in (2, 3, 4) else "goose")
    entrants = [*map(Entrant.of, people), BOT][: max(len(people), 2)]
    terms = {
        "id": new_token(),
        "game": rules.name,
        "options": options_of(rules),
        "clock": 30,
        "is_rated": kind in (3, 4),
    }
    match = await persistently(lambda: Match.objects.filter(pk=terms["id"]).first() or start_match(entrants, **terms))
    return [Player(match, user) for user in people]

"""A match while it is being changed: locked, changed in memory, then stored and announced as one."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from games.models import Action, Match, Seat
from games.records import dice
from games.rules import AnyRules
from games.signals import match_finished, turn_began
from games.snapshots import Entry, Update, snapshot_of
from live import metrics, statements
from live.hub import announce
from live.statements import Select

from .results import save_results

logger = logging.getLogger(__name__)
PACES = {"slow": 1.6, "normal": 1, "fast": 0.5, "instant": 0.1}
_lock = Select(lambda pk: Match.objects.select_for_update(no_key=True).filter(pk=pk))
seats_of = Select(
    lambda pk: Seat.objects.filter(match=pk).annotate(
        speed=F("user__speed"), by_email=F("user__notify_by_email"), by_push=F("user__notify_by_push")
    )
)
"""With what a move needs to know of each seat's user."""


def match_group(match_id: str) -> str:
    return f"match.{match_id}"


@contextmanager
def table_of(match_id: str) -> Iterator["Table"]:
    """Whatever is done to the table is stored whole, or not at all if the block raises."""
    began = time.monotonic()
    with transaction.atomic():
        table = Table(_lock.get(match_id))
        yield table
        if table.changes or table.actions:
            table.store()
    metrics.count_moves(len(table.actions), time.monotonic() - began)


class Table:
    def __init__(self, match: Match) -> None:
        self.match = match
        self.seats = seats_of(match.pk)
        self.rules: AnyRules = match.rules
        self.position = self.rules.load(match.position)
        self.now = timezone.now()
        self.changes: set[str] = set()
        self.actions: list[Action] = []
        self.entries: list[Entry] = []
        self.turn_passed = False

    def change(self, **fields: Any) -> None:
        """With no fields, this only tells viewers to look again."""
        self.changes |= {"revision", *fields}
        for name, value in fields.items():
            setattr(self.match, name, value)

    def draw(self, seat: int, salt: str = "") -> str:
        """The next roll or throw. A seat's salt is fixed by its first one."""
        thrower = self.seats[seat]
        if thrower.salt is None:
            thrower.salt = salt
            statements.update(thrower, ["salt"])
        entropy = dice.entropy(self.match.seed, self.match.throws, [each.salt or "" for each in self.seats])
        self.change(throws=self.match.throws + 1)
        return self.rules.draw(entropy)

    def append(self, seat: int, text: str, source: str) -> None:
        self.position, events = self.rules.apply(self.position, text)
        number = self.match.version + len(self.actions)
        self.actions.append(
            Action(match_id=self.match.pk, number=number, seat=seat, text=text, source=source, created=self.now)
        )
        self.entries.append(Entry(number, seat, source, events))
        self.turn_passed |= any(event.kind == "turn" for event in events)

    def update(self) -> Update:
        return Update(snapshot_of(self.match, self.seats, self.position), tuple(self.entries))

    def _wind_clock(self) -> None:
        match = self.match
        if self.turn_passed:
            self.change(turn_began_at=match.version, is_reminded=False)
        if self.position.outcome:
            self.change(deadline=None)
        elif match.deadline and (self.turn_passed or not match.clock):
            self.change(deadline=self.now + match.time_allowed)

    def _call_bot(self) -> None:
        """A bot waits for as long as people need to follow what has just happened."""
        if self.position.turn is not None and self.seats[self.position.turn].bot:
            pace = max((PACES[vars(seat)["speed"]] for seat in self.seats if seat.user_id), default=1)
            seconds = pace * (0.7 + 0.25 * min(len(self.entries[-1].events), 8))
            self.change(bot_due=self.now + timedelta(seconds=seconds))
        elif self.match.bot_due:
            self.change(bot_due=None)

    def store(self) -> None:
        match, outcome = self.match, self.position.outcome
        self.change(revision=match.revision + 1)
        if self.actions:
            for action in self.actions:
                statements.insert(action)
            self.change(
                version=match.version + len(self.actions),
                position=self.rules.dump(self.position),
                turn=self.position.turn,
                moved=self.now,
            )
            self._wind_clock()
            self._call_bot()
            if outcome:
                self.change(winner=outcome.winner, reason=outcome.reason.value, finished=self.now)
        statements.update(match, self.changes)
        if self.actions and outcome:
            logger.info("Match %s ended: %s", match.id, match.reason)
            save_results(match, self.seats)
            match_finished.send(Match, match=match, seats=self.seats)
        elif self.turn_passed:
            turn_began.send(Match, match=match, seats=self.seats)
        news = {"type": "match", "id": match.id, "revision": match.revision, "update": self.update().dump()}
        announce(
            match_group(match.id),
            {**news, "turn_passed": self.turn_passed or "is_reminded" in self.changes, "over": bool(outcome)},
        )

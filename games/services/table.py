"""A match while it is being changed: locked, changed in memory, then stored and announced as one."""

import logging
import time
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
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
_to_change = Match.objects.defer("start", "commitment", "created", "moved")
_lock = Select(lambda pk: _to_change.select_for_update(no_key=True).filter(pk=pk))
_lock_free = Select(lambda *pks: _to_change.select_for_update(no_key=True, skip_locked=True).filter(pk__in=pks))
seats_of = Select(
    lambda *pks: Seat.objects.filter(match__in=pks).annotate(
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
        table = Table(_lock.get(match_id), seats_of(match_id))
        yield table
        _store([table])
    metrics.count_moves(len(table.actions), time.monotonic() - began)


@contextmanager
def free_tables(match_ids: Collection[str]) -> Iterator[dict[str, "Table"]]:
    """Those that nobody else has locked, in one transaction. One that is taken out of the dict is not stored."""
    began = time.monotonic()
    with transaction.atomic():
        matches, seats = _lock_free.among(match_ids), defaultdict(list)
        for seat in seats_of.among([match.id for match in matches]):
            seats[seat.match_id].append(seat)
        tables = {match.id: Table(match, seats[match.id]) for match in matches}
        yield tables
        _store(tables.values())
    for table in tables.values():
        metrics.count_moves(len(table.actions), time.monotonic() - began)


def _store(tables: Iterable["Table"]) -> None:
    changed = [table for table in tables if table.changes or table.actions]
    for table in changed:
        table.settle()
    statements.insert(*(action for table in changed for action in table.actions))
    statements.update_each((table.match, table.changes) for table in changed)
    statements.update_each((seat, ["salt", "misses"]) for table in changed for seat in table.changed_seats)
    for table in changed:
        table.make_known()


class Table:
    def __init__(self, match: Match, seats: Sequence[Seat]) -> None:
        self.match, self.seats = match, seats
        self.rules: AnyRules = match.rules
        self.position = self.rules.load(match.position)
        self.now = timezone.now()
        self.changes: set[str] = set()
        self.changed_seats: set[Seat] = set()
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
            self.changed_seats.add(thrower)
        entropy = dice.entropy(self.match.seed, self.match.throws, [each.salt or "" for each in self.seats])
        self.change(throws=self.match.throws + 1)
        return self.rules.draw(entropy)

    def count_misses(self, seat: int, misses: int) -> None:
        self.seats[seat].misses = misses
        self.changed_seats.add(self.seats[seat])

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

    def settle(self) -> None:
        """Bring the match's row into line with its new actions."""
        match, outcome = self.match, self.position.outcome
        self.change(revision=match.revision + 1)
        if self.actions:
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

    def make_known(self) -> None:
        match, outcome = self.match, self.position.outcome
        if self.actions and outcome:
            logger.info("Match %s ended: %s", match.id, match.reason)
            save_results(match, self.seats)
            match_finished.send(Match, match=match, seats=self.seats)
        elif self.turn_passed:
            turn_began.send(Match, match=match, seats=self.seats)
        update = self.update()
        news = {"type": "match", "id": match.id, "revision": match.revision, "over": bool(outcome)}
        news |= {"turn_passed": self.turn_passed or "is_reminded" in self.changes, "update": update.dump()}
        announce(match_group(match.id), news, update=update)

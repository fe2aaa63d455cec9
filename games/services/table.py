"""Changes to a match. It is locked, changed in memory as a Table, then saved and published in one step."""

import logging
import time
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone

from accounts.models import PACES, Speed
from games import checkpoints
from games.models import Action, Match, Seat
from games.records import dice
from games.rules import AnyRules
from games.signals import match_finished, move_undone, turn_began
from games.snapshots import Entry, Update, snapshot_of
from games.sql import insert_actions, locked_matches, seats_with_preferences, update_rows
from live import metrics
from live.hub import publish_on_commit

from .results import save_results

logger = logging.getLogger(__name__)
BOT_PAUSE, BOT_PAUSE_PER_EVENT = 0.7, 0.25
"""Seconds that a bot waits at the usual pace, and how much longer for each of up to 8 events of the last action."""
UNDO_WAIT = 2
"""Seconds that a bot waits at least after a move that can be taken back. The pace is added, so it is usually 3."""


def match_group(match_id: str) -> str:
    return f"match.{match_id}"


@contextmanager
def tables_of(match_ids: Collection[str], wait: bool) -> Iterator[dict[str, "Table"]]:
    """Locks matches, and yields a Table for each id. Saves their changes in one transaction, unless the block raises.

    A table that is removed from the dict is not saved. Without `wait`, a match that is locked elsewhere is left out.
    """
    began = time.monotonic()
    with transaction.atomic():
        locked, seats = locked_matches(match_ids, wait), defaultdict(list)
        for seat in seats_with_preferences([match.pk for match in locked]):
            seats[seat.match_id].append(seat)
        tables = {match.pk: Table(match, seats[match.pk]) for match in locked}
        yield tables
        _store([table for table in tables.values() if table.changes or table.actions])
    for table in tables.values():
        metrics.count_moves(len(table.actions), time.monotonic() - began)


@contextmanager
def table_of(match_id: str) -> Iterator["Table"]:
    with tables_of([match_id], wait=True) as tables:
        if not tables:
            raise Match.DoesNotExist(match_id)
        yield tables[match_id]


def _store(tables: Sequence["Table"]) -> None:
    for table in tables:
        if table.has_undone:
            Action.objects.filter(match=table.match.pk, number__gte=table.match.version).delete()
        table.update_match_fields()
    insert_actions([action for table in tables for action in table.actions])
    update_rows((table.match, table.changes) for table in tables)
    update_rows(
        (seat, ["salt", "misses", "pauses", "has_stand_in"]) for table in tables for seat in table.changed_seats
    )
    for table in tables:
        table.publish()


class Table:
    """A locked match, with its seats and its unsaved changes."""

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
        self.has_moved = False
        """Whether the player in turn has acted. What others do, such as resigning, does not restart the wait."""
        self.has_new_player = False
        """Whether another player must act now, though no turn has ended: as after an undo, or with a stand-in."""
        self.has_undone = False

    def change(self, **fields: Any) -> None:
        """Sets fields of the match. Even with no fields, the revision rises, so viewers get an update."""
        self.changes |= {"revision", *fields}
        for name, value in fields.items():
            setattr(self.match, name, value)

    def draw(self, seat: int, salt: str = "") -> str:
        """Returns the action for the next roll or throw. A seat's first throw fixes its salt."""
        thrower = self.seats[seat]
        if thrower.salt is None:
            thrower.salt = salt
            self.changed_seats.add(thrower)
        entropy = dice.entropy(self.match.latest_seed, self.match.throws, [each.salt or "" for each in self.seats])
        self.change(throws=self.match.throws + 1)
        return self.rules.draw(entropy)

    def count_misses(self, seat: int, misses: int) -> None:
        self.seats[seat].misses = misses
        self.changed_seats.add(self.seats[seat])

    def set_stand_in(self, seat: int, has_stand_in: bool) -> None:
        self.seats[seat].has_stand_in = has_stand_in
        self.count_misses(seat, 0)
        self.change()
        if seat == self.position.turn:
            self.has_new_player = True

    def time_out(self, seat: int, by: int, source: str) -> None:
        """Times a seat out.

        With more than two seats the computer stands in if it may, so that a partner is not left alone and the others
        can go on.
        """
        if len(self.seats) > 2 and not self.seats[seat].bot and self.as_update().match.may_step_away(seat):
            self.set_stand_in(seat, True)
            if seat == self.position.turn:
                self.change(deadline=self.match.deadline and self.now + self.match.time_allowed, is_reminded=False)
        else:
            self.append(by, f"timeout {seat}", source)

    def append(self, seat: int, text: str, source: str) -> None:
        self.has_moved |= seat == self.position.turn
        self.position, events = self.rules.apply(self.position, text)
        number = self.match.version + len(self.actions)
        action = Action(match_id=self.match.pk, number=number, seat=seat, text=text, source=source, created=self.now)
        if checkpoints.is_checkpoint(number):
            action.position = self.rules.dump(self.position)
        self.actions.append(action)
        self.entries.append(Entry(number, seat, source, events))
        self.turn_passed |= any(event.kind == "turn" for event in events)

    def as_update(self) -> Update:
        return Update(snapshot_of(self.match, self.seats, self.position), tuple(self.entries))

    def _update_deadline(self) -> None:
        match = self.match
        if self.turn_passed and match.undo_seat is not None:
            left = match.deadline and (match.deadline - self.now).total_seconds()
            self.change(last_turn=[match.turn_began_at, match.is_reminded, left])
        if self.turn_passed:
            self.change(turn_began_at=match.version, is_reminded=False)
        if self.position.outcome:
            self.change(deadline=None, pause=None, pause_ends=None)
        elif self.turn_passed and (pause := match.current_pause) and pause.stops_play:
            self.change(pause=pause._replace(seconds_left=match.clock))
        elif match.deadline and (self.turn_passed or (self.has_moved and not match.clock)):
            self.change(deadline=self.now + match.time_allowed)

    def _schedule_bot(self) -> None:
        """Sets `bot_due`. The bot waits long enough for people to follow the last action."""
        turn = None if self.match.is_paused else self.position.turn
        if turn is not None and (self.seats[turn].bot or self.seats[turn].has_stand_in):
            seats: Sequence[Any] = self.seats
            # Speech takes its time, however fast the animation is.
            speeds = (Speed.SLOW if seat.read_aloud else seat.speed for seat in seats if seat.user_id)
            pace = max((PACES[speed] for speed in speeds), default=1)
            events = min(len(self.entries[-1].events), 8) if self.entries else 0
            seconds = max(pace, 0.1) * (BOT_PAUSE + BOT_PAUSE_PER_EVENT * events)
            if self.match.undo_seat not in (None, turn):
                seconds = max(seconds, UNDO_WAIT + pace)
            self.change(bot_due=self.now + timedelta(seconds=seconds))
        elif self.match.bot_due:
            self.change(bot_due=None)

    def update_match_fields(self) -> None:
        """Updates the match's fields from its new actions."""
        match, outcome = self.match, self.position.outcome
        self.change(revision=match.revision + 1)
        if self.actions:
            last = self.actions[-1]
            undo_seat = last.seat if not outcome and last.can_be_undone_in(match) else None
            if undo_seat != match.undo_seat or match.undone:
                self.change(undo_seat=undo_seat, undone="")
            self.change(
                version=match.version + len(self.actions),
                position=self.rules.dump(self.position),
                turn=self.position.turn,
                moved=self.now,
            )
            self._update_deadline()
            self._schedule_bot()
            if outcome:
                self.change(winner=outcome.winner, reason=outcome.reason.value, finished=self.now)
        elif self.has_new_player:
            self._schedule_bot()

    def publish(self) -> None:
        """Saves the results if the match has ended, sends the signals, and publishes the update on commit."""
        match, outcome = self.match, self.position.outcome
        if self.actions and outcome:
            logger.info("Match %s ended: %s", match.id, match.reason)
            save_results(match, self.seats)
            match_finished.send(Match, match=match, seats=self.seats)
        elif self.turn_passed:
            turn_began.send(Match, match=match, seats=self.seats)
        elif self.has_undone:
            move_undone.send(Match, match=match)
        update = self.as_update()
        news = {"type": "match", "id": match.id, "revision": match.revision, "over": bool(outcome)}
        news |= {
            "turn_passed": self.turn_passed or self.has_new_player or "is_reminded" in self.changes,
            "update": update.dump(),
        }
        publish_on_commit(match_group(match.id), news, update=update)

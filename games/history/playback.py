"""One interface to a match or an uploaded record, for the pages that replay it."""

import json
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.shortcuts import get_object_or_404

from accounts import names
from accounts.names.lookalikes import told_apart
from games.boards import Board, board_for
from games.models import Match, Source, Upload
from games.records import Record, read_record, replay
from games.records.replaying import first_position
from games.snapshots import Entry, Player, Snapshot, Update, earlier_names, log_of, record_from_log, snapshot_of
from games.sql import seats_with_preferences

LONG = 2000
"""A number of actions that few real matches exceed.

Work on a longer record is queued, so that it delays nobody else.
"""


def source_in(record: Record, number: int) -> str:
    """Returns the source of an upload's action.

    A record marks only the actions that the computer chose for a person.
    """
    return Source.STAND_IN if number in record.stood_in else Source.HINTED if number in record.hinted else ""


@dataclass(frozen=True)
class Playback:
    subject: Match | Upload
    record: Record
    players: tuple[Player, ...]
    log: list[tuple[str, int, str]]
    """The text, seat and source of each action. Empty for an upload."""

    @classmethod
    def of(cls, subject: Match | Upload) -> "Playback":
        if isinstance(subject, Upload):
            record = read_record(json.loads(subject.record))
            shown = [names.one_line(name[:100])[: names.LONGEST] or "?" for name in record.players]
            return cls(subject, record, tuple(map(Player, told_apart(shown))), [])
        seats, log = seats_with_preferences([subject.pk]), log_of(subject)
        record = record_from_log(subject, seats, log)
        return cls(subject, record, snapshot_of(subject, seats).players, log)

    @classmethod
    def find(cls, match_id: str = "", upload_id: str = "") -> "Playback":
        """Loads a match or an upload by its id. Raises Http404."""
        return cls.of(get_object_or_404(Match, pk=match_id) if match_id else get_object_or_404(Upload, pk=upload_id))

    @property
    def match(self) -> Match | None:
        return self.subject if isinstance(self.subject, Match) else None

    @property
    def address(self) -> str:
        return self.subject.get_absolute_url()

    @property
    def board(self) -> Board[Any]:
        return board_for(self.record.rules)

    @property
    def length(self) -> int:
        return len(self.record.actions)

    @property
    def is_being_played(self) -> bool:
        """Whether the match is unfinished on this site. This also holds for an uploaded copy of its record."""
        if self.match:
            return not self.match.finished
        commitment = names.one_line(self.record.dice.commitment).lower() if self.record.dice else ""
        return Match.objects.filter(commitment=commitment, finished=None).exists()

    @cached_property
    def _replayed(self) -> tuple[list[Any], list[Entry]]:
        positions, entries = [first_position(self.record)], []
        given = self.record.given
        earlier = earlier_names(self.match, len(self.players)) if given else ()
        for step in replay(self.record):
            seat, source = self.log[step.number][1:] if self.log else (step.seat, source_in(self.record, step.number))
            positions.append(step.position)
            entries.append(Entry.of(step, seat, source, earlier if step.number < given else ()))
        return positions, entries

    def at(self, version: int) -> Update:
        """Returns the match after `version` actions, with all the log entries up to there."""
        positions, entries = self._replayed
        snapshot = Snapshot(self.subject.pk, self.record.rules, positions[version], self.players, version)
        return Update(snapshot, tuple(entries[:version]))

    @property
    def whole(self) -> Update:
        """The match after its last action."""
        return self.at(self.length)

    def seats_of(self, phone_id: int | None) -> tuple[int, ...]:
        return tuple(seat for seat, player in enumerate(self.players) if phone_id and player.phone_id == phone_id)

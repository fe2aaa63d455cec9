"""One step of a replay. Its cost does not grow with the length of the log."""

from functools import lru_cache
from typing import Any

from games.checkpoints import EVERY, is_checkpoint
from games.models import Match, Upload
from games.records import Record, replay
from games.records.replaying import first_position
from games.snapshots import Entry, Player, Snapshot, Update, earlier_names, update_between

from .playback import Playback, source_in

LOOK_BACK = 10
"""The number of earlier log entries that are sent with a step, so that the last throw can still be shown."""


def length_of(subject: Match | Upload) -> int:
    return subject.version if isinstance(subject, Match) else len(_read(subject.pk)[0].actions)


def step_at(subject: Match | Upload, version: int) -> Update:
    since = max(version - LOOK_BACK, 0)
    if isinstance(subject, Match):
        return update_between(subject, since, version)
    record, players, kept = _read(subject.pk)
    position, entries, earlier = kept[since // EVERY], [], earlier_names(None, len(players))
    for number in range(since - since % EVERY, version):
        seat = position.turn
        position, events = record.rules.apply(position, record.actions[number])
        entries.append(Entry(number, seat, source_in(record, number), events, earlier if number < record.given else ()))
    return Update(Snapshot(subject.pk, record.rules, position, players, version), tuple(entries))


@lru_cache(maxsize=8)
def _read(upload_id: str) -> tuple[Record, tuple[Player, ...], list[Any]]:
    """Returns an upload's record, players and checkpoints.

    They are cached here, because an upload never changes and has no Action rows to store checkpoints in.
    """
    playback = Playback.find(upload_id=upload_id)
    kept = (step.position for step in replay(playback.record) if is_checkpoint(step.number))
    return playback.record, playback.players, [first_position(playback.record), *kept]

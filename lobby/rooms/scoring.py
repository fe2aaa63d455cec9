"""Writing finished matches into the score book, from their logs alone."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from django.utils import timezone

from accounts.exceptions import NotPossible
from games.models import Match, Result
from games.records import replay
from games.records.replaying import first_position
from games.rules import Reason
from games.snapshots import log_of, record_from_log
from live.scheduler import run_safely
from lobby.models import RoomMatch, Score

from .room_locks import locked_room

BATCH = 200


def score_finished_matches() -> None:
    waiting = RoomMatch.objects.filter(finished=None, match__finished__isnull=False)
    for match_id in waiting.values_list("pk", flat=True)[:BATCH]:
        run_safely(score, match_id)


def score(match_id: str) -> None:
    """Writes a match's scores, and can be run again. The log is replayed before anything is locked."""
    played = RoomMatch.objects.select_related("match").filter(pk=match_id).first()
    if played is None:
        return
    scores = list(played.scores.all())
    _read_log(played.match, scores)
    with suppress(NotPossible), locked_room(played.room_id) as room:
        Score.objects.bulk_update(scores, ["finished", "result", "rank", "kills", "turns"])
        _leave_out_own_opponents(played)
        RoomMatch.objects.filter(pk=match_id).update(finished=played.match.finished)
        room.championships.filter(due__isnull=False).update(due=timezone.now())


def _leave_out_own_opponents(played: RoomMatch) -> None:
    """Marks the seats of a resident who has two as shared.

    It runs under the room's lock, because two places may be merged while the log is being read.
    """
    seats = Counter(played.scores.values_list("resident", flat=True))
    twice = played.scores.filter(resident__in=[resident for resident, count in seats.items() if count > 1])
    twice.exclude(result=Result.CALLED_OFF).update(result=Result.SHARED, turns=None)


def _read_log(match: Match, scores: Sequence[Score]) -> None:
    record = record_from_log(match, list(match.seats.all()), log_of(match))
    rules, position = record.rules, first_position(record)
    kills, turns = Counter[int](), Counter([position.turn])
    for step in replay(record):
        position = step.position
        kills[step.seat] += sum(event.kind == "killed" for event in step.events)
        turns.update(event.seat for event in step.events if event.kind == "turn")
    reason, winners = position.outcome.reason, rules.winners(position)
    ranks = rules.ranks(position) if len(record.players) > 2 else {}
    for each in scores:
        each.rank = ranks.get(each.number)
        if reason == Reason.ABORT:
            each.result = Result.CALLED_OFF
        elif winners or rules.has_left(position, each.number):
            each.result = Result.WON if each.number in winners else Result.LOST
        else:
            each.result = Result.DRAWN
        has_finished = rules.has_left(position, each.number) or reason not in (Reason.RESIGN, Reason.TIMEOUT)
        is_on_the_board = each.result == Result.WON and has_finished
        each.finished, each.kills = match.finished, kills[each.number]
        each.turns = turns[each.number] if is_on_the_board else None

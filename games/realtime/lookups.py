"""What sockets look up as they connect and at each heartbeat. Each function serves many sockets with few queries."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import timedelta
from typing import NamedTuple

from django.db.models import Q
from django.utils import timezone

from accounts.models import User
from games.models import Audience, Clock, Match, Result, Seat

LIVE_AFTER_A_MOVE = timedelta(minutes=5)
MOST_FOLLOWED = 200


class Status(NamedTuple):
    revision: int
    deadline: float | None
    """As in `Snapshot`."""
    is_live: bool
    """Whether it is under way, and has a clock of less than a day or a recent move."""
    is_from_a_room: bool
    was_restored: bool


def statuses(match_ids: Sequence[str]) -> list[Status | None]:
    recently, found = timezone.now() - LIVE_AFTER_A_MOVE, {}
    rows = Match.objects.filter(pk__in=set(match_ids)).values_list(
        "pk", "revision", "clock", "deadline", "turn", "moved", "audience", "later"
    )
    for pk, revision, clock, deadline, turn, moved, audience, later in rows:
        is_live = turn is not None and (0 < clock < Clock.DAY or moved > recently)
        seconds = round(deadline.timestamp(), 1) if clock and deadline else None
        found[pk] = Status(revision, seconds, is_live, audience != Audience.LINK, bool(later))
    return [found.get(pk) for pk in match_ids]


def to_follow(phone_ids: Sequence[int]) -> list[tuple[list[int], list[str]]]:
    """For each phone, the ids of its people, and of their latest unfinished matches."""
    people, matches = defaultdict(list), defaultdict(list)
    users = User.objects.filter(Q(pk__in=phone_ids) | Q(added_by__in=phone_ids)).values_list("pk", "added_by")
    phones = {pk: added_by or pk for pk, added_by in users}
    for pk, phone_id in phones.items():
        people[phone_id].append(pk)
    seats = Seat.objects.filter(user__in=phones, result=Result.PLAYING).order_by("-pk")
    for user_id, match_id in seats.values_list("user", "match")[: MOST_FOLLOWED * len(phones)]:
        matches[phones[user_id]].append(match_id)
    return [(people[pk], matches[pk][:MOST_FOLLOWED]) for pk in phone_ids]

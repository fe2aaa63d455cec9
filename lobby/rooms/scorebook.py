"""Reading a room's score book."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

from django.core.cache import cache
from django.db.models import Aggregate, Count, F, Max, Q, QuerySet, Sum
from django.utils import timezone

from games.models import Match, Result
from games.rules import GAMES
from games.selectors import COUNTED
from live.digests import digest
from lobby.models import Resident, Room, Score

LONGEST_BREAK, MOST_IN_AN_EVENING = timedelta(hours=3), 200
_IN_A_LINE = (Result.WON.value, Result.DRAWN.value, "played", 2, 3)


class Line(NamedTuple):
    resident: Resident
    wins: list[int]
    """By game, in the order of `Tally.games`."""
    won: int
    drawn: int
    played: int
    second: int = 0
    third: int = 0


class Tally(NamedTuple):
    games: list[str]
    lines: list[Line]
    has_draws: bool
    has_ranks: bool


class Duel(NamedTuple):
    rival: Resident
    won: int
    lost: int
    drawn: int


class Best(NamedTuple):
    """A record. Two partners hold it together."""

    residents: list[Resident]
    number: int
    match: Match


def _counted(room: Room) -> QuerySet[Score]:
    return Score.objects.filter(resident__room=room, result__in=COUNTED).order_by()


def start_of_month() -> datetime:
    """Returns the start of this month in the viewer's time zone."""
    return timezone.localtime().replace(day=1, hour=0, minute=0, second=0, microsecond=0)


def start_of_last_evening(room: Room) -> datetime | None:
    """Returns when the first match of the latest evening ended. A break of three hours parts one from the next."""
    ends = room.matches.filter(finished__isnull=False).order_by("-finished").values_list("finished", flat=True)
    start = None
    for end in ends[:MOST_IN_AN_EVENING]:
        if start and end and start - end > LONGEST_BREAK:
            break
        start = end
    return start


def tallies(room: Room, *starts: datetime | None) -> list[Tally]:
    """Returns wins by resident and game since each of these times, from one query. None is for all time."""
    periods = (Q(finished__gte=start) if start else None for start in starts)
    counts = {f"period_{n}": Count("pk", filter=period) for n, period in enumerate(periods)}
    residents = room.residents.in_bulk()
    rows = list(_counted(room).values_list("resident", "game", "result", "rank").annotate(**counts))
    return [_tally([(*row[:4], row[4 + n]) for row in rows if row[4 + n]], residents) for n in range(len(starts))]


def _tally(rows: Sequence[tuple[Any, ...]], residents: Mapping[int, Resident]) -> Tally:
    """Most wins come first, then most seconds, and then fewest matches."""
    counts = defaultdict[int, Counter[Any]](Counter)
    for resident, game, result, rank, number in rows:
        for key in ("played", result, rank, (result, game)):
            counts[resident][key] += number
    games = [game for game in GAMES if any(row[1] == game for row in rows)]
    lines = [
        Line(residents[pk], [own[Result.WON.value, game] for game in games], *(own[key] for key in _IN_A_LINE))
        for pk, own in counts.items()
    ]
    lines.sort(key=lambda line: (-line.won, -line.second, line.played, line.resident.pk))
    return Tally(games, lines, any(line.drawn for line in lines), any(line.second for line in lines))


def tally(room: Room, since: datetime | None = None) -> Tally:
    return tallies(room, since)[0]


def head_to_head(resident: Resident) -> list[Duel]:
    """Returns wins, losses and draws against each opponent. At a larger table, a winner has beaten each loser."""
    others = resident.scores.annotate(
        rival=F("played__scores__resident"), theirs=F("played__scores__result"), their_side=F("played__scores__side")
    ).exclude(side=F("their_side"))
    by_results = defaultdict[tuple[str, str], Counter[int]](Counter)
    for rival, own, theirs, count in others.order_by().values_list("rival", "result", "theirs").annotate(Count("pk")):
        by_results[own, theirs][rival] = count
    won, lost = by_results[Result.WON, Result.LOST], by_results[Result.LOST, Result.WON]
    drawn = by_results[Result.DRAWN, Result.DRAWN]
    rivals = Resident.objects.in_bulk(won + lost + drawn)
    duels = (Duel(rival, won[pk], lost[pk], drawn[pk]) for pk, rival in rivals.items())
    return sorted(duels, key=lambda duel: (-duel.won - duel.lost - duel.drawn, duel.rival.pk))


def duels_of(resident: Resident) -> dict[str, Any]:
    """The context of rooms/head_to_head.html."""
    has_larger_matches = resident.scores.filter(played__scores__number=2).exists()
    return {"duels": head_to_head(resident), "has_larger_matches": has_larger_matches}


def longest_streak(room: Room) -> Best | None:
    """Returns the longest run of two or more wins. Of equal runs, the earliest holds the record."""
    rows = _counted(room).order_by("resident", "finished", "pk").values_list("resident", "result", "pk")
    won = Result.WON.value
    runs = [list(run) for (_, result), run in groupby(rows, itemgetter(0, 1)) if result == won]
    if (length := max(map(len, runs), default=0)) < 2:
        return None
    last_wins = Score.objects.filter(pk__in=[run[-1][2] for run in runs if len(run) == length])
    match_id = last_wins.order_by("finished", "played_id").values_list("played", flat=True)[0]
    holders = Resident.objects.filter(scores__in=last_wins.filter(played=match_id)).order_by("pk")
    return Best(list(holders), length, Match.objects.get(pk=match_id))


def _best_side(scores: QuerySet[Score], aggregate: type[Aggregate], field: str, order: str) -> Best | None:
    sides = scores.filter(**{f"{field}__gt": 0}).values("played", "side", "finished").annotate(best=aggregate(field))
    if (side := sides.order_by(order, "finished", "side").first()) is None:
        return None
    members = scores.filter(played=side["played"], side=side["side"]).select_related("resident").order_by("number")
    return Best([score.resident for score in members], side["best"], Match.objects.get(pk=side["played"]))


def most_kills(room: Room) -> Best | None:
    """Returns the most kills by one side in one match."""
    return _best_side(_counted(room), Sum, "kills", "-best")


def quickest_wins(room: Room) -> list[Best]:
    """Returns each game's win in the fewest turns of the winner. Resignations and timeouts do not count."""
    wins = _counted(room).filter(turns__gt=0)
    return [best for game in GAMES if (best := _best_side(wins.filter(game=game), Max, "turns", "best"))]


def last_evening(room: Room) -> Tally:
    return tally(room, start_of_last_evening(room))


def page_for(me: Resident, month: datetime) -> dict[str, Any]:
    """The tables and records of the score book. They are cached until a score or a person changes."""
    room = me.room
    sums = _counted(room).aggregate(Count("pk"), Sum("pk"), Sum("resident"), Sum("kills"), Max("finished"))
    key = digest(repr((room.token, month, sums, list(room.residents.order_by("pk").values_list()))))

    def for_everyone() -> dict[str, Any]:
        periods = tallies(room, None, month, start_of_last_evening(room))
        records = {"streak": longest_streak(room), "killer": most_kills(room), "quickest": quickest_wins(room)}
        return dict(zip(("all_time", "this_month", "evening"), periods, strict=True)) | records

    shared = cache.get_or_set(f"scorebook:{key}", for_everyone, 600) or {}
    return shared | (cache.get_or_set(f"scorebook:{key}:{me.pk}", lambda: duels_of(me), 600) or {})

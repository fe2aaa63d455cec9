"""Reading a room's score book."""

from collections import Counter, defaultdict
from datetime import datetime, timedelta
from itertools import groupby
from typing import Any, NamedTuple

from django.core.cache import cache
from django.db.models import Aggregate, Count, Exists, Max, OuterRef, QuerySet, Sum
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

    @property
    def has_draws(self) -> bool:
        return any(line.drawn for line in self.lines)

    @property
    def has_ranks(self) -> bool:
        return any(line.second for line in self.lines)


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


def tally(room: Room, since: datetime | None = None) -> Tally:
    """Returns wins by resident and game. Most wins come first, then most seconds, and then fewest matches."""
    scores = _counted(room).filter(finished__gte=since) if since else _counted(room)
    wins, counts, games = defaultdict[int, Counter[str]](Counter), defaultdict[int, Counter[Any]](Counter), set()
    rows = scores.values_list("resident", "game", "result", "rank").annotate(Count("pk"))
    for resident, game, result, rank, number in rows:
        wins[resident][game] += number * (result == Result.WON)
        counts[resident].update({"played": number, result: number, rank: number})
        games.add(game)
    columns = [game for game in GAMES if game in games]
    lines = (
        Line(resident, [wins[pk][game] for game in columns], *map(counts[pk].__getitem__, _IN_A_LINE))
        for pk, resident in room.residents.in_bulk(counts).items()
    )
    return Tally(columns, sorted(lines, key=lambda line: (-line.won, -line.second, line.played, line.resident.pk)))


def head_to_head(resident: Resident) -> list[Duel]:
    """Returns wins, losses and draws against each opponent. At a larger table, a winner has beaten each loser."""

    def others(own: Result, theirs: Result) -> Counter[int]:
        mine = resident.scores.filter(result=own)
        partners = mine.filter(played=OuterRef("played"), side=OuterRef("side"))
        met = Score.objects.filter(~Exists(partners), result=theirs, played__in=mine.values("played"))
        return Counter(dict(met.order_by().values_list("resident").annotate(count=Count("*"))))

    won, lost = others(Result.WON, Result.LOST), others(Result.LOST, Result.WON)
    drawn = others(Result.DRAWN, Result.DRAWN)
    rivals = Resident.objects.in_bulk(won + lost + drawn)
    duels = (Duel(rival, won[pk], lost[pk], drawn[pk]) for pk, rival in rivals.items())
    return sorted(duels, key=lambda duel: (-duel.won - duel.lost - duel.drawn, duel.rival.pk))


def has_larger_matches(resident: Resident) -> bool:
    """Whether they have played a match of three or four."""
    return resident.scores.filter(played__scores__number=2).exists()


def longest_streak(room: Room) -> Best | None:
    """Returns the longest run of two or more wins. Of equal runs, the earliest holds the record."""
    rows = _counted(room).order_by("resident", "finished", "pk").values_list("resident", "result", "pk")
    runs = [list(run) for (_, result), run in groupby(rows, lambda row: row[:2]) if result == Result.WON]
    if (length := max(map(len, runs), default=0)) < 2:
        return None
    last_wins = Score.objects.filter(pk__in=[run[-1][2] for run in runs if len(run) == length])
    match_id = last_wins.order_by("finished", "played_id").values_list("played", flat=True)[0]
    holders = Resident.objects.filter(scores__in=last_wins.filter(played=match_id)).order_by("pk")
    return Best(list(holders), length, Match.objects.get(pk=match_id))


def _best_side(scores: QuerySet[Score], number: Aggregate, order: str) -> Best | None:
    sides = scores.values("played", "side", "finished").annotate(best=number).filter(best__gt=0)
    if (side := sides.order_by(order, "finished", "side").first()) is None:
        return None
    members = scores.filter(played=side["played"], side=side["side"]).select_related("resident").order_by("number")
    return Best([score.resident for score in members], side["best"], Match.objects.get(pk=side["played"]))


def most_kills(room: Room) -> Best | None:
    """Returns the most kills by one side in one match."""
    return _best_side(_counted(room), Sum("kills"), "-best")


def quickest_wins(room: Room) -> list[Best]:
    """Returns each game's win in the fewest turns of the winner. Resignations and timeouts do not count."""
    wins = _counted(room).filter(turns__gt=0)
    return [best for game in GAMES if (best := _best_side(wins.filter(game=game), Max("turns"), "best"))]


def last_evening(room: Room) -> Tally:
    return tally(room, start_of_last_evening(room))


def for_everyone(room: Room, month: datetime) -> dict[str, Any]:
    """The parts that all readers share. They are cached until a score or a person changes."""
    sums = _counted(room).aggregate(Count("pk"), Sum("pk"), Sum("resident"), Sum("kills"), Max("finished"))
    key = digest(repr((room.token, month, sums, list(room.residents.order_by("pk").values_list()))))

    def read() -> dict[str, Any]:
        return {
            "all_time": tally(room),
            "this_month": tally(room, month),
            "evening": last_evening(room),
            "streak": longest_streak(room),
            "killer": most_kills(room),
            "quickest": quickest_wins(room),
        }

    return cache.get_or_set(f"scorebook:{key}", read, 600) or {}

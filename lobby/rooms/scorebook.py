"""Reading a room's score book."""

from collections import Counter, defaultdict
from datetime import datetime
from itertools import groupby
from typing import NamedTuple

from django.db.models import Count, Q, QuerySet
from django.utils import timezone

from games.models import Result
from games.rules import GAMES
from games.selectors import COUNTED
from lobby.models import Resident, Room, Score

WON = Q(result=Result.WON)


class Line(NamedTuple):
    resident: Resident
    wins: list[int]
    """By game, in the order of `Tally.games`."""
    won: int
    played: int


class Tally(NamedTuple):
    games: list[str]
    lines: list[Line]


class Duel(NamedTuple):
    rival: Resident
    won: int
    lost: int


class Streak(NamedTuple):
    resident: Resident
    wins: int


def _counted(room: Room) -> QuerySet[Score]:
    return Score.objects.filter(resident__room=room, result__in=COUNTED).order_by()


def start_of_month() -> datetime:
    """Returns the start of this month in the viewer's time zone."""
    return timezone.localtime().replace(day=1, hour=0, minute=0, second=0, microsecond=0)


def tally(room: Room, since: datetime | None = None) -> Tally:
    """Returns wins by resident and game. Most wins come first, and then fewest matches."""
    scores = _counted(room).filter(finished__gte=since) if since else _counted(room)
    rows = list(scores.values_list("resident", "game").annotate(played=Count("*"), won=Count("pk", filter=WON)))
    wins, played = defaultdict[int, Counter[str]](Counter), Counter[int]()
    for resident, game, count, won in rows:
        wins[resident][game] = won
        played[resident] += count
    games = [game for game in GAMES if any(game == row[1] for row in rows)]
    lines = (
        Line(resident, [wins[pk][game] for game in games], wins[pk].total(), played[pk])
        for pk, resident in room.residents.in_bulk(played).items()
    )
    return Tally(games, sorted(lines, key=lambda line: (-line.won, line.played, line.resident.pk)))


def head_to_head(resident: Resident) -> list[Duel]:
    """Returns wins and losses against each opponent. At a larger table, a winner has beaten each loser."""

    def others(own: Result, theirs: Result) -> Counter[int]:
        met = Score.objects.filter(result=theirs, played__in=resident.scores.filter(result=own).values("played"))
        return Counter(dict(met.order_by().values_list("resident").annotate(count=Count("*"))))

    won, lost = others(Result.WON, Result.LOST), others(Result.LOST, Result.WON)
    duels = (Duel(rival, won[pk], lost[pk]) for pk, rival in Resident.objects.in_bulk(won + lost).items())
    return sorted(duels, key=lambda duel: (-duel.won - duel.lost, duel.rival.pk))


def longest_streak(room: Room) -> Streak | None:
    """Returns the longest run of two or more wins. Of equal runs, the earliest holds the record."""
    rows = _counted(room).order_by("resident", "finished", "pk").values_list("resident", "result", "finished")
    runs = [
        (-len(run), run[-1][2], resident)
        for (resident, result), group in groupby(rows, lambda row: row[:2])
        if result == Result.WON and len(run := list(group)) > 1
    ]
    if not runs:
        return None
    length, _, resident = min(runs)
    return Streak(Resident.objects.get(pk=resident), -length)


def most_kills(room: Room) -> Score | None:
    return _counted(room).filter(kills__gt=0).select_related("resident").order_by("-kills", "finished").first()


def quickest_wins(room: Room) -> list[Score]:
    """Returns each game's win in the fewest turns of the winner. Resignations and timeouts do not count."""
    wins = _counted(room).filter(turns__gt=0).select_related("resident", "played__match").order_by("turns", "finished")
    return [score for game in GAMES if (score := wins.filter(game=game).first())]

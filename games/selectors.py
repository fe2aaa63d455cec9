"""Queries for lists of matches. The number of queries does not depend on a list's length."""

from collections import Counter
from collections.abc import Iterable

from django.db.models import Count, Exists, OuterRef, Q, QuerySet

from accounts.models import User

from .models import Match, Result, Seat
from .rules import GAMES

COUNTED = (Result.WON, Result.LOST, Result.DRAWN)


def playing(user_id: int) -> QuerySet[Seat]:
    """One seat for each of a user's unfinished matches."""
    return Seat.objects.filter(user_id=user_id, result=Result.PLAYING)


def in_turn(user_id: int) -> Exists:
    seats = Seat.objects.filter(match=OuterRef("match"), number=OuterRef("match__turn"))
    return Exists(seats.filter(user_id=user_id, has_stand_in=False))


def with_matches(seats: QuerySet[Seat]) -> QuerySet[Seat]:
    return seats.select_related("match").defer("match__seed").prefetch_related("match__seats")


def unfinished(user: User) -> QuerySet[Seat]:
    """Returns a seat for each of the user's unfinished matches. Those in which it is their turn come first."""
    seats = with_matches(playing(user.pk)).annotate(is_in_turn=in_turn(user.pk))
    return seats.order_by("-is_in_turn", "-match__moved", "pk")


def waiting_for(user: User) -> dict[str, bool]:
    """The id of each match in which it is the user's turn, and whether their time is running out."""
    return dict(playing(user.pk).filter(in_turn(user.pk)).values_list("match_id", "match__is_reminded"))


def history(player: User, viewer: User | None) -> QuerySet[Seat]:
    """A player's finished matches, newest first: those that are public, or that the viewer played in."""
    seats = Seat.objects.filter(user=player, finished__isnull=False).order_by("-finished")
    if viewer == player:
        return seats
    visible = Q(match__is_public=True)
    if viewer:
        visible |= Q(Exists(Seat.objects.filter(match=OuterRef("match"), user=viewer)))
    return seats.filter(visible)


def totals(player: User) -> dict[str, Counter[str]]:
    """Wins, losses and draws, by game."""
    counts: dict[str, Counter[str]] = {game: Counter() for game in GAMES}
    rows = Seat.objects.filter(user=player, result__in=COUNTED).order_by().values_list("result", "game")
    for result, game, count in rows.annotate(count=Count("*")):
        counts[game][result] = count
    return counts


def revisions(match_ids: Iterable[str]) -> dict[str, int]:
    return dict(Match.objects.filter(pk__in=match_ids).values_list("pk", "revision"))


def to_watch() -> QuerySet[Match]:
    """Public matches that are under way, newest first."""
    return Match.objects.filter(is_public=True, finished=None).order_by("-created").prefetch_related("seats")

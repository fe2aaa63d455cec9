"""Queries for lists of matches. The number of queries does not depend on a list's length."""

from collections import Counter

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet

from accounts.models import User

from .models import Match, Result, Seat
from .rules import GAMES

COUNTED = (Result.WON, Result.LOST, Result.DRAWN)


def playing(user_id: int) -> QuerySet[Seat]:
    """One seat for each of a user's unfinished matches."""
    return Seat.objects.filter(user_id=user_id, result=Result.PLAYING)


def on_phone(user: User) -> QuerySet[Seat]:
    """One seat for each unfinished match of the people on the user's phone."""
    seats = Seat.objects.filter(user__in=user.phone_people, result=Result.PLAYING)
    if len(user.phone_people) == 1:
        return seats
    return seats.exclude(Exists(seats.filter(match=OuterRef("match"), number__lt=OuterRef("number"))))


def in_turn(user: User) -> Exists:
    seats = Seat.objects.filter(match=OuterRef("match"), number=OuterRef("match__turn"))
    return Exists(seats.filter(user__in=user.phone_people, has_stand_in=False))


def with_matches(seats: QuerySet[Seat]) -> QuerySet[Seat]:
    return seats.select_related("match").defer("match__seed").prefetch_related("match__seats")


def unfinished(user: User) -> QuerySet[Seat]:
    """Returns a seat for each unfinished match of the user's phone. Those that wait for its people come first."""
    seats = with_matches(on_phone(user)).annotate(is_in_turn=in_turn(user))
    return seats.order_by("-is_in_turn", "-match__moved", "pk")


def waiting_for(user: User) -> dict[str, bool]:
    """The id of each match that waits for one of the phone's people, and whether their time is running out."""
    people = user.phone_people
    own = Seat.objects.filter(user__in=people, result=Result.PLAYING).values("match")
    seats = Seat.objects.filter(match__in=own, user__in=people, number=F("match__turn"), has_stand_in=False)
    return dict(seats.order_by().values_list("match_id", "match__is_reminded"))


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


def to_watch() -> QuerySet[Match]:
    """Public matches that are under way, newest first."""
    return Match.objects.filter(is_public=True, finished=None).order_by("-created").prefetch_related("seats")

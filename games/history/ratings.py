"""Ratings, by openskill's Plackett-Luce model."""

from collections.abc import Sequence
from typing import Any

from django.db import transaction
from openskill.models import PlackettLuce

from games.boards import Board, board_for, standard_boards
from games.models import Match, Rating, RatingChange, Seat
from games.rules import AnyRules, Reason, preset_of, rules_for

# The shells decide much of one game, so a result moves a rating about half as far as by default.
MODEL = PlackettLuce(beta=25 / 3)


def can_be_rated(rules: AnyRules) -> bool:
    """True for an offered preset, played by two, of a game that has choices."""
    return (rules.name, preset_of(rules)) in rated_presets() and 2 in rules.table_sizes


def rated_presets() -> dict[tuple[str, str | None], Board[Any]]:
    """The board of each game and preset that has its own ratings and leaderboard."""
    return {
        (game, preset): board_for(rules_for(game, board.rules.presets[preset]))
        for game, board in standard_boards().items()
        if board.has_choices
        for preset in board.offers
    }


def update_ratings(match: Match, seats: Sequence[Seat]) -> None:
    """Rates a finished match. Call it in the transaction that ends the match, so that it runs only once."""
    users = {seat.user_id for seat in seats if seat.user_id and not seat.is_guest}
    if not match.is_rated or match.reason == Reason.ABORT or not len(users) == len(seats) == 2:
        return
    fresh = {"mu": MODEL.mu, "sigma": MODEL.sigma}
    locking = Rating.objects.select_for_update()
    ladder = {"game": match.game, "preset": preset_of(match.rules) or "standard"}
    held = {user: locking.get_or_create(user_id=user, defaults=fresh, **ladder)[0] for user in sorted(users)}
    ratings = [held[seat.user_id or 0] for seat in seats]
    teams = [[MODEL.rating(rating.mu, rating.sigma)] for rating in ratings]
    results = MODEL.rate(teams, ranks=[float(seat.number != match.winner) for seat in seats])
    for rating, (result,) in zip(ratings, results, strict=True):
        before = rating.points
        rating.mu, rating.sigma, rating.matches = result.mu, result.sigma, rating.matches + 1
        rating.save()
        RatingChange.objects.create(rating=rating, match=match, before=before, after=rating.points)


@transaction.atomic
def rebuild() -> int:
    """Computes all ratings again from the finished matches. Returns the number of matches that were rated."""
    Rating.objects.all().delete()
    matches = Match.objects.filter(is_rated=True, finished__isnull=False).order_by("finished", "pk")
    for match in matches.prefetch_related("seats").iterator(500):
        update_ratings(match, list(match.seats.all()))
    return RatingChange.objects.values("match").distinct().count()

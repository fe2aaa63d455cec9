"""A player's throws, against how often each should come."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from accounts.models import User
from games.models import Action, Match, Seat, Throws
from games.rules import GAMES, rules_for
from games.rules.actions import words_of

BATCH = 200
Thrower = tuple[int, str, str]
"""A user's id, a game, and the dice as in `Throws`."""


class Frequency(NamedTuple):
    number: int
    seen: int
    expected: float
    seen_share: float
    expected_share: float
    """The shares are of the tallest bar, in percent."""


def _total(action: str) -> int:
    return sum(word for word in words_of(action) if isinstance(word, int))


@cache
def _chances(game: str, dice: str) -> dict[int, float]:
    ways = Counter(map(_total, rules_for(game, {"dice": dice} if dice else {}).draws))
    return {number: ways[number] / ways.total() for number in sorted(ways)}


def frequencies(throws: Throws) -> list[Frequency]:
    made = sum(throws.counts.values())
    rows = [
        (number, throws.counts.get(str(number), 0), made * chance)
        for number, chance in _chances(throws.game, throws.dice).items()
    ]
    tallest = max(max(seen, expected) for _, seen, expected in rows) or 1
    return [Frequency(*row, 100 * row[1] / tallest, 100 * row[2] / tallest) for row in rows]


def count_finished_matches() -> None:
    """Adds the throws of newly finished matches to the counts. A match is marked in the same transaction."""
    waiting = Match.objects.filter(is_counted=False, finished__isnull=False)
    if not waiting.exists():
        return
    with transaction.atomic():
        match_ids = list(waiting.select_for_update().order_by("finished").values_list("pk", flat=True)[:BATCH])
        Match.objects.filter(pk__in=match_ids).update(is_counted=True)
        _add(_count_throws(Seat.objects.filter(match__in=match_ids)))


@transaction.atomic
def recount(user_id: int) -> None:
    """Counts a user's throws again, after they have gained or lost a seat of a finished match."""
    Throws.objects.filter(user=user_id).delete()
    _add(_count_throws(Seat.objects.filter(user=user_id, match__is_counted=True)))


def _count_throws(seats: QuerySet[Seat]) -> dict[Thrower, Counter[str]]:
    """Counts by user, game and dice. It skips practice, and shared devices, on which anyone may have thrown."""
    beside = Seat.objects.filter(match=OuterRef("match"), user=OuterRef("user")).exclude(pk=OuterRef("pk"))
    own = seats.filter(~Exists(beside), user__isnull=False, match__is_practice=False, match__given=0)
    rows = own.values_list("match", "number", "user", "game", "match__options")
    throwers = {
        (match, number): (user or 0, game, "long" if options.get("dice") == "long" else "")
        for match, number, user, game, options in rows
    }
    counts: dict[Thrower, Counter[str]] = defaultdict(Counter)
    actions = Action.objects.filter(match__in=own.values("match")).order_by()
    for match, seat, text in actions.values_list("match", "seat", "text").iterator():
        if (who := throwers.get((match, seat))) and text.startswith(GAMES[who[1]].chance):
            counts[who][str(_total(text))] += 1
    return counts


def _add(counts: Mapping[Thrower, Mapping[str, int]]) -> None:
    Throws.objects.bulk_create(
        [Throws(user_id=user, game=game, dice=dice) for user, game, dice in sorted(counts)], ignore_conflicts=True
    )
    for throws in Throws.objects.select_for_update().filter(user__in={user for user, *_ in counts}).order_by("pk"):
        if more := counts.get((throws.user_id, throws.game, throws.dice)):
            throws.counts = dict(Counter(throws.counts) + Counter(more))
            throws.save(update_fields=["counts"])


def merge_guest(guest: User, user: User) -> None:
    """Adds a guest's counts to those of the account that they have logged in to."""
    _add({(user.pk, throws.game, throws.dice): throws.counts for throws in guest.throws.all()})

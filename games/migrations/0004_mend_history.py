"""Marks practice matches, takes throws that were not a player's own out of their counts, gives messages their
authors, and tells apart the names at unfinished tables.

A practice match that began at action 0 has no `given`. It is known by a table that "Play the computer" cannot make:
the person is not in seat 0, or the first seat is not the seed's. One with neither sign stays an ordinary match.
"""

from collections import Counter, defaultdict
from typing import Any

from django.db import migrations
from django.db.models import Count, F, OuterRef, Subquery

from accounts.lookalikes import told_apart
from games.records.dice import first_seat


def opening(match: Any, players: int) -> dict[str, Any]:
    """The usual position as a `start`, which frees a record's first seat from its seed."""
    if match.game == "goose":
        return {"squares": [0] * players, "turn": match.first}
    at_home = [[-1] * len(own) for own in match.position["coins"]]
    return {"coins": at_home, "killed": [False, False], "turn": match.first}


def origin_of(match: Any, matches: Any) -> Any:
    """The one finished match of the same player that begins with the same actions, if there is just one."""
    given = list(match.actions.order_by("number").values_list("text", flat=True)[: match.given])
    user = match.seats.exclude(user=None).values_list("user", flat=True).first()
    earlier = matches.filter(seats__user=user, game=match.game, first=match.first, finished__lte=match.created)
    found = [
        other
        for other in earlier.filter(given__lt=match.given, version__gt=match.given).distinct()
        if list(other.actions.order_by("number").values_list("text", flat=True)[: match.given]) == given
    ]
    return found[0] if len(found) == 1 else None


def mark_practice(apps: Any, schema_editor: Any) -> None:
    matches = apps.get_model("games", "Match").objects
    for match in matches.filter(given__gt=0):
        matches.filter(pk=match.pk).update(is_practice=True, origin=origin_of(match, matches))
    challenged = apps.get_model("lobby", "Challenge").objects.exclude(match=None).values("match")
    for match in matches.filter(given=0, seats__bot="expert").exclude(pk__in=challenged).distinct():
        seats = list(match.seats.order_by("number"))
        people = [seat for seat in seats if seat.bot != "expert"]
        is_seeds_first = match.start is not None or first_seat(match.seed, len(seats)) == match.first
        if len(people) == 1 and people[0].number == match.first and (match.first or not is_seeds_first):
            start = match.start if is_seeds_first else opening(match, len(seats))
            matches.filter(pk=match.pk).update(is_practice=True, start=start)
            match.seats.filter(result__in=["won", "lost", "drawn"]).update(result="practice", rival=None)
    apps.get_model("games", "Review").objects.filter(match__given__gt=0).delete()


def uncount(apps: Any, schema_editor: Any) -> None:
    seats = apps.get_model("games", "Seat").objects.filter(match__is_counted=True).exclude(user=None)
    shared = seats.order_by().values("match", "user").annotate(held=Count("pk")).filter(held__gt=1)
    pairs = {*shared.values_list("match", "user"), *seats.filter(match__is_practice=True).values_list("match", "user")}
    actions = apps.get_model("games", "Action").objects
    wrong: dict[tuple[int, str], Counter[str]] = defaultdict(Counter)
    for match, user in pairs:
        own = seats.filter(match=match, user=user).values("number")
        thrown = actions.filter(match=match, seat__in=own, number__gte=F("match__given"))
        for game, text in thrown.values_list("match__game", "text"):
            verb, *numbers = text.split()
            if verb in ("roll", "throw"):
                wrong[user, game][str(sum(map(int, numbers)))] += 1
    for (user, game), counts in wrong.items():
        for throws in apps.get_model("games", "Throws").objects.filter(user=user, game=game):
            throws.counts = dict(Counter(throws.counts) - counts)
            throws.save() if throws.counts else throws.delete()


def name_authors(apps: Any, schema_editor: Any) -> None:
    seat = apps.get_model("games", "Seat").objects.filter(pk=OuterRef("seat"))
    apps.get_model("games", "Message").objects.update(author=Subquery(seat.values("user")))


def tell_names_apart(apps: Any, schema_editor: Any) -> None:
    for match in apps.get_model("games", "Match").objects.filter(finished=None):
        seats = list(match.seats.order_by("number"))
        ranks = [seat.is_guest or not seat.user_id for seat in seats]
        for seat, name in zip(seats, told_apart([seat.name for seat in seats], ranks.__getitem__), strict=True):
            if name != seat.name:
                seat.name = name
                seat.save(update_fields=["name"])


class Migration(migrations.Migration):
    dependencies = [("games", "0003_practice_and_handovers"), ("lobby", "0001_initial")]
    operations = [migrations.RunPython(step) for step in (mark_practice, uncount, name_authors, tell_names_apart)]

"""Marks practice matches, and counts again the throws of those who practised or shared a device.

A practice match that began at action 0 has no `given`. It is known by a table that no challenge made, and that "Play
the computer" cannot: the person is not in seat 0, or the first seat is not the seed's. One with neither sign stays an
ordinary match.
"""

from collections import Counter, defaultdict
from typing import Any

from django.db import migrations
from django.db.models import Count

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


def recount(apps: Any, schema_editor: Any) -> None:
    seats = apps.get_model("games", "Seat").objects.filter(match__is_counted=True).exclude(user=None)
    shared = seats.order_by().values("match", "user").annotate(held=Count("pk")).filter(held__gt=1)
    wrong = {*shared.values_list("match", "user"), *seats.filter(match__is_practice=True).values_list("match", "user")}
    actions, throws = (apps.get_model("games", name).objects for name in ("Action", "Throws"))
    for user in {user for _, user in wrong}:
        counts: dict[str, Counter[str]] = defaultdict(Counter)
        for match, seat, game in seats.filter(user=user).values_list("match", "number", "game"):
            if (match, user) not in wrong:
                texts = actions.filter(match=match, seat=seat).values_list("text", flat=True)
                thrown = (words[1:] for words in map(str.split, texts) if words[0] in ("roll", "throw"))
                counts[game].update(str(sum(map(int, numbers))) for numbers in thrown)
        throws.filter(user=user).delete()
        throws.bulk_create(throws.model(user_id=user, game=game, counts=each) for game, each in counts.items() if each)


class Migration(migrations.Migration):
    dependencies = [("lobby", "0002_declines"), ("games", "0004_authors_and_names")]
    operations = [migrations.RunPython(step, migrations.RunPython.noop) for step in (mark_practice, recount)]

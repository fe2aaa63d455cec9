"""Fills in the new fields. Unfinished championships with the old default wait of 15 minutes get the new one."""

from typing import Any

from django.db import migrations
from django.db.models import F, OuterRef, Subquery

EVENING, WEEK = 900, 7 * 86_400


def fill(apps: Any, schema_editor: Any) -> None:
    scores, played = apps.get_model("lobby", "Score").objects, apps.get_model("lobby", "RoomMatch").objects
    scores.update(side=F("number"))
    scores.filter(played__match__options__teams="pairs", number__gte=2).update(side=F("number") - 2)
    pairings = apps.get_model("lobby", "Pairing").objects
    played.update(championship=Subquery(pairings.filter(match=OuterRef("match")).values("championship")))
    apps.get_model("lobby", "Championship").objects.filter(finished=None, wait=EVENING).update(wait=WEEK)
    # Those of a championship that was called off.
    matches = apps.get_model("games", "Match").objects.filter(bars_stand_ins=True, finished=None)
    matches.exclude(pk__in=pairings.filter(match__isnull=False).values("match")).update(bars_stand_ins=False)


class Migration(migrations.Migration):
    dependencies = [("lobby", "0009_fair_waits_and_sides")]
    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]

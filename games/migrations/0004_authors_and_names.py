"""Gives messages their authors, and tells apart the names at unfinished tables."""

from typing import Any

from django.db import migrations
from django.db.models import OuterRef, Subquery

from accounts.names.lookalikes import told_apart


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
    dependencies = [("games", "0003_practice_and_handovers")]
    operations = [migrations.RunPython(step, migrations.RunPython.noop) for step in (name_authors, tell_names_apart)]

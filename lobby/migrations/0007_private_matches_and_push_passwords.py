"""Closes the matches of rooms to outsiders, and has each push subscription end with its user's present password."""

import hashlib
from typing import Any

from django.db import migrations
from django.db.models import Q


def close_matches(apps: Any, schema_editor: Any) -> None:
    in_rooms = apps.get_model("lobby", "RoomMatch").objects.values("match")
    apps.get_model("games", "Match").objects.filter(Q(pk__in=in_rooms) | Q(origin__in=in_rooms)).update(audience="room")


def note_passwords(apps: Any, schema_editor: Any) -> None:
    for subscription in apps.get_model("lobby", "Subscription").objects.select_related("user"):
        subscription.password_digest = hashlib.sha256(subscription.user.password.encode()).hexdigest()[:16]
        subscription.save(update_fields=["password_digest"])


class Migration(migrations.Migration):
    dependencies = [("lobby", "0006_merges_and_push_logins"), ("games", "0011_audience")]
    operations = [
        migrations.RunPython(close_matches, migrations.RunPython.noop),
        migrations.RunPython(note_passwords, migrations.RunPython.noop),
    ]

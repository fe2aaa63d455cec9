"""Renames the model Place. Its table keeps its name, and staff keep their permissions for it."""

from functools import partial
from typing import Any

from django.conf import settings
from django.db import migrations, models


def rename_permissions(old: str, new: str, apps: Any, schema_editor: Any) -> None:
    permissions = apps.get_model("auth", "Permission").objects.filter(content_type__app_label="lobby")
    for verb in ("add", "change", "delete", "view"):
        names = {"codename": f"{verb}_{new.replace(' ', '')}", "name": f"Can {verb} {new}"}
        permissions.filter(codename=f"{verb}_{old.replace(' ', '')}").update(**names)


class Migration(migrations.Migration):
    dependencies = [
        ("lobby", "0007_private_matches_and_push_passwords"),
        ("auth", "0012_alter_user_first_name_max_length"),
        ("contenttypes", "0002_remove_content_type_name"),
    ]
    operations = [
        migrations.AlterModelTable("Place", "lobby_place"),
        migrations.RenameModel("Place", "ChallengeSeat"),
        migrations.AlterField(
            "challengeseat",
            "challenge",
            models.ForeignKey("lobby.challenge", models.CASCADE, related_name="seats", db_index=False),
        ),
        migrations.AlterField(
            "challengeseat",
            "user",
            models.ForeignKey(
                settings.AUTH_USER_MODEL, models.CASCADE, related_name="challenge_seats", null=True, blank=True
            ),
        ),
        migrations.RunPython(
            partial(rename_permissions, "place", "challenge seat"),
            partial(rename_permissions, "challenge seat", "place"),
        ),
    ]

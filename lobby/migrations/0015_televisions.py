import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import games.models.matches
import lobby.models.televisions


class Migration(migrations.Migration):
    dependencies = [
        ("lobby", "0014_remove_pairing_ready"),
    ]

    operations = [
        migrations.CreateModel(
            name="Television",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "key",
                    models.CharField(
                        default=games.models.matches.new_token,
                        help_text="It is in that browser's session.",
                        max_length=16,
                        unique=True,
                    ),
                ),
                (
                    "code",
                    models.CharField(
                        db_index=True,
                        default=lobby.models.televisions.new_code,
                        help_text="Empty once it has been typed.",
                        max_length=6,
                    ),
                ),
                (
                    "number",
                    models.PositiveSmallIntegerField(
                        blank=True, help_text="It shows this, to be recognised.", null=True
                    ),
                ),
                ("is_confirmed", models.BooleanField(default=False)),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "resident",
                    models.ForeignKey(
                        help_text="Who connects it.",
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="lobby.resident",
                    ),
                ),
                (
                    "room",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="televisions", to="lobby.room"
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
    ]

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import games.models.matches


class Migration(migrations.Migration):
    dependencies = [
        ("lobby", "0015_televisions"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="challenge",
            name="rules_name",
            field=models.CharField(
                blank=True, db_default="", default="", help_text="A family's name for these rules.", max_length=60
            ),
        ),
        migrations.AddField(
            model_name="championship",
            name="rules_name",
            field=models.CharField(
                blank=True, db_default="", default="", help_text="A family's name for these rules.", max_length=60
            ),
        ),
        migrations.AddField(
            model_name="room",
            name="rules_name",
            field=models.CharField(
                blank=True, db_default="", default="", help_text="A family's name for these rules.", max_length=60
            ),
        ),
        migrations.AddField(
            model_name="score",
            name="rank",
            field=models.PositiveSmallIntegerField(blank=True, help_text="Only if the others played on.", null=True),
        ),
        migrations.CreateModel(
            name="FamilyRules",
            fields=[
                ("game", models.CharField(max_length=20)),
                ("edition", models.PositiveSmallIntegerField(default=1)),
                ("options", models.JSONField(blank=True, default=dict)),
                (
                    "rules_name",
                    models.CharField(
                        blank=True,
                        db_default="",
                        default="",
                        help_text="A family's name for these rules.",
                        max_length=60,
                    ),
                ),
                (
                    "clock",
                    models.PositiveIntegerField(
                        choices=[
                            (0, "No time limit"),
                            (30, "30 seconds a turn"),
                            (120, "2 minutes a turn"),
                            (86400, "1 day a turn"),
                            (259200, "3 days a turn"),
                            (604800, "7 days a turn"),
                        ],
                        default=0,
                    ),
                ),
                ("is_public", models.BooleanField(default=False)),
                ("is_rated", models.BooleanField(default=False)),
                (
                    "token",
                    models.CharField(
                        default=games.models.matches.new_token,
                        editable=False,
                        max_length=16,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "author",
                    models.ForeignKey(
                        blank=True,
                        help_text="In a room.",
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="lobby.resident",
                    ),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="family_rules",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "room",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="family_rules",
                        to="lobby.room",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "family rules",
            },
        ),
    ]

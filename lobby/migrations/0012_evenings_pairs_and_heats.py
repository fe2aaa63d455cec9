import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("lobby", "0011_plainer_labels"),
    ]

    operations = [
        migrations.RenameField(model_name="pairing", old_name="ready_since", new_name="called"),
        migrations.AddField(
            model_name="entry",
            name="partner",
            field=models.OneToOneField(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="lead",
                to="lobby.entry",
            ),
        ),
        migrations.AddField(
            model_name="pairing",
            name="absent",
            field=models.JSONField(default=list, help_text="The ids of the entries without whom a heat goes on."),
        ),
        migrations.AlterField(
            model_name="pairing",
            name="called",
            field=models.DateTimeField(
                blank=True, help_text="When its players were asked if they are ready.", null=True
            ),
        ),
        migrations.AddField(
            model_name="pairing",
            name="came",
            field=models.JSONField(
                default=dict,
                help_text="By entry id, the timestamp of being ready. It is null if they must say so again.",
            ),
        ),
        migrations.AddField(
            model_name="pairing",
            name="fourth",
            field=models.ForeignKey(
                blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="lobby.entry"
            ),
        ),
        migrations.AddField(
            model_name="pairing",
            name="third",
            field=models.ForeignKey(
                blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="lobby.entry"
            ),
        ),
        migrations.AlterField(
            model_name="championship",
            name="system",
            field=models.CharField(
                choices=[
                    ("round_robin", "Everyone plays everyone"),
                    ("knockout", "Knockout: the loser is out"),
                    ("heats", "Groups of up to four, then a final. Only for Goose."),
                ],
                max_length=12,
            ),
        ),
        migrations.AlterField(
            model_name="notification",
            name="kind",
            field=models.CharField(
                choices=[
                    ("challenge", "Challenge"),
                    ("turn", "Turn"),
                    ("reminder", "Reminder"),
                    ("decline", "Decline"),
                    ("seat", "Seat"),
                    ("nudge", "Nudge"),
                    ("place", "Place"),
                    ("ready", "Ready"),
                    ("evening", "Evening"),
                ],
                max_length=10,
            ),
        ),
        migrations.CreateModel(
            name="Evening",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("first_day", models.DateField()),
                ("time", models.TimeField()),
                ("zone", models.CharField(help_text="Of `first_day` and `time`.", max_length=64)),
                ("is_weekly", models.BooleanField(default=False)),
                (
                    "starts",
                    models.DateTimeField(db_index=True, help_text="The next time, or the one that is under way."),
                ),
                ("is_reminded", models.BooleanField(default=False)),
                (
                    "proposer",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="lobby.resident"
                    ),
                ),
                (
                    "room",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="evenings", to="lobby.room"
                    ),
                ),
            ],
            options={
                "ordering": ["starts", "pk"],
            },
        ),
        migrations.AddField(
            model_name="championship",
            name="evening",
            field=models.ForeignKey(
                blank=True,
                help_text="It starts by itself then.",
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                to="lobby.evening",
            ),
        ),
        migrations.AddField(
            model_name="notification",
            name="evening",
            field=models.ForeignKey(
                blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, to="lobby.evening"
            ),
        ),
        migrations.CreateModel(
            name="Answer",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("is_coming", models.BooleanField()),
                (
                    "resident",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="answers", to="lobby.resident"
                    ),
                ),
                (
                    "evening",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="answers",
                        to="lobby.evening",
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("evening", "resident"), name="one_answer_each")],
            },
        ),
    ]

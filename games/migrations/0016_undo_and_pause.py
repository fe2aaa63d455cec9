from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0015_shared_phones"),
    ]

    operations = [
        migrations.AddField(
            model_name="match",
            name="last_turn",
            field=models.JSONField(
                blank=True, help_text="What an undo restores. See games.services.undoing.", null=True
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="pause",
            field=models.JSONField(blank=True, help_text="The fields of a Pause.", null=True),
        ),
        migrations.AddField(
            model_name="match",
            name="pause_ends",
            field=models.DateTimeField(blank=True, help_text="When its present state ends by itself.", null=True),
        ),
        migrations.AddField(
            model_name="match",
            name="undo_seat",
            field=models.PositiveSmallIntegerField(
                blank=True, help_text="Whose move can be taken back now.", null=True
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="undone",
            field=models.CharField(
                blank=True, db_default="", default="", help_text="Until the next action.", max_length=40
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="undos",
            field=models.PositiveIntegerField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="seat",
            name="pauses",
            field=models.PositiveSmallIntegerField(db_default=0, default=0, help_text="How many it has asked for."),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(
                condition=models.Q(("pause_ends__isnull", False)), fields=["pause_ends"], name="pauses_to_end"
            ),
        ),
    ]

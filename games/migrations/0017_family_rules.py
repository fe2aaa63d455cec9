from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0016_undo_and_pause"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="throws",
            name="one_count_a_game",
        ),
        migrations.AddField(
            model_name="match",
            name="rules_name",
            field=models.CharField(
                blank=True, db_default="", default="", help_text="A family's name for these rules.", max_length=60
            ),
        ),
        migrations.AddField(
            model_name="throws",
            name="dice",
            field=models.CharField(
                blank=True, db_default="", default="", help_text="Empty for the game's usual ones.", max_length=10
            ),
        ),
        migrations.AddConstraint(
            model_name="throws",
            constraint=models.UniqueConstraint(fields=("user", "game", "dice"), name="one_count_a_kind_of_dice"),
        ),
    ]

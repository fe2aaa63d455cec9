from typing import Any

from django.db import migrations, models


def keep_playing_by_hand(apps: Any, schema_editor: Any) -> None:
    """Someone who has turned forced moves off wants nothing played for them."""
    apps.get_model("accounts", "User").objects.filter(auto_move=False).update(auto_earned=False)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0005_deletions_in_steps")]

    operations = [
        migrations.AddField(
            model_name="user",
            name="auto_earned",
            field=models.BooleanField(default=True, verbose_name="make the extra throws that I earn"),
        ),
        migrations.AddField(
            model_name="user",
            name="show_numbers",
            field=models.BooleanField(default=False, verbose_name="number the boxes of cowrie boards"),
        ),
        migrations.RunPython(keep_playing_by_hand, migrations.RunPython.noop),
    ]

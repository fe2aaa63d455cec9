from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("lobby", "0016_family_rules"),
    ]

    operations = [
        migrations.AddIndex(
            model_name="score",
            index=models.Index(
                fields=["resident", "game", "result", "rank", "finished", "kills", "turns", "side", "played"],
                name="score_book",
            ),
        ),
    ]

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0014_plainer_labels"),
    ]

    operations = [
        migrations.AlterField(
            model_name="message",
            name="seat",
            field=models.ForeignKey(
                help_text="Null for the reaction of someone who watches.",
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="games.seat",
            ),
        ),
    ]

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0010_plainer_labels"),
    ]

    operations = [
        migrations.AddField(
            model_name="user",
            name="added_by",
            field=models.ForeignKey(
                blank=True,
                editable=False,
                help_text="The account on whose phone this guest plays. See accounts.shared_phones.",
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="added_people",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="user",
            name="browser_time_zone",
            field=models.CharField(db_default="", default="", editable=False, max_length=64),
        ),
    ]

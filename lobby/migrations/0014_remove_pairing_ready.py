from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("lobby", "0013_keep_who_is_ready")]

    operations = [
        migrations.RemoveField(model_name="pairing", name="both_came"),
        migrations.RemoveField(model_name="pairing", name="ready"),
    ]

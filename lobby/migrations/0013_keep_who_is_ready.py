from typing import Any

from django.db import migrations


def keep_who_is_ready(apps: Any, schema_editor: Any) -> None:
    pairings = apps.get_model("lobby", "Pairing").objects.using(schema_editor.connection.alias)
    for pairing in pairings.filter(state="called", ready__isnull=False, called__isnull=False):
        pairing.came = dict.fromkeys(map(str, [pairing.first_id, pairing.second_id])) if pairing.both_came else {}
        pairing.came[str(pairing.ready_id)] = pairing.called.timestamp()
        pairing.save(update_fields=["came"])


class Migration(migrations.Migration):
    dependencies = [("lobby", "0012_evenings_pairs_and_heats")]

    operations = [migrations.RunPython(keep_who_is_ready, migrations.RunPython.noop)]

"""Works out every name's key and looks again. Where two accounts now share a key, the later gets a twin key."""

from typing import Any

from django.db import migrations

from accounts import names
from accounts.names import lookalikes


def rekey(apps: Any, schema_editor: Any) -> None:
    users = apps.get_model("accounts", "User").objects
    everyone, taken = list(users.order_by("pk").only("username", "name_key")), {""}
    for user in everyone:
        key = names.key_of(user.username)
        key = names.twin_key_of(user.username) if key in taken else key
        taken.add(key)
        # A new key may still be another row's old one, so those that change first step aside.
        if key != user.name_key:
            users.filter(pk=user.pk).update(name_key=f"~~{user.pk}")
        user.name_key = key
        user.look, user.look_as_typed = lookalikes.looks_of(user.username)
    users.bulk_update(everyone, ["name_key", "look", "look_as_typed"], batch_size=200)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0003_looks_of_names")]
    operations = [migrations.RunPython(rekey, migrations.RunPython.noop)]

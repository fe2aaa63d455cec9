import pytest
from django.core.management import call_command
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from lobby.models import Pairing
from tests.support.rooms import championship_of, room_of


@pytest.mark.slow
@pytest.mark.both_databases
def test_players_who_were_ready_before_the_upgrade_are_still_ready(transactional_db, asha):
    championship_of(room_of(asha, *"BCDEF"), clock=120)
    nobody, one, both = Pairing.objects.filter(state="called")
    before = ("lobby", "0011_plainer_labels")
    call_command("migrate", *before, verbosity=0)
    try:
        old = MigrationLoader(connection).project_state(before).apps.get_model("lobby", "Pairing").objects
        old.filter(pk=one.pk).update(ready=one.second_id)
        old.filter(pk=both.pk).update(ready=both.first_id, both_came=True)
    finally:
        call_command("migrate", verbosity=0)
    found = [(each.ready, each.present, each.called) for each in Pairing.objects.filter(state="called")]
    assert found == [
        ([], [], nobody.called),
        ([one.second], [one.second], one.called),
        ([both.first], both.sides, both.called),
    ]

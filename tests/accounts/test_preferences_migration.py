import pytest
from django.core.management import call_command

from accounts.models import User

pytestmark = pytest.mark.both_databases


@pytest.mark.slow
def test_an_upgrade_plays_nothing_for_someone_who_had_turned_that_off(transactional_db, asha, ben):
    User.objects.filter(pk=ben.pk).update(auto_move=False, speed="fast")
    call_command("migrate", "accounts", "0005", verbosity=0)
    call_command("migrate", verbosity=0)
    kept = User.objects.order_by("pk").values_list("auto_move", "auto_earned", "auto_throw", "speed")
    assert list(kept) == [(True, True, False, asha.speed), (False, False, False, "fast")]

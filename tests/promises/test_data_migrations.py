"""Migrations that change rows. Each test goes back to an old schema, stores what was stored then, and upgrades."""

import pytest
from django.core.management import call_command
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from accounts import lifecycle
from accounts.models import Kind, User
from games.services import Entrant
from lobby.models import Pairing
from tests.support.matches import new_match
from tests.support.rooms import championship_of, guest, room_of

pytestmark = [pytest.mark.slow, pytest.mark.both_databases]


def test_an_upgrade_clears_english_default_names_and_turns_on_no_automatic_play(transactional_db, asha, ben, dev):
    """One test for both, because going back so far takes many seconds."""
    unasked = guest("")
    match = new_match(Entrant.of(asha), Entrant.of(unasked), dev, Entrant("", None, bot="easy"), game="barakatta")
    lifecycle.delete(dev)
    User.objects.filter(pk=ben.pk).update(auto_move=False, speed="fast")
    call_command("migrate", "accounts", "0005", verbosity=0)
    try:
        for number, name in enumerate(["Myna", "Guest", "Deleted player 2", "Sparrow (easy)"]):
            match.seats.filter(number=number).update(name=name)
        User.objects.filter(kind=Kind.GUEST).update(nickname="Guest")
    finally:
        call_command("migrate", verbosity=0)
    unasked.refresh_from_db()
    assert [*match.seats.values_list("name", flat=True), unasked.nickname] == ["Myna", "", "", "", ""]
    kept = User.objects.members().order_by("pk").values_list("auto_move", "auto_earned", "auto_throw", "speed")
    assert list(kept) == [(True, True, False, asha.speed), (False, False, False, "fast")]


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

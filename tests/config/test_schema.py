import pytest
from django.core.management import call_command

from games import selectors
from games.history.profiles import HistoryFilter


@pytest.mark.django_db
def test_the_migrations_match_the_models():
    call_command("makemigrations", check=True, dry_run=True)


def test_sqlite_finds_a_seat_in_a_match_without_reading_all_of_a_players(asha, ben):
    for seats in (
        selectors.history(asha, ben),
        HistoryFilter({"opponent": "ben"}).apply(selectors.history(asha, asha)),
        selectors.unfinished(asha),
    ):
        (search,) = [line for line in seats.explain().splitlines() if "SEARCH U0" in line]
        assert "match_id=?" in search

import io
import json

import pytest
from allauth.account.models import EmailAddress
from django.core.management import call_command

from accounts import friends
from games.records import final_position, read_record
from lobby.challenges import services as challenges
from tests.conftest import PASSWORD
from tests.support.matches import append, fresh, new_match
from tests.support.pages import streamed, text
from tests.support.sockets import client_for

pytestmark = pytest.mark.both_databases


def test_a_new_name_shows_in_old_and_running_matches(asha, ben):
    append(new_match(asha, ben), "resign 0")
    running, client = new_match(asha, ben), client_for(asha)
    assert "already has that name" in text(client.post("/settings/name/", {"name": "BEN"}))
    client.post("/settings/name/", {"name": " Ashwini "})
    assert "Goose with Ashwini" in text(client_for(ben).get("/players/ben/"))
    assert fresh(running).revision == running.revision + 1
    assert client.get("/players/ashwini/").status_code == 200


def test_the_download_has_everything_but_a_running_matchs_seed(asha, ben):
    finished, running, client = (
        append(new_match(asha, ben), "resign 0"),
        new_match(ben, asha),
        client_for(asha),
    )
    friends.befriend(asha, ben)
    client.post(f"/matches/{running.pk}/chat/", {"text": "வணக்கம்"})
    data = json.loads(streamed(client.get("/settings/data.json")))
    assert (data["account"]["name"], data["chat"][0]["text"], data["friendships"][0]["asked"]) == (
        "asha",
        "வணக்கம்",
        "ben",
    )
    assert [read_record(each).dice.seed for each in data["matches"]] == [finished.seed, None]


def test_deleting_an_account_leaves_nothing_personal_and_opponents_history_whole(django_user_model, ben):
    user = django_user_model.objects.create_user("Zubeida", "zubeida@example.org", PASSWORD)
    EmailAddress.objects.create(user=user, email=user.email)
    finished = challenges.accept(challenges.create(user, [ben], 2, game="goose").pk, ben).match
    append(finished, "resign 1")
    running, client = new_match(user, ben), client_for(user)
    client.post(f"/matches/{finished.pk}/chat/", {"text": "I am Zubeida"})
    client.post(f"/matches/{finished.pk}/rematch/")
    assert "not your password" in text(client.post("/settings/delete/", {"password": "wrong"}))
    client.post("/settings/delete/", {"password": PASSWORD})

    call_command("dumpdata", stdout=(everything := io.StringIO()))
    assert "zubeida" not in everything.getvalue().lower()
    assert text(client_for(ben).get("/players/ben/"), "#history b") == " ".join(["Goose with Deleted player"] * 2)
    assert final_position(read_record(client.get(f"/matches/{running.pk}/record.json").json())).outcome.winner == 1
    assert "Log in" in text(client.get("/"))

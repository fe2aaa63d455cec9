"""What a change to an account does in its rooms."""

import json

import pytest
from django.test import Client

from accounts import guests, lifecycle
from accounts.models import User
from lobby.models import Room, RoomMessage
from lobby.rooms import room_chat
from tests.conftest import PASSWORD
from tests.support.pages import log_in_as_the_guest, streamed, text
from tests.support.rooms import again, beats, championship_of, play_out, room_of, work
from tests.support.sockets import client_for

pytestmark = pytest.mark.both_databases


def page_of(place, more=""):
    return client_for(again(place).user).get(place.room.get_absolute_url() + more, follow=True)


def test_a_guest_who_signs_up_keeps_their_place_words_and_scores(asha):
    keeper, paati = room_of(asha, "Paati")
    beats(paati, keeper)
    room_chat.say(paati, "I won")
    log_in_as_the_guest(client_for(paati.user), "/accounts/signup/", username="meena", password1=PASSWORD)
    assert again(paati).user.username == "meena"
    assert text(page_of(keeper), "#said") == "meena I won"
    assert text(page_of(paati, "scores/"), "#all-time .own") == "meena 1 1"


def test_a_guest_who_logs_in_as_someone_in_the_room_becomes_one_with_them(asha, ben):
    places = keeper, member, paati, _ = room_of(asha, ben, "Paati", "Kutti")
    beats(paati, keeper), beats(member, keeper)
    championship = championship_of(places)
    guests.merge(paati.user, ben, is_new=False)
    work()
    assert text(page_of(keeper, "people/"), ".bench bdi") == "asha ben Kutti"
    assert play_out(championship, [member]).winner == member
    assert "Paati" not in text(page_of(keeper, "scores/"))
    assert member.scores.filter(result="won").count() >= 4


def test_a_new_name_shows_in_the_room(asha):
    keeper, paati, _ = room_of(asha, "Paati", "Kutti")
    lifecycle.rename(paati.user, "kutti")
    assert text(page_of(keeper), ".bench bdi") == "asha kutti 2 Kutti"


@pytest.mark.slow
def test_a_deleted_account_leaves_no_name_or_word(asha, ben):
    places = keeper, gone, _ = room_of(asha, ben, "Paati")
    room_chat.say(gone, "My own words")
    championship = play_out(championship_of(places), [gone])
    lifecycle.delete(ben)
    for more in ("", "scores/", "matches/", "chat/", f"championships/{championship.pk}/", f"people/{gone.pk}/"):
        assert not {"ben", "words"} & set(text(page_of(keeper, more), "main").split())
    assert text(page_of(keeper), "#title") == "Champion: Deleted player"
    assert not RoomMessage.objects.exists()


def test_a_room_outlives_its_keeper(asha, ben):
    keeper, paati, _ = room_of(asha, "Paati", ben)
    lifecycle.delete(asha)
    assert again(keeper.room).keeper == ben
    lifecycle.delete(ben)
    assert text(page_of(paati), "h1") == "The Iyers"
    assert "closed to new people" in text(Client().get(keeper.room.get_absolute_url()))
    guests.merge(paati.user, meena := User.objects.create_user("meena"), is_new=True)
    assert again(keeper.room).keeper == meena
    lifecycle.delete(meena)
    assert not Room.objects.exists()


def test_a_suspended_person_is_unseen_and_unheard_until_it_is_lifted(asha, ben):
    keeper, other = room_of(asha, ben)
    room_chat.say(other, "Rude")
    client = client_for(ben)
    lifecycle.suspend(ben)
    assert text(page_of(keeper), ".bench bdi, #said") == "asha"
    assert "Chat" not in text(client.get(keeper.room.get_absolute_url()), "main")
    lifecycle.reinstate(ben)
    assert text(page_of(keeper), ".bench bdi, #said") == "asha ben ben Rude"


def test_the_data_download_has_rooms_and_only_ones_own_words(asha):
    places = keeper, paati, _ = room_of(asha, "Paati", "Kutti")
    room_chat.say(paati, "Mine"), room_chat.say(keeper, "Not mine")
    play_out(championship_of(places), [paati])
    data = json.loads(streamed(client_for(paati.user).get("/settings/data.json")))
    assert [(each["room_name"], each["text"]) for each in data["room_chat"]] == [("The Iyers", "Mine")]
    assert [(each["room"], each["championships"][0]["won"]) for each in data["rooms"]] == [("The Iyers", True)]

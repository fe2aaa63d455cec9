from datetime import timedelta

import pytest
from django.contrib.auth import get_user
from django.test import Client
from django.utils import timezone

from accounts.exceptions import NotPossible
from games import chat
from games.services import Entrant, start_match
from live import presence
from lobby.models import Notification, PlaceRequest
from lobby.notifications import subscriptions
from lobby.notifications.notes import note_for
from lobby.rooms import handover, manage, membership, room_chat, room_matches
from tests.support.pages import press, soup, text
from tests.support.rooms import again, beats, championship_of, guest, in_play, room_of, terms
from tests.support.sockets import client_for

pytestmark = pytest.mark.both_databases


def ask(room, name):
    phone = Client()
    page = press(phone, phone.get(f"{room.get_absolute_url()}back/"), "#ask", nickname=name)
    return phone, page, text(page, "#code")


def give(me, code, **more):
    return client_for(me.user).post(f"{me.room.get_absolute_url()}back/", {"code": code, **more}, follow=True)


def test_a_new_phone_gets_the_place_and_its_seats_and_nothing_else(asha, ben):
    keeper, paati, other = room_of(asha, "Paati", ben)
    old, (_, elsewhere) = paati.user, room_of(ben, paati.user, name="Neighbours")
    won, running = beats(paati, keeper), room_matches.create_match([paati, keeper], **terms())
    outside = start_match([Entrant.of(old), Entrant.of(asha)], game="goose")
    room_chat.say(keeper, "A secret")
    chat.say(won.seats.get(number=1), "Another secret")
    manage.update(keeper, is_closed=True)

    phone, _, code = ask(keeper.room, " paati ")
    assert "says that they are “paati”" in text(client_for(ben).get(keeper.room.get_absolute_url()))
    give(keeper, f" {code[:2]} {code[2:]}")

    new, page = get_user(phone), phone.get(f"{keeper.room.get_absolute_url()}back/", follow=True)
    assert (again(paati).user, again(paati).name, again(elsewhere).user) == (new, "Paati", old)
    assert [each.seats.get(number=0).user for each in (won, running, outside)] == [new, new, old]
    assert "secret" not in text(page) + text(phone.get(won.get_absolute_url()))
    assert text(phone.get(f"{keeper.room.get_absolute_url()}scores/"), "#all-time .own") == "Paati 1 1"
    seen = text(client_for(other.user).get(keeper.room.get_absolute_url()))
    assert "Paati’s place was given to another browser. asha typed the code." in seen


def test_asking_gives_the_same_answer_whatever_the_name(asha):
    keeper, _ = room_of(asha, "Paati")
    answers = {
        text(page, "main").replace(code, "") for _, page, code in (ask(keeper.room, n) for n in ("Paati", "asha", "X"))
    }
    assert len(answers) == 1
    assert "Paati" not in answers.pop()


def test_the_first_phone_is_told_and_can_undo_it_all(asha):
    keeper, paati = room_of(asha, "Paati")
    old, won = paati.user, beats(paati, keeper)
    subscriptions.add(old, client_for(old).session.session_key, "https://push.example/1")
    for _ in range(2):
        phone, _, code = ask(keeper.room, "Paati")
        give(keeper, code)
        presence.cache.clear()
    since = room_matches.create_match([again(paati), keeper], **terms())
    room = manage.change_link(keeper)
    assert (
        note_for(Notification.objects.get(kind="place")).text
        == "Your place in “The Iyers” was given to another browser."
    )
    first = client_for(old)
    home = first.get("/")
    assert len(soup(home).select("[name=take]")) == 1
    assert room.token not in home.content.decode()
    assert "first browser has now taken it back" in text(press(first, home, "[name=take]"))
    assert [each.seats.get(number=0).user for each in (won, since)] == [old, old]
    assert not soup(phone.get(room.get_absolute_url())).select(".bench")
    assert not soup(first.get("/")).select("[name=take]")


def test_what_is_refused(asha, ben, sam):
    keeper, paati, member = room_of(asha, "Paati", ben)
    _, _, code = ask(keeper.room, "ben")
    assert "only the place of a guest" in text(give(keeper, code))
    assert "only the place of a guest" in text(give(keeper, code, place=member.pk))
    assert "code is wrong" in text(give(keeper, "12"))
    presence.mark([(paati.user_id, "")])
    assert "Paati has the site open" in text(give(keeper, code, place=paati.pk))
    presence.cache.clear()
    client_for(sam).post(f"{keeper.room.get_absolute_url()}back/", {"code": code, "place": paati.pk})
    PlaceRequest.objects.update(created=timezone.now() - timedelta(minutes=11))
    assert "code is wrong" in text(give(keeper, code, place=paati.pk))
    assert [again(each).user for each in (paati, member)] == [paati.user, ben]


def test_someone_who_joined_anew_first_can_still_ask_but_not_vouch_for_themselves(asha):
    keeper, paati, second = room_of(asha, "Paati", "Paati")
    room = keeper.room
    assert "Ask for your place back" in text(client_for(second.user).get(room.get_absolute_url()))
    code = handover.ask(room.pk, room.token, second.user, "Paati").code
    with pytest.raises(NotPossible, match="code is wrong"):
        handover.approve(second, code)
    handover.approve(keeper, code)
    assert list(room.residents.filter(is_in=True).order_by("pk").values_list("name", "user")) == [
        ("asha", asha.pk),
        ("Paati", second.user_id),
    ]
    assert again(paati).user == second.user


def test_a_place_that_was_removed_cannot_be_taken_back(asha):
    keeper, paati = room_of(asha, "Paati")
    give(keeper, ask(keeper.room, "Paati")[2])
    membership.remove(keeper, again(paati))
    with pytest.raises(NotPossible, match="no place to take back"):
        handover.take_back(keeper.room_id, paati.user)


def test_a_championship_goes_on_with_the_new_phone(asha):
    places = room_of(asha, "A", "B", "C")
    championship, room = championship_of(places), places[0].room
    handover.approve(places[0], handover.ask(room.pk, room.token, new := guest("A"), "A").code)
    assert sum(pairing.match.seats.filter(user=new).count() for pairing in in_play(championship)) == 1

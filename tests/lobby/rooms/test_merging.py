"""One person who is in a room twice."""

import pytest
from django.contrib.auth import get_user
from django.test import Client

from accounts import lifecycle
from accounts.exceptions import NotPossible
from accounts.models import User
from games.models import Match, Seat
from live import presence
from lobby.models import Pairing
from lobby.rooms import handover, keeper_merges, membership, room_chat
from lobby.rooms.championships import services as championships
from tests.conftest import PASSWORD
from tests.support.pages import log_in_as_the_guest, press, soup, text
from tests.support.rooms import again, beats, championship_of, guest, in_play, let_win, play_out, room_of, work
from tests.support.sockets import client_for


def page_of(place, more=""):
    return client_for(again(place).user).get(place.room.get_absolute_url() + more, follow=True)


def book(keeper):
    return text(page_of(keeper, "scores/"), "#all-time tbody")


def recover(keeper, place, user):
    presence.cache.clear()
    room = again(keeper.room)
    handover.approve(keeper, handover.ask(room.pk, room.token, user, "").code, place.pk)
    work()


@pytest.mark.parametrize("typed", ["Ravi", " RAVI ", "R\u0430vi"])
def test_typing_the_name_of_a_guest_who_is_away_asks_first(client, asha, typed):
    keeper, ravi = room_of(asha, "Ravi")
    question = client.post(keeper.room.get_absolute_url(), {"nickname": typed})
    assert (text(question, "h1"), User.objects.count()) == ("Is that you?", 2)
    handover.approve(keeper, text(press(client, question, "#same"), "#code"))
    assert (again(ravi).user, keeper.room.residents.count()) == (get_user(client), 2)


def test_someone_else_of_that_name_comes_in_and_a_member_is_sent_to_log_in(client, asha):
    keeper, _ = room_of(asha, "Ravi")
    address = keeper.room.get_absolute_url()
    assert soup(client.post(address, {"nickname": "Asha"})).select_one("#same")["href"].startswith("/accounts/login/")
    page = press(client, client.post(address, {"nickname": "Ravi"}), "#not-same")
    assert sorted(each.text for each in soup(page).select(".bench bdi")) == ["Ravi", "Ravi 2", "asha"]


@pytest.mark.both_databases
def test_getting_a_place_back_joins_all_that_each_had_and_taking_it_back_splits_it(asha):
    keeper, old, new = room_of(asha, "Ravi", "Ravi")
    beats(old, keeper), beats(new, keeper), beats(keeper, new), beats(new, old)
    room_chat.say(new, "New phone")
    before, seats = book(keeper), list(Seat.objects.order_by("pk").values())
    recover(keeper, old, new.user)
    assert (book(keeper), text(page_of(keeper), ".bench bdi, #said")) == (
        "Ravi 2 3 asha 1 3",
        "asha Ravi Ravi New phone",
    )
    assert not Seat.objects.filter(user=old.user).exists()
    handover.take_back(keeper.room_id, old.user)
    assert (book(keeper), text(page_of(new), "#said")) == (before, "Ravi 2 New phone")
    assert list(Seat.objects.order_by("pk").values()) == seats


def test_a_championship_that_the_new_phone_entered_goes_on(asha):
    keeper, old, new, kutti = room_of(asha, "Ravi", "Ravi", "Kutti")
    championship = championship_of([keeper, new, kutti])
    let_win(in_play(championship)[0], new)
    recover(keeper, old, new.user)
    assert not championship.entries.filter(has_withdrawn=True).exists()
    assert (play_out(championship, [old]).winner, Match.objects.count()) == (old, 3)
    page = page_of(keeper, f"championships/{championship.pk}/")
    assert {each.text for each in soup(page).select("#room bdi")} == {"Ravi", "asha", "Kutti"}


@pytest.mark.parametrize("system", ["round_robin", "knockout"])
@pytest.mark.parametrize("played", range(3))
@pytest.mark.parametrize("twin", range(2, 5))
@pytest.mark.slow
def test_two_entries_become_one_wherever_they_are_in_the_draw(asha, system, played, twin):
    keeper, *guests = room_of(asha, "A", "B", "C", "D")
    championship = championship_of([keeper, *guests], system)
    by_lot = [entry.resident for entry in championship.entries.exclude(resident=keeper)]
    old, new = by_lot[0], by_lot[twin - 1]
    for _ in range(played):
        pairing = in_play(championship)[0]
        let_win(pairing, next((each for each in (new, old) if each in [side.resident for side in pairing.sides]), None))
    unfinished = set(Match.objects.filter(finished=None))
    recover(keeper, old, new.user)
    assert unfinished <= set(Match.objects.filter(finished=None))
    assert play_out(championship, [old]).winner == old
    met = [frozenset(pairing.sides) for pairing in championship.pairings.exclude(state="bye")]
    assert {len(pair) for pair in met} == {2}
    if system == "round_robin":
        assert len(met) == len(set(met)) == 6


def test_a_finished_championship_stays_as_it_was_played(asha):
    keeper, old, new = room_of(asha, "Ravi", "Ravi")
    championship = play_out(championship_of([keeper, old, new]), [new, old])
    recover(keeper, old, new.user)
    page = page_of(keeper, f"championships/{championship.pk}/")
    assert (
        text(page, "#champion, #standings tbody") == "Ravi is the champion! Ravi (second entry) 2 4 Ravi 2 2 asha 2 0"
    )


@pytest.mark.parametrize("system", ["round_robin", "knockout"])
@pytest.mark.slow
def test_a_guest_can_log_in_as_the_member_whom_they_are_called_to_play(asha, ben, chitra, dev, system):
    places = room_of(asha, ben, chitra, dev)
    championship = championship_of(places, system, clock=120)
    pairing = championships.calls_for(asha).get()
    (other,) = (entry.resident.user for entry in pairing.sides if entry.resident.user != asha)
    User.objects.filter(pk=other.pk).update(kind="guest", nickname="Paati")
    phone = client_for(other)
    assert text(log_in_as_the_guest(phone, login="asha", password=PASSWORD), "h1") == "Hello, asha"
    work()
    assert "with asha" not in text(phone.get(championship.get_absolute_url()), ".invitation")
    assert all(len(set(each.sides)) == len(each.sides) for each in Pairing.objects.all())


def test_a_place_cannot_be_kept_from_its_first_phone_by_merging_it_away(asha, ben):
    keeper, paati, member = room_of(asha, "Paati", ben)
    beats(paati, keeper), beats(member, keeper)
    before = book(keeper)
    recover(keeper, paati, thief := guest("Paati"))
    log_in_as_the_guest(client_for(thief), login="ben", password=PASSWORD)
    assert book(keeper) == "ben 2 2 asha 0 2"
    handover.take_back(keeper.room_id, paati.user)
    assert book(keeper) == before


@pytest.mark.parametrize("old_one", ["is away", "left", "was removed"])
@pytest.mark.parametrize("from_page_of", ["old", "new"])
@pytest.mark.both_databases
@pytest.mark.slow
def test_the_keeper_joins_two_guests_and_can_undo_it(asha, old_one, from_page_of):
    keeper, old, new = room_of(asha, "Ravi", "Ravi")
    beats(old, keeper), beats(new, keeper)
    if old_one != "is away":
        membership.leave(old) if old_one == "left" else membership.remove(keeper, old)
        assert text(page_of(keeper, "people/"), "#former") == "Ravi"
    client, before = client_for(asha), book(keeper)
    one, other = (old, new) if from_page_of == "old" else (new, old)
    page = press(client, page_of(keeper, f"people/{one.pk}/"), "[value=merge]", person=other.pk)
    stays, goes = (other, one) if old_one == "is away" else (new, old)
    assert (book(keeper), text(page_of(stays), ".bench bdi")) == ("Ravi 2 2 asha 0 2", "asha Ravi")
    assert len(handover.to_take_back(goes.user)) == (old_one == "is away")
    press(client, page, "[value=separate]")
    assert sorted(book(keeper).split()) == sorted(before.split())
    assert [(again(each).user, again(each).is_in) for each in (old, new)] == [
        (old.user, old_one == "is away"),
        (new.user, True),
    ]


def test_whom_the_keeper_cannot_join(asha, ben):
    keeper, one, other, member = room_of(asha, "Ravi", "Ravi", ben)
    presence.mark([(one.user_id, "")])
    for me, first, second, cause in [
        (member, other, one, "Only the owner"),
        (keeper, other, member, "two different guests"),
        (keeper, other, other, "two different guests"),
        (keeper, one, other, "has the site open"),
    ]:
        with pytest.raises(NotPossible, match=cause):
            keeper_merges.merge_guests(me, first.pk, second.pk)


@pytest.mark.both_databases
def test_deleting_a_merged_person_erases_the_name_and_words_of_both(asha):
    keeper, old, new = room_of(asha, "Ravi", "Ravi")
    room_chat.say(old, "Old words"), room_chat.say(new, "New words")
    championship = play_out(championship_of([keeper, old, new]))
    recover(keeper, old, new.user)
    lifecycle.delete(new.user)
    for more in ("", "scores/", "matches/", "people/", f"people/{new.pk}/", f"championships/{championship.pk}/"):
        assert not {"Ravi", "words"} & set(text(page_of(keeper, more), "main").split())
    assert "Ravi" not in set(Seat.objects.values_list("name", flat=True))


def test_a_championship_matchs_link_gives_the_whole_place_and_tells_nothing_before_that(asha, ben, chitra):
    places = keeper, ravi, *_ = room_of(asha, "Ravi", ben, chitra)
    championship = championship_of(places)
    pairing = next(each for each in in_play(championship) if ravi in [side.resident for side in each.sides])
    phone, address = Client(), pairing.match.get_absolute_url()
    refusal = phone.get(address)
    form = phone.get(soup(refusal).select_one("#ask-place")["href"])
    waiting = press(phone, form, "#ask")
    for secret in (keeper.room.token, "Iyers", "Ravi", "asha"):
        assert all(secret not in page.content.decode() for page in (refusal, form, waiting))
    opponent = client_for(pairing.match.seats.exclude(user=ravi.user).get().user)
    assert "says that they are “Ravi”" in text(notice := opponent.get(address), "#notices")
    assert press(opponent, notice, ".asking button", code=text(waiting, "#code")).request["PATH_INFO"] == address
    assert phone.get(f"{address}seat/").url == address
    let_win(again(pairing), ravi)
    play_out(championship, [ravi])
    assert (get_user(phone).name, get_user(phone).seats.count(), ravi.user.seats.count()) == ("Ravi", 3, 0)

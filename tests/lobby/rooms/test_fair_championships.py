"""Nobody loses a championship match unfairly, and its pages say what is going on."""

from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from accounts import friends
from games.models import Match
from games.services import Refused, clocks, play
from live import presence
from lobby.models import Championship
from lobby.notifications import subscriptions
from lobby.rooms import scorebook, selectors
from lobby.rooms.championships import services as championships
from tests.support.matches import append, fresh, new_match
from tests.support.pages import press, soup, text
from tests.support.rooms import again, championship_of, in_play, let_win, ready_some_minutes_ago, room_of, work
from tests.support.sockets import client_for


@pytest.fixture
def places(asha):
    return room_of(asha, "Paati", "Kutti")


def called(championship):
    return championship.pairings.get(state="called")


def pass_deadline(pairing):
    with time_machine.travel(again(pairing).deadline + timedelta(seconds=2)):
        Championship.objects.update(due=timezone.now())
        work()
    return again(pairing)


def test_by_default_being_ready_leaves_the_other_their_seven_days(places, asha):
    client = client_for(asha)
    form = client.get(f"{places[0].room.get_absolute_url()}championships/new/")
    assert text(form, "[name=wait] [selected]") == "7 days"
    pairing = called(championship := championship_of(places, "knockout", clock=120))
    championships.be_ready(pairing.first.resident, championship.pk)
    assert again(pairing).deadline == pairing.deadline > timezone.now() + timedelta(days=6.9)
    assert pass_deadline(pairing).winner == pairing.first


@pytest.mark.parametrize(("they", "hours"), [("are looking", 0.25), ("get push", 24), ("cannot be reached", 168)])
def test_a_short_wait_holds_only_for_those_who_can_know_of_it(places, they, hours):
    for place in places:
        if they == "are looking":
            presence.mark([(place.user_id, selectors.presence_key(place.room_id))])
        if they == "get push":
            subscriptions.add(
                place.user, client_for(place.user).session.session_key, f"https://push.example/{place.pk}"
            )
    pairing = called(championship_of(places, "knockout", clock=120, wait=Championship.Wait.EVENING))
    assert pairing.deadline - pairing.called == timedelta(hours=hours)
    if hours < 168:
        assert pass_deadline(pairing).deadline - pairing.called == timedelta(days=7)
    assert (pass_deadline(pairing).state, again(pairing).winner) == ("walkover", None)


def test_two_who_both_came_but_missed_each_other_do_not_lose(places):
    pairing = called(championship := championship_of(places, "knockout", clock=120))
    for entry in (pairing.first, pairing.first, pairing.second):
        ready_some_minutes_ago()
        assert championships.be_ready(entry.resident, championship.pk).deadline == pairing.deadline
    anew = pass_deadline(pairing)
    assert (anew.state, anew.ready, anew.deadline > pairing.deadline) == ("called", [], True)


def test_a_third_player_who_resigns_does_not_restart_the_wait_for_an_absent_one(asha, ben, chitra):
    match = new_match(asha, ben, chitra)
    clocks.record_uptime()
    play(match, 2, ["resign"], 0, user_id=chitra.pk)
    assert fresh(match).deadline == match.deadline


def test_its_match_says_what_it_is_cannot_be_called_off_and_leads_back(places):
    (pairing,) = in_play(championship := championship_of(places, name="Pongal cup"))
    user, address = pairing.first.resident.user, pairing.match.get_absolute_url()
    client = client_for(user)
    page = client.get(address)
    assert (text(page, "#of-championship"), soup(page).select("[value='call off']")) == ("Championship Pongal cup", [])
    with pytest.raises(Refused, match="championship"):
        play(pairing.match, 0, ["call off"], 0, user_id=user.pk)
    let_win(pairing)
    page = soup(client.get(address))
    assert (page.select("#rematch"), page.select_one("#to-championship")["href"]) == (
        [],
        championship.get_absolute_url(),
    )
    assert "has no rematch" in text(client.post(f"{address}rematch/", follow=True), ".messages")


def test_a_match_of_a_championship_that_was_called_off_is_an_ordinary_one(places):
    (pairing,) = in_play(championship := championship_of(places))
    match, user_id = pairing.match, pairing.first.resident.user_id
    championships.call_off(places[0], championship.pk)
    update = play(match, 0, ["stand in"], 0, user_id=user_id)
    assert update.match.players[0].has_stand_in


def test_the_keeper_is_shown_who_has_not_entered(places, asha):
    championship = championships.announce(places[0], system="knockout", game="goose")
    championships.enter(places[1], championship.pk)
    page = client_for(asha).get(championship.get_absolute_url())
    assert (
        text(page, "#not-entered")
        == "These people have not joined yet: asha and Kutti. Nobody can join after you start it."
    )


def test_after_a_block_nobody_is_asked_to_be_ready_for_that_match(places):
    pairing = called(championship_of(places, "knockout", clock=120))
    one, other = (entry.resident.user for entry in pairing.sides)
    client = client_for(one)
    question = client.get("/")
    friends.mute_or_block(one, other, is_block=True)
    page = text(press(client, question, "[value=ready]"))
    assert ("You have no match" in page, "Are you ready?" in page) == (True, False)


@pytest.mark.parametrize("has_begun", [False, True])
def test_a_withdrawal_is_a_win_in_the_score_book_only_once_both_have_thrown(places, has_begun):
    (pairing,) = in_play(championship := championship_of(places))
    if has_begun:
        append(pairing.match, "roll 1 1", "roll 1 2").seats.update(salt="")
    championships.withdraw(pairing.first.resident, championship.pk, pairing.first.resident)
    work()
    assert again(pairing).winner == pairing.second
    assert sum(line.won for line in scorebook.tally(places[0].room).lines) == has_begun
    assert Match.objects.get(pk=pairing.match_id).finished


def test_withdraw_is_in_the_part_of_the_page_that_refreshes(places, asha):
    page = soup(client_for(asha).get(championship_of(places).get_absolute_url()))
    assert page.select("#room [value=withdraw]") == page.select("[value=withdraw]") != []

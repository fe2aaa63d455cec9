import itertools
import random
from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from accounts import friends, lifecycle
from accounts.exceptions import NotPossible
from games.models import Match, Uptime
from games.services import Refused, clocks, play
from live import presence
from lobby.models import Championship, Pairing
from lobby.rooms import membership, selectors
from lobby.rooms.championships import progress, schedules
from lobby.rooms.championships import services as championships
from lobby.rooms.championships.standings import standings
from tests.support.matches import append, fresh
from tests.support.pages import press, soup, text
from tests.support.races import at_once
from tests.support.rooms import (
    again,
    championship_of,
    in_play,
    let_win,
    play_out,
    ready_some_minutes_ago,
    room_of,
    terms,
    work,
)
from tests.support.sockets import client_for


def family(asha, size):
    return room_of(asha, *(f"Cousin {letter}" for letter in "ABCDEFGHJKMNPQRS"[: size - 1]))


def later(**time):
    """With the site up all the while."""
    with time_machine.travel(now := timezone.now() + timedelta(**time)):
        Uptime.objects.update_or_create(pk=1, defaults={"seen": now, "due": now})
        work()


def called(championship):
    return list(Pairing.objects.filter(championship=championship, state="called"))


@pytest.mark.parametrize("players", range(3, 17))
def test_schedules_are_whole_for_every_size(players):
    rounds = schedules.round_robin(players)
    assert sorted(tuple(sorted(pair)) for each in rounds for pair in each) == list(
        itertools.combinations(range(players), 2)
    )
    assert all(len({one for pair in each for one in pair}) == 2 * len(each) for each in rounds)
    first, *rest = schedules.knockout(players)
    assert sorted(one for pair in first for one in pair if one is not None) == list(range(players))
    assert all(one is not None for one, _ in first)
    assert len(first) == 2 ** len(rest) < players


def test_ties_go_by_the_match_between_them_then_by_strength_then_by_lot():
    def order(players, *wins):
        return [each.player for each in standings(players, [{one: 2, other: 0} for one, other in wins])]

    assert order(4, (1, 0), (0, 2), (0, 3), (1, 2), (3, 1), (2, 3)) == [1, 0, 2, 3]
    assert order(3, (0, 1), (1, 2), (2, 0)) == [0, 1, 2]
    # 2, 3 and 4 have four points, and beat each other in a ring. 4 also beat the leader.
    ring = [(2, 3), (3, 4), (4, 2), (4, 0), (0, 2), (0, 3), (0, 1), (2, 1), (3, 1), (1, 4)]
    assert order(5, *ring) == [0, 4, 2, 3, 1]


@pytest.mark.both_databases
@pytest.mark.slow
def test_a_championship_through_its_pages(asha):
    places = keeper, one, other = family(asha, 3)
    client, address = client_for(asha), keeper.room.get_absolute_url()
    data = {"game": "goose", "system": " Knockout", "clock": 86_400, "name": "Pongal cup"}
    path = client.post(f"{address}championships/new/", data).url
    for place in places:
        assert "at least 3" in text(client.post(path, {"do": "begin"}, follow=True))
        press(client_for(place.user), client_for(place.user).get(address), "#enter")
    assert "Only the owner" in text(client_for(one.user).post(path, {"do": "begin"}, follow=True))
    page = press(client, client.get(path), "#begin")
    assert (len(soup(page).select(".pairing")), text(page, ".bye .badge")) == (3, "Goes to the next round")
    play_out(Championship.objects.get(), [other])
    assert text(client.get(path), "#champion") == "Cousin B is the champion!"
    membership.remove(keeper, other)
    client.post(f"{address}championships/new/", data)
    assert text(client.get(address, follow=True), "#title") == "Champion: Cousin B"


@pytest.mark.slow
def test_what_cannot_be_held_or_entered(asha):
    places = family(asha, 17)
    path = f"{places[0].room.get_absolute_url()}championships/new/"
    in_groups = {"game": "barakatta", "system": "heats"}
    assert "Only Goose can be played in groups" in text(client_for(asha).post(path, in_groups), ".errorlist")
    championship = championships.announce(places[0], system="knockout", **terms())
    with pytest.raises(NotPossible, match="already has"):
        championships.announce(places[0], system="knockout", **terms())
    for place in places[:16]:
        championships.enter(place, championship.pk)
    with pytest.raises(NotPossible, match="at most 16"):
        championships.enter(places[16], championship.pk)
    championships.withdraw(places[1], championship.pk, places[1])
    championships.begin(places[0], championship.pk)
    with pytest.raises(NotPossible, match="Too late"):
        championships.enter(places[16], championship.pk)
    assert play_out(championship, [places[5]]).winner == places[5]
    assert Match.objects.count() == 14


def test_in_a_round_robin_nobody_has_two_matches_at_once(asha):
    places = family(asha, 5)
    championship = championship_of(places)
    while pairings := in_play(championship):
        busy = [entry for pairing in pairings for entry in pairing.sides]
        assert len(busy) == len(set(busy))
        let_win(pairings[-1], min((entry.resident for entry in pairings[-1].sides), key=places.index))
    page = client_for(asha).get(championship.get_absolute_url())
    assert text(page, "#standings tbody") == "asha 4 8 Cousin A 4 6 Cousin B 4 4 Cousin C 4 2 Cousin D 4 0"


@pytest.mark.parametrize(
    ("system", "ending", "state"),
    [
        ("knockout", "abort", "playing"),
        ("knockout", "deadlock", "playing"),
        ("round_robin", "abort", "playing"),
        ("round_robin", "deadlock", "played"),
    ],
)
def test_a_match_with_no_winner_is_replayed_unless_a_draw_will_do(asha, system, ending, state):
    (pairing,) = in_play(championship := championship_of(family(asha, 3), system))
    Match.objects.filter(pk=append(pairing.match, "abort").pk).update(reason=ending)
    work()
    assert (again(pairing).state, again(pairing).match == pairing.match) == (state, state == "played")
    if state == "played":
        assert [each.points for _, each in progress.Bracket(championship).standings()] == [1, 1, 0]


def test_the_computer_does_not_stand_in(asha):
    (pairing,) = in_play(championship_of(family(asha, 3)))
    user = pairing.first.resident.user
    assert not soup(client_for(user).get(pairing.match.get_absolute_url())).select("#stand-in")
    with pytest.raises(Refused, match="barred"):
        play(pairing.match, 0, ["stand in"], 0, user_id=user.pk)


def test_on_a_short_clock_a_match_starts_once_both_are_ready(asha):
    (pairing,) = called(championship := championship_of(family(asha, 3), clock=30))
    one, other = (client_for(entry.resident.user) for entry in pairing.sides)
    assert "The match starts when" in text(press(one, one.get("/tables/"), "[value=ready]"))
    one.post(championship.get_absolute_url(), {"do": "ready"})
    assert not Match.objects.exists()
    page = press(other, other.get("/"), "[value=ready]")
    assert page.redirect_chain == [(Match.objects.get(clock=30).get_absolute_url(), 302)]


def test_someone_who_was_ready_and_has_gone_is_waited_for_again(asha):
    (pairing,) = called(championship := championship_of(family(asha, 3), clock=30))
    one, other = (entry.resident for entry in pairing.sides)
    championships.be_ready(one, championship.pk)
    ready_some_minutes_ago()
    assert championships.be_ready(other, championship.pk).ready == [pairing.second]
    ready_some_minutes_ago()
    presence.mark([(other.user_id, "")])
    assert championships.be_ready(one, championship.pk).match == Match.objects.get()


@pytest.mark.both_databases
def test_a_no_show_loses_but_not_while_the_site_is_down(asha):
    places = family(asha, 3)
    presence.mark((place.user_id, selectors.presence_key(place.room_id)) for place in places)
    (pairing,) = called(championship := championship_of(places, "knockout", clock=30, wait=Championship.Wait.EVENING))
    championships.be_ready(pairing.second.resident, championship.pk)
    clocks.record_uptime()
    with time_machine.travel(timezone.now() + timedelta(hours=1)):
        work()
        clocks.record_uptime()
        later(minutes=14)
        assert again(pairing).state == "called"
        later(minutes=17)
    assert (again(pairing).state, again(pairing).winner) == ("walkover", pairing.second)


@pytest.mark.parametrize("system", ["knockout", "round_robin"])
@pytest.mark.parametrize("clock", [0, 30])
def test_it_ends_even_if_nobody_ever_comes(asha, system, clock):
    championship = championship_of(family(asha, 3), system, clock=clock)
    for fortnight in range(1, 5):
        later(days=15 * fortnight)
    assert again(championship).finished
    # In a knockout of three, someone has a bye and then nobody to meet.
    assert (again(championship).winner is None) == (bool(clock) and system == "round_robin")


def test_whoever_blocks_an_opponent_gives_way(asha):
    championship = championship_of(places := family(asha, 3), "knockout")
    (pairing,) = in_play(championship)
    (resting,) = set(places) - {entry.resident for entry in pairing.sides}
    friends.mute_or_block(resting.user, pairing.first.resident.user, is_block=True)
    assert play_out(championship).winner == pairing.first.resident
    assert Match.objects.count() == 1


@pytest.mark.parametrize("system", ["knockout", "round_robin"])
@pytest.mark.parametrize("seed", range(4))
@pytest.mark.slow
def test_nothing_that_people_do_leaves_it_stuck(asha, system, seed):
    chance = random.Random(seed)
    keeper, *rest = places = family(asha, chance.randint(3, 7))
    championship, gone = championship_of(places, system), set()
    ways_out = [
        lambda place: championships.withdraw(place, championship.pk, place),
        lambda place: membership.remove(keeper, place),
        lambda place: lifecycle.suspend(place.user),
        lambda place: lifecycle.delete(place.user),
    ]
    for way_out in itertools.cycle(ways_out[seed:] + ways_out[:seed]):
        if again(championship).finished:
            break
        pairing = chance.choice(in_play(championship))
        if rest and chance.random() < 0.4:
            gone.add(place := rest.pop(chance.randrange(len(rest))))
            way_out(place)
            work()
        else:
            let_win(pairing, chance.choice(pairing.sides).resident)
    assert again(championship).winner not in gone
    assert not Match.objects.filter(finished=None).exists()


@pytest.mark.both_databases
def test_two_workers_start_each_match_once(transactional_db, asha):
    championship = championship_of(family(asha, 4))
    for _ in range(3):
        for pairing in in_play(championship):
            append(fresh(pairing.match), "resign 0")
        assert at_once(work, work, work) == [None] * 3
    assert again(championship).finished
    assert Match.objects.count() == 6


def test_calling_it_off_leaves_its_matches_in_the_room(asha):
    championship = championship_of(family(asha, 4))
    page = client_for(asha).post(championship.get_absolute_url(), {"do": "call off"}, follow=True)
    assert len(soup(page).select(".tables li")) == 2
    assert not Championship.objects.exists()

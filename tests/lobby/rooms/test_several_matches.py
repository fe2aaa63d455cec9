"""More than four people, and those who watch."""

import random
from itertools import chain, combinations

import pytest

from games.models import Match
from lobby.rooms import room_chat, room_matches, seating
from tests.support.matches import append
from tests.support.pages import text
from tests.support.rooms import added, room_of, terms, work
from tests.support.sockets import client_for


def play(places, **fields):
    data = {"game": "goose", "people": [each.pk for each in places[1:]], **fields}
    return client_for(places[0].user).post(f"{places[0].room.get_absolute_url()}play/", data, follow=True)


def tables():
    return [{seat.name for seat in match.seats.all() if not seat.bot} for match in Match.objects.filter(finished=None)]


def test_people_are_divided_evenly_and_phones_stay_together():
    lots = random.Random(1)
    for _ in range(60):
        people, phones = iter(range(99)), []
        while sum(map(len, phones)) < lots.randint(5, 16):
            phones.append([next(people) for _ in range(lots.choice([1, 1, 1, 2, 3, 4]))])
        found = seating.divide(phones, {}, lambda pair: False, lots)
        assert sorted(chain(*found)) == list(chain(*phones))
        assert all(any(set(phone) <= set(table) for table in found) for phone in phones)
        assert max(map(len, found)) <= 4
    for count in range(5, 17):
        sizes = [len(table) for table in seating.divide([[n] for n in range(count)], {}, lambda pair: False, lots)]
        assert (len(sizes), max(sizes) - min(sizes) <= 1) == (-(-count // 4), True)


def test_people_with_a_block_between_them_are_kept_apart():
    found = seating.divide([[n] for n in range(6)], {}, lambda pair: pair in ({0, 1}, {0, 2}), random.Random(1))
    assert next(set(table) for table in found if 0 in table).isdisjoint({1, 2})


@pytest.mark.both_databases
def test_one_tap_starts_all_the_matches_once_and_the_next_round_is_mixed(asha):
    places = room_of(asha, *"BCDEFGHI")
    play(places)
    page = play(places[::-1])
    first = tables()
    assert (sorted(map(len, first)), page.request["PATH_INFO"].startswith("/matches/")) == ([3, 3, 3], True)
    for match in Match.objects.all():
        append(match, "resign 1", "resign 2")
    work()
    play(places)
    met = [{frozenset(pair) for table in each for pair in combinations(table, 2)} for each in (first, tables())]
    assert (len(met[1]), len(met[0] & met[1]) <= 2) == (9, True)


def test_the_computer_fills_a_match_for_pairs(asha):
    play(room_of(asha, *"BCDEF"), game="barakatta", **{"barakatta-preset": "standard", "barakatta-teams": "pairs"})
    assert ([len(each) for each in tables()], [each.seats.count() for each in Match.objects.all()]) == ([3, 3], [4, 4])


def test_a_fifth_person_on_one_phone_is_told_to_wait(asha):
    places = room_of(asha, "Amma", "Appa")
    page = play([*places, *added(places[0], *"BCDE")])
    assert (sorted(map(len, tables())), "These people play next time: E." in text(page)) == ([2, 4], True)


def test_someone_who_watches_can_cheer_but_not_write_or_read_the_players_chat(asha, ben):
    keeper, other, paati = room_of(asha, ben, "Paati")
    address = room_matches.create_match([keeper, other], **terms()).get_absolute_url()
    player, watcher = client_for(asha), client_for(paati.user)
    room_chat.say(other, "Dinner is ready")
    player.post(f"{address}chat/", {"text": "Only for ben"})
    for said in ("👏", "Move the other coin"):
        watcher.post(f"{address}chat/", {"text": said})
    heard, seen = player.get(f"{address}chat/").text.partition("</ol>")[0], text(watcher.get(address))
    assert ("Paati" in heard, "Well played" in heard, "other coin" in heard) == (True, True, False)
    assert ("Dinner is ready" in seen, "Only for ben" in seen) == (True, False)

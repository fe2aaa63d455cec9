"""Championships with shared phones, pairs, heats and latecomers, and the results that can be shared."""

from collections import Counter
from xml.etree import ElementTree

import pytest

from accounts.exceptions import NotPossible
from lobby.rooms import room_chat
from lobby.rooms.championships import services as championships
from tests.support.matches import append
from tests.support.pages import soup, text
from tests.support.rooms import added, again, beats, championship_of, in_play, let_win, play_out, room_of, terms, work
from tests.support.sockets import client_for


def first_side_wins(pairing):
    rules, seats = pairing.match.rules, range(len(pairing.players))
    losers = [seat for seat in seats if rules.side_of(seat)]
    append(pairing.match, *(f"resign {seat}" for seat in losers))
    work()


@pytest.mark.both_databases
def test_one_phone_is_never_called_to_two_live_matches(asha):
    places = room_of(asha, "Paati", "Amma")
    places += [*added(places[0], "Kutti", "Ravi"), *added(places[1], "Thatha")]
    cup, played = championship_of(places, clock=120), 0
    while not again(cup).finished:
        called = list(cup.pairings.filter(state="called"))
        phones = Counter(pk for each in called for pk in {entry.resident.user.phone_id for entry in each.players})
        assert max(phones.values()) == 1
        for entry in called[0].players:
            championships.be_ready(entry.resident, cup.pk)
        let_win(again(called[0]))
        played += 1
    assert played == 15


def test_only_the_keeper_enters_people_of_other_phones_and_sees_how_long_it_takes(asha):
    keeper, paati, amma = room_of(asha, "Paati", "Amma")
    (thatha,) = added(paati, "Thatha")
    cup = championships.announce(keeper, system="round_robin", clock=120, **terms())
    championships.enter(paati, cup.pk, [paati, thatha])
    with pytest.raises(NotPossible):
        championships.enter(paati, cup.pk, [amma])
    page = client_for(asha).post(cup.get_absolute_url(), {"do": "enter", "people": [amma.pk, keeper.pk]}, follow=True)
    assert (cup.entries.count(), "minutes" in text(page, "#room")) == (4, True)


def test_a_latecomer_plays_everyone_while_under_half_is_decided(asha):
    *places, late, too_late = room_of(asha, *"BCDEF")
    cup = championship_of(places)
    let_win(in_play(cup)[0])
    championships.enter(late, cup.pk)
    while cup.pairings.filter(state="played").count() < 5:
        let_win(in_play(cup)[0])
    with pytest.raises(NotPossible, match="Too late"):
        championships.enter(too_late, cup.pk)
    assert play_out(cup, [late]).finished
    assert len({frozenset(each.sides) for each in cup.pairings.filter(state="played")}) == cup.pairings.count() == 10


@pytest.mark.both_databases
def test_partners_sit_opposite_each_other_and_win_together(asha):
    places = keeper, *_ = room_of(asha, *"BCDEF")
    cup = championships.announce(keeper, system="knockout", clock=86_400, **terms("barakatta", teams="pairs"))
    championships.enter(keeper, cup.pk, places[:5])
    championships.make_pair(places[1], cup.pk, places[1:3])
    with pytest.raises(NotPossible, match="no partner"):
        championships.begin(keeper, cup.pk)
    championships.enter(places[5], cup.pk)
    championships.begin(keeper, cup.pk)
    while pairings := in_play(cup):
        names = [seat.name for seat in pairings[0].match.seats.all()]
        assert "B" not in names or abs(names.index("B") - names.index("C")) == 2
        first_side_wins(pairings[0])
    assert [each.name for each in again(cup).champions] == names[::2]


def test_the_winners_of_the_heats_play_the_final(asha):
    cup = championship_of(room_of(asha, *"BCDEFGHIJ"), "heats")
    heats = in_play(cup)
    assert sorted(each.match.seats.count() for each in heats) == [3, 3, 4]
    for heat in heats:
        first_side_wins(heat)
    (final,) = in_play(cup)
    assert final.sides == [heat.first for heat in heats]
    first_side_wins(final)
    assert again(cup).winner == final.first.resident


def test_heats_are_only_for_goose(asha):
    (keeper,) = room_of(asha)
    data = {"game": "barakatta", "system": "heats"}
    assert "Only Goose" in text(client_for(asha).post(f"{keeper.room.get_absolute_url()}championships/new/", data))


def test_a_shared_result_has_names_and_numbers_but_no_chat_and_no_link(asha):
    places = keeper, paati, _ = room_of(asha, "<Paati> & co", "Kutti")
    room_chat.say(keeper, "A secret")
    beats(paati, keeper)
    cup, phone = play_out(championship_of(places), [paati]), client_for(asha)
    pages = [soup(phone.get(path)) for path in (f"{keeper.room.get_absolute_url()}scores/", cup.get_absolute_url())]
    pictures = [each["href"] for page in pages for each in page.select("[data-picture]")]
    lines = [each.get("value") or each.get_text() for page in pages for each in page.select("[id$=-text]")]
    drawn = [" ".join(ElementTree.fromstring(phone.get(path).content).itertext()) for path in pictures]
    assert (len(drawn), len(lines)) == (3, 3)
    for shared in drawn + lines:
        assert (paati.name in shared, "secret" in shared, keeper.room.token in shared) == (True, False, False)

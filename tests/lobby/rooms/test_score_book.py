from datetime import timedelta

import pytest
from django.core.management import call_command
from django.utils import timezone

from accounts import lifecycle
from games.history.playback import Playback
from games.models import Match, Seat
from lobby.models import Score
from lobby.rooms import room_matches, scorebook
from tests.support.matches import append, play_on
from tests.support.pages import text
from tests.support.rooms import beats, room_of, terms, work
from tests.support.sockets import client_for

pytestmark = pytest.mark.both_databases


def book(place):
    return client_for(place.user).get(f"{place.room.get_absolute_url()}scores/")


def test_wins_by_person_and_game_this_month_and_ever(asha):
    keeper, paati, kutti = room_of(asha, "Paati", "Kutti")
    old = beats(paati, keeper, kutti)
    Match.objects.filter(pk=old.pk).update(finished=scorebook.start_of_month() - timedelta(seconds=1))
    call_command("rebuild_scores")
    beats(paati, keeper, game="barakatta"), beats(paati, kutti), beats(keeper, paati)
    append(room_matches.create_match([kutti, paati], **terms()), "abort")
    room_matches.create_match([kutti, paati], **terms())
    work()
    page = book(keeper)
    assert text(page, "#all-time tbody") == "Paati 2 1 3 4 asha 1 0 1 3 Kutti 0 0 0 2"
    assert text(page, "#this-month tbody") == "Paati 1 1 2 3 asha 1 0 1 2 Kutti 0 0 0 1"
    assert text(page, "#duels tbody") == "Paati 1 2 0"
    assert text(page, "#records") == "Most wins in a row Paati: 3 wins in a row"


def test_kills_and_the_quickest_win_are_read_from_the_log(asha):
    keeper, paati = room_of(asha, "Paati")
    coins = {"coins": [[10, 0], [0, 0]], "killed": [False, False], "turn": 0}
    killing = room_matches.create_match([paati, keeper], start=coins, seed="1" * 64, **terms("barakatta", coins=2))
    killing = play_on(killing)
    matches = [play_on(room_matches.create_match([paati, keeper], seed=digit * 64, **terms())) for digit in "123"]
    beats(keeper, paati)
    work()
    entries = Playback.of(killing).at(killing.version).entries
    victims = [event.seat for entry in entries for event in entry.events if event.kind == "killed"]
    assert scorebook.most_kills(keeper.room).number == max(victims.count(0), victims.count(1)) > 0
    rolls = [match.actions.filter(seat=match.winner).count() for match in matches if match.winner is not None]
    assert scorebook.quickest_wins(keeper.room)[0].number == min(rolls)
    assert f"a win in {min(rolls)} turn" in text(book(keeper), "#records")


def test_it_is_rebuilt_from_the_logs_alone(asha):
    places = room_of(asha, "A", "B", "C")
    play_on(room_matches.create_match(places, **terms("ashta_chamma", teams="pairs", coins=2)))
    beats(*places)
    before = list(Score.objects.order_by("pk").values())
    assert sum(row["result"] == "won" for row in before) == 3
    Score.objects.update(result="won", kills=99, turns=1, finished=timezone.now())
    Seat.objects.update(result="drawn")
    Match.objects.update(winner=3, reason="abort")
    call_command("rebuild_scores")
    assert list(Score.objects.order_by("pk").values()) == before


def test_draws_are_counted_and_one_table_is_not_shown_twice(asha):
    keeper, paati = room_of(asha, "Paati")
    stuck = {"squares": [31, 46], "held": [True, False], "turn": 1}
    assert append(room_matches.create_match([paati, keeper], start=stuck, **terms()), "roll 2 4").reason == "deadlock"
    work()
    page = book(keeper)
    assert (text(page, "#all-time"), text(page, "#this-month")) == (
        "Name Wins at Goose Drawn Played asha 0 1 1 Paati 0 1 1",
        "",
    )
    assert text(page, "#duels tbody") == "Paati 0 0 1"


def test_a_pair_holds_its_records_together_and_partners_are_not_opponents(asha):
    places = room_of(asha, "A", "B", "C")
    in_pairs = terms("ashta_chamma", teams="pairs", coins=2)
    match = play_on(room_matches.create_match(places, seed="1" * 64, **in_pairs))
    winners = [places[seat] for seat in match.winners]
    losers = [seat for seat in range(4) if seat not in match.winners]
    append(room_matches.create_match(places, **in_pairs), *(f"resign {seat}" for seat in losers))
    work()
    records = scorebook.longest_streak(places[0].room), *scorebook.quickest_wins(places[0].room)
    assert [record.residents for record in records] == [winners, winners]
    assert len(scorebook.most_kills(places[0].room).residents) == 2
    # A partner who has left does not win, but has not lost to their partner either.
    append(room_matches.create_match(places, **in_pairs), "resign 0", "resign 1", "resign 3")
    work()
    assert {duel.rival for duel in scorebook.head_to_head(places[2])} == {places[1], places[3]}


def test_the_note_on_larger_matches_is_shown_only_to_those_who_have_played_one(asha):
    me, paati, appa = room_of(asha, "Paati", "Appa")
    client, address = client_for(asha), f"{me.room.get_absolute_url()}scores/"
    beats(me, paati)
    assert "more than two players" not in text(client.get(address))
    beats(paati, me, appa)
    assert "more than two players" in text(client.get(address))


def test_the_page_is_never_behind_a_new_result_or_a_new_name(asha, ben):
    keeper, other = room_of(asha, ben)

    def rows():
        return text(client_for(asha).get(f"{keeper.room.get_absolute_url()}scores/"), "#all-time tbody").split()

    beats(keeper, other)
    assert rows() == ["asha", "1", "1", "ben", "0", "1"]
    beats(keeper, other)
    assert rows() == ["asha", "2", "2", "ben", "0", "2"]
    lifecycle.rename(ben, "benny")
    assert rows()[3] == "benny"

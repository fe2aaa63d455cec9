"""The computer plays for someone who has stepped away."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.analysis.review import review
from games.engine import bots
from games.history.playback import Playback
from games.models import Clock, Match
from games.records import read_record
from games.services import Entrant, Refused, play
from tests.support.matches import append, barakatta, fresh, log, new_match
from tests.support.pages import press, soup, text
from tests.support.services import wait_until
from tests.support.sockets import client_for

from .test_clocks import run_until, sources

PAIRS = {"game": "ashta_chamma", "options": {"teams": "pairs"}}


def let_the_computer_play(match, seat=0):
    def has_played():
        bots.take_turns(timezone.now() + timedelta(seconds=9))
        return fresh(match).turn != seat

    wait_until(has_played)
    return fresh(match)


def away(match):
    return [seat.number for seat in match.seats.filter(has_stand_in=True)]


@pytest.mark.slow
def test_a_stand_in_plays_is_named_in_the_log_and_gives_the_seat_back(asha, ben):
    match, client = barakatta(asha, ben, near=[1, 8], far=[0, 0], thrown=[3]), client_for(asha)
    page = press(client, client.get(match.get_absolute_url()), "#stand-in")
    assert (text(page, "#prompt"), soup(page).select(".movable, #throw")) == ("The computer is playing for you.", [])
    assert "away asha" in text(client_for(ben).get(match.get_absolute_url()), "#players")
    assert "Your turn" not in text(client.get("/"), "#lists")
    with pytest.raises(Refused, match="away"):
        play(match, 0, ["move 3 from 1"], 1, user_id=asha.pk)
    for path in ("hint/", "odds/"):
        assert {client_for(one).get(match.get_absolute_url() + path).status_code for one in (asha, ben)} == {403}

    match = let_the_computer_play(match)
    assert sources(match) == ["player", "stand_in"]
    # The page is from before the computer's move.
    page = press(client, page, "#come-back")
    assert (away(match), "The computer played this." in text(page, "#log")) == ([], True)

    match = append(match, "resign 1")
    record = read_record(client.get(f"/matches/{match.pk}/record.json").json())
    assert record.stood_in == Playback.of(match).record.stood_in == {1}
    assert review(record)["choices"] == [0, 0]
    assert review(read_record({**record.as_json(), "stood_in": []}))["choices"] == [1, 0]


def test_coming_back_calls_the_computer_off(asha, ben):
    match = new_match(asha, ben)
    play(match, 0, ["stand in"], 0, user_id=asha.pk)
    assert fresh(match).bot_due
    play(match, 0, ["come back"], 0, user_id=asha.pk)
    assert not fresh(match).bot_due
    with pytest.raises(Refused, match="seat"):
        play(match, 0, ["roll"], 0, user_id=None, source="stand_in")


def test_there_is_no_stand_in_when_rated_or_for_the_last_person(asha, ben):
    rated, both = new_match(asha, ben, game="barakatta", is_rated=True), new_match(asha, ben)
    play(both, 1, ["stand in"], 0, user_id=ben.pk)
    for match, code in [
        (rated, "rated"),
        (both, "alone"),
        (new_match(asha, Entrant("Myna", None, bot="easy")), "alone"),
    ]:
        assert not soup(client_for(asha).get(match.get_absolute_url())).select("#stand-in")
        with pytest.raises(Refused, match=code):
            play(match, 0, ["stand in"], 0, user_id=asha.pk)


@pytest.mark.slow
@pytest.mark.parametrize("clock", [Clock.HALF_MINUTE, Clock.DAY])
def test_at_a_table_it_stands_in_for_a_timeout_until_only_computers_would_play(asha, ben, clock):
    match = new_match(asha, ben, *[Entrant("Myna", None, bot="easy")] * 2, clock=clock, **PAIRS)
    match.seats.update(misses=2)
    Match.objects.update(is_reminded=True)
    match = let_the_computer_play(run_until(match))
    Match.objects.update(is_reminded=True)
    match = run_until(match)
    assert (away(match), log(match)[-1], set(sources(match)[:-1])) == ([0], "timeout 1", {"stand_in"})


def test_a_claim_at_a_table_brings_the_stand_in_too(asha, ben, chitra):
    match = new_match(asha, ben, chitra)
    Match.objects.update(deadline=timezone.now())
    play(match, 1, ["claim"], 0, user_id=ben.pk)
    assert (away(match), log(match), fresh(match).can_be_claimed) == ([0], [], False)

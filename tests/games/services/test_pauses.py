"""Pausing a match that has a clock."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.engine import bots
from games.models import Match
from games.services import clocks
from tests.support.matches import fresh, load_dice, log, new_match
from tests.support.pages import press, soup, text
from tests.support.sockets import client_for

from .test_undo import do, refusal

pytestmark = pytest.mark.both_databases


@pytest.fixture
def later(time_machine):
    time_machine.move_to(timezone.now(), tick=False)

    def later(seconds):
        time_machine.shift(seconds)
        clocks.run_clocks()
        clocks.enforce_deadlines(timezone.now())

    return later


def seconds_left(match):
    return (fresh(match).deadline - timezone.now()).total_seconds()


def test_a_friendly_match_stops_at_once_and_goes_on_after_a_countdown(later, asha, ben):
    match, phone = new_match(asha, ben, clock=30), client_for(ben)
    later(10)
    page = press(phone, phone.get(match.get_absolute_url()), "#pause")
    assert "ben paused the match. It goes on by itself at" in text(page, "#prompt")
    later(1800)
    assert (refusal(match, 0, "roll"), log(match)) == ("paused", [])
    page = press(client_for(asha), client_for(asha).get(match.get_absolute_url()), "#resume")
    later(4)
    assert ("Get ready" in text(page, "#prompt"), refusal(match, 0, "roll")) == (True, "paused")
    later(1)
    assert (seconds_left(match), do(match, 0, "roll").version) == (20, 1)


@pytest.mark.parametrize(("clock", "longest"), [(30, timedelta(hours=1)), (86_400, timedelta(days=3))])
def test_a_pause_ends_by_itself_and_a_seat_has_only_three(later, asha, ben, clock, longest):
    match = new_match(asha, ben, clock=clock)
    for _ in range(3):
        do(match, 0, "pause")
        later(longest.total_seconds() - 1)
        assert fresh(match).current_pause.state == "paused"
        later(1)
        later(5)
        assert seconds_left(match) == clock
    assert refusal(match, 0, "pause") == "no more pauses"
    assert not soup(client_for(asha).get(match.get_absolute_url())).select("#pause")


@pytest.mark.parametrize("terms", [{"is_rated": True}, {"bars_stand_ins": True}])
def test_a_serious_match_stops_only_when_all_agree(later, asha, ben, chitra, terms):
    match, phone = new_match(asha, ben, chitra, clock=86_400, **terms), client_for(chitra)
    assert do(do(do(match, 0, "pause"), 0, "pause"), 1, "pause").deadline == match.deadline
    assert do(match, 2, "resume").pause is None
    do(do(match, 0, "pause"), 1, "pause")
    page = press(phone, phone.get(match.get_absolute_url()), "#pause-request .primary")
    assert ("asha paused the match." in text(page), fresh(match).deadline) == (True, None)


def test_a_request_that_nobody_answers_ends(later, asha, ben):
    match = do(new_match(asha, ben, clock=120, is_rated=True), 0, "pause")
    later(120)
    assert fresh(match).pause is None


def test_time_for_which_the_site_was_down_does_not_start_a_stopped_clock(later, asha, ben):
    match = do(new_match(asha, ben, clock=30), 1, "pause")
    clocks.record_uptime()
    later(600)
    clocks.record_uptime()
    assert (fresh(match).deadline, fresh(match).pause_ends) == (None, match.pause_ends)


def test_the_computer_waits_too_and_a_player_can_still_give_up(later, asha, ben):
    match = new_match(asha, bots.entrant(Match(game="goose").rules, "easy", 1), ben, clock=30)
    later(10)
    assert do(do(load_dice(match, "roll 1 2"), 2, "pause"), 0, "resign").bot_due is None
    do(match, 2, "resume")
    later(5)
    assert (seconds_left(match), fresh(match).bot_due is None) == (30, False)
    assert do(do(match, 2, "pause"), 2, "resign").pause_ends is None


def test_a_match_with_no_clock_has_no_pause(asha, ben):
    assert refusal(new_match(asha, ben), 0, "pause") == "no clock"

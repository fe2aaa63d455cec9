from datetime import timedelta
from functools import partial

import pytest
from django.db.models import F
from django.utils import timezone

from games.analysis.cowrie.automatic import clock_choice
from games.models import Clock, Match, Uptime
from games.services import Entrant, clocks, play
from tests.support.matches import append, barakatta, fresh, load_dice, log, new_match, play_on
from tests.support.pages import press, soup, text
from tests.support.races import at_once
from tests.support.server import Server
from tests.support.services import wait_until
from tests.support.sockets import client_for

pytestmark = pytest.mark.both_databases

# With ben in the Well, every turn is asha's.
ALONE = {"squares": [1, 31], "held": [False, True], "turn": 0}


def run_until(match, before=timedelta()):
    """The site has been up until this long before the deadline."""
    now = fresh(match).deadline - before
    Uptime.objects.update_or_create(pk=1, defaults={"seen": now, "due": now})
    clocks.enforce_deadlines()
    clocks.send_reminders()
    return fresh(match)


def sources(match):
    return list(match.actions.values_list("source", flat=True))


def test_a_short_clock_plays_two_turns_and_the_third_is_a_timeout(asha, ben):
    match = load_dice(new_match(asha, ben, start=ALONE, clock=30), "roll 1 1", "roll 2 2")
    assert run_until(match, timedelta(seconds=1)).version == 0
    for _ in range(3):
        match = run_until(match)
    assert log(match) == ["roll 1 1", "roll 2 2", "timeout 0"]
    assert (match.winner, match.reason, match.deadline, sources(match)) == (1, "timeout", None, ["clock"] * 3)
    assert "Time ran out, so the site played this." in text(client_for(asha).get(match.get_absolute_url()), "#log")


def test_a_turn_of_ones_own_starts_the_count_again(asha, ben):
    match = barakatta(asha, ben, near=[0, 0], far=[0, 0], clock=30)
    match.seats.update(misses=2)
    play_on(match, actions=1)
    assert [seat.misses for seat in match.seats.all()] == [0, 2]


def test_the_clock_runs_for_a_whole_barakatta_turn_and_plays_it_out(asha, ben):
    match = barakatta(asha, ben, near=[0, 0], far=[0, 0], clock=30)
    assert append(match, "throw 5").deadline == match.deadline
    match = run_until(match)
    assert match.turn == 1
    assert sources(match)[1:] == ["clock"] * (match.version - 1)


@pytest.mark.parametrize("unspent", ["reverse", "lose"])
@pytest.mark.parametrize(
    ("near", "far", "thrown", "choice"),
    [
        ([0, 4], [0, 0], [5], "throw"),
        ([0, 4], [0, 0], [3], "move 3 from 4"),
        ([1, 8], [0, 16], [3], "move 3 from 1"),
        ([14, 17], [0, 0], [6, 5, 2], "move 6 from 17"),
        # The leader could take the 1, but would then have no room for the 4.
        ([16, 19], [0, 0], [1, 5, 4], "move 4 from 19"),
    ],
)
def test_the_clock_throws_then_spends_everything_then_kills_then_leads(asha, ben, near, far, thrown, choice, unspent):
    match = barakatta(asha, ben, near=near, far=far, thrown=thrown, options={"unspent": unspent})
    position = match.rules.load(match.position)
    assert clock_choice(match.rules, position) == choice


def test_a_long_clock_reminds_first_and_then_the_computer_stands_in(asha, ben, chitra):
    match = new_match(asha, ben, chitra, clock=Clock.DAY)
    assert not run_until(match, timedelta(hours=7)).is_reminded
    assert run_until(match, timedelta(hours=5)).is_reminded
    assert "Little time left" in text(client_for(asha).get("/"), "#lists")
    match = run_until(match)
    assert (log(match), match.seats.first().has_stand_in) == ([], True)


def test_a_late_reminder_still_comes_an_hour_before_the_timeout(asha, ben):
    match = new_match(asha, ben, clock=Clock.DAY)
    assert run_until(match).deadline == match.deadline + timedelta(hours=1)
    assert log(match) == []


def test_only_downtime_is_given_back(asha, ben):
    match, now = new_match(asha, ben, clock=30), timezone.now()
    Uptime.objects.all().delete()
    for seconds in (0, 1.1, 2.2):
        clocks.record_uptime(now + timedelta(seconds=seconds))
    assert fresh(match).deadline == match.deadline
    clocks.record_uptime(now + timedelta(seconds=62.2))
    assert fresh(match).deadline == match.deadline + timedelta(seconds=60) + clocks.TO_RECONNECT


def test_a_clock_that_goes_back_costs_no_time_and_keeps_nobody_waiting(asha, ben):
    now, hour = timezone.now(), timedelta(hours=1)
    before = new_match(asha, ben, clock=30)
    with_bot = new_match(Entrant("Myna", None, bot="easy"), asha)
    Match.objects.update(deadline=F("deadline") + hour, bot_due=F("bot_due") + hour)
    Uptime.objects.update_or_create(pk=1, defaults={"seen": now + hour, "due": now + hour})
    since = new_match(asha, ben, clock=30)
    clocks.run_clocks()
    clocks.record_uptime(now)
    clocks.run_clocks()
    assert (log(before), log(since), fresh(since).deadline) == ([], [], since.deadline)
    assert fresh(before).deadline == now + timedelta(seconds=30) + clocks.TO_RECONNECT
    assert fresh(with_bot).bot_due == now


def test_a_jump_too_small_to_look_like_downtime_is_given_back_too(asha, ben):
    match, now = new_match(asha, ben, clock=30), timezone.now()
    Uptime.objects.update_or_create(pk=1, defaults={"seen": now, "due": now + clocks.BUSY})
    clocks.record_uptime(now + timedelta(seconds=2), has_jumped=True)
    assert fresh(match).deadline == match.deadline + timedelta(seconds=2) + clocks.TO_RECONNECT


@pytest.mark.slow
def test_a_one_day_match_survives_two_days_of_downtime(transactional_db, asha, ben):
    match, overdue, two_days = (
        new_match(asha, ben, clock=Clock.DAY),
        new_match(asha, ben, clock=30),
        timedelta(days=2),
    )
    then = timezone.now() - two_days
    Match.objects.update(deadline=F("deadline") - two_days, is_reminded=True)
    Match.objects.filter(pk=overdue.pk).update(deadline=then - timedelta(minutes=1))
    Uptime.objects.update_or_create(pk=1, defaults={"seen": then, "due": then})
    with Server(THINNAI_WORKER="yes"):
        # This one had run out before the site went down, which shows that the clocks are running.
        wait_until(lambda: fresh(overdue).version)
    assert log(match) == []
    assert timedelta(0) <= fresh(match).deadline - match.deadline < timedelta(minutes=1)


@pytest.mark.django_db(transaction=True)
def test_a_move_and_a_timeout_that_race_give_one_result(asha, ben):
    for _ in range(5):
        match = new_match(asha, ben, clock=Clock.DAY)
        Match.objects.update(is_reminded=True)
        timeout = partial(clocks.expire, match.pk, match.deadline)
        at_once(timeout, partial(play, match, 0, ["roll"], 0, user_id=asha.pk), timeout)
        assert len(log(match)) == 1


def test_a_match_with_no_clock_can_be_claimed_after_14_days(asha, ben):
    match, client = new_match(asha, ben), client_for(ben)
    claim = {"command": "claim", "version": 0}
    assert match.deadline - match.created == timedelta(days=14)
    assert "only when" in text(client.post(match.get_absolute_url(), {**claim, "seat": 1}, follow=True))
    Match.objects.update(deadline=timezone.now())
    assert log(run_until(match)) == []
    assert "only when" in text(client_for(asha).post(match.get_absolute_url(), {**claim, "seat": 0}, follow=True))
    assert "You won! asha had no time left." in text(
        press(client, client.get(match.get_absolute_url()), "#claim button")
    )


def test_a_match_can_be_called_off_until_everyone_has_moved(asha, ben):
    early, late, client = play_on(new_match(asha, ben), 1), play_on(new_match(asha, ben), 2), client_for(asha)
    assert "no result" in text(press(client, client.get(early.get_absolute_url()), "#ask-call-off .danger"), "#prompt")
    assert "Goose 0 0 0" in text(client.get("/players/asha/"), ".totals")
    page = client.post(late.get_absolute_url(), {"command": "call off", "seat": 0, "version": 2}, follow=True)
    assert "no longer be cancelled" in text(page)
    assert not soup(page).select("#call-off")

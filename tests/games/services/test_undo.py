"""Taking back a move."""

import random
from datetime import timedelta

import pytest
from django.utils import timezone

from games.auditing import faults_in
from games.engine import bots
from games.models import Match, Source
from games.realtime.frames import frame_of
from games.records import read_record, verify
from games.services import Refused, play
from games.services.restoring import renew_dice
from games.snapshots import Update, update_of
from tests.support.matches import append, barakatta, fresh, load_dice, log, new_match, play_on
from tests.support.pages import press, soup, text
from tests.support.sockets import client_for

pytestmark = pytest.mark.both_databases


def do(match, seat, choice, **more):
    match = fresh(match)
    play(match, seat, [choice], match.stamp, user_id=match.seats.get(number=seat).user_id, **more)
    return fresh(match)


def refusal(*arguments, **more):
    with pytest.raises(Refused) as refused:
        do(*arguments, **more)
    return refused.value.code


def two_throws(*users, **terms):
    return barakatta(*users, near=[1, 4], far=[2, 19], thrown=[12, 3], **terms)


def test_moves_are_taken_back_one_at_a_time_until_the_throw(asha, ben):
    start = two_throws(asha, ben)
    one = do(start, 0, "move 3 from 4")
    two = do(do(load_dice(one, "throw 2"), 0, "undo"), 0, "move 12 from 1")
    assert do(two, 0, "undo").position == start.position
    assert (refusal(start, 0, "undo"), log(start)) == ("no undo", ["throw 12", "throw 3"])


def test_a_kill_and_the_opened_gate_are_taken_back_but_not_after_the_extra_throw(asha, ben):
    start = barakatta(asha, ben, near=[1, 4], far=[2, 19], thrown=[3])
    assert do(start, 0, "move 3 from 4").position["killed"] == [True, False]
    assert do(start, 0, "undo").position == start.position
    do(do(start, 0, "move 3 from 4"), 0, "throw")
    assert refusal(start, 0, "undo") == "no undo"


def test_a_turn_and_a_reversal_come_back_until_the_next_player_throws(asha, ben):
    start = barakatta(asha, ben, near=[10, 22], far=[0, 0], thrown=[12, 3])
    reversed_ = do(start, 0, "forfeit 12")
    assert (reversed_.turn, refusal(start, 1, "undo")) == (1, "no undo")
    back = do(start, 0, "undo")
    assert (back.turn, back.turn_began_at, back.position) == (0, 0, start.position)
    do(do(start, 0, "forfeit 12"), 1, "throw")
    assert refusal(start, 0, "undo") == "no undo"


@pytest.mark.parametrize("terms", [{"is_rated": True}, {"bars_stand_ins": True}])
def test_in_a_serious_match_a_turn_that_has_passed_stands(asha, ben, terms):
    match = two_throws(asha, ben, **terms)
    do(do(match, 0, "move 12 from 4"), 0, "undo")
    assert do(do(match, 0, "move 12 from 4"), 0, "move 3 from 16").turn == 1
    assert refusal(match, 0, "undo") == "no undo"


def test_a_winning_move_a_move_of_the_clock_and_a_move_before_a_restore_stand(asha, ben):
    won = barakatta(asha, ben, near=[46, 48], far=[0, 0], killed=(True, True), thrown=[2])
    assert refusal(do(won, 0, "move 2 from 46"), 0, "undo") == "over"
    assert refusal(do(two_throws(asha, ben), 0, "move 12 from 4", source=Source.CLOCK), 0, "undo") == "no undo"
    restored = do(two_throws(asha, ben), 0, "move 12 from 4")
    renew_dice()
    assert refusal(do(do(restored, 0, "move 3 from 16"), 0, "undo"), 0, "undo") == "no undo"


def test_the_clock_goes_on_from_where_it_was(asha, ben, time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    match = two_throws(asha, ben, clock=30)
    time_machine.shift(20)
    assert do(do(match, 0, "move 12 from 4"), 0, "undo").deadline == match.deadline
    do(do(match, 0, "move 12 from 4"), 0, "move 3 from 16")
    time_machine.shift(15)
    assert do(match, 0, "undo").deadline == timezone.now() + timedelta(seconds=10)


def test_a_form_from_before_an_undo_changes_nothing_though_the_log_is_as_long_again(asha, ben):
    match, phone = two_throws(asha, ben), client_for(asha)
    before = phone.get(match.get_absolute_url())
    moved = press(phone, before, "[value='move 12 from 4']", once="")
    assert not soup(before).select("#take-back")
    again = press(phone, moved, "#take-back", once="")
    assert "already changed" in text(press(phone, before, "[value='move 12 from 4']", once=""))
    press(phone, again, "[value='move 12 from 1']")
    press(phone, moved, "#take-back", once="")
    assert log(match)[2:] == ["move 12 from 1"]


def test_an_undone_move_is_not_played_automatically_and_the_others_are_told(asha, ben):
    match = do(do(two_throws(asha, ben), 0, "move 12 from 4"), 0, "undo")
    assert refusal(match, 0, "move 12 from 4", source=Source.PREFERENCE) == "undone"
    update = update_of(match, match.stamp)
    frame = frame_of(Update.load(update.dump()), (1,))
    assert "asha took back a move." in frame["parts"]["prompt"]
    assert [(beat.kind, len(beat.path)) for beat in frame["undo"]] == [("undo", 0), ("rewind", 13)]


def test_the_computer_waits_for_an_undo_and_its_late_choice_is_refused(asha):
    match = barakatta(asha, bots.entrant(Match(game="barakatta").rules, "easy", 1), near=[1, 4], far=[0, 0], thrown=[3])
    passed = do(match, 0, "move 3 from 4")
    assert passed.bot_due - passed.moved == timedelta(seconds=3)
    assert do(match, 0, "undo").bot_due is None
    do(match, 0, "move 3 from 4")
    with pytest.raises(Refused, match="stale"):
        play(match, 1, ["throw"], passed.stamp, user_id=None, source=Source.BOT)


def test_after_many_undos_the_record_verifies_and_a_viewer_from_any_time_gets_the_true_log(asha, ben):
    match, lots, seen = new_match(asha, ben, game="ashta_chamma"), random.Random(2), {}
    for seed in range(70):
        match = play_on(match, lots.randint(1, 3), seed)
        while not match.finished and match.undo_seat is not None and lots.random() < 0.5:
            seen[match.stamp] = log(match)
            match = do(match, match.undo_seat, "undo")
    match = fresh(match) if match.finished else append(match, "resign 0")
    assert (match.undos > 10, list(faults_in(match))) == (True, [])
    assert verify(read_record(client_for(asha).get(f"{match.get_absolute_url()}record.json").json())) == match.throws
    for stamp, old_log in seen.items():
        since = update_of(match, stamp).since
        assert old_log[:since] == log(match)[:since]

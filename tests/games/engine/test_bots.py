from datetime import timedelta
from functools import partial

import pytest
from django.utils import timezone

from games.engine import bots
from games.models import Match
from games.services import Entrant, Refused, play
from lobby.challenges import services as challenges
from tests.support.matches import append, barakatta, fresh, load_dice, log, new_match
from tests.support.pages import press, soup, text
from tests.support.races import at_once
from tests.support.server import Server
from tests.support.services import wait_until
from tests.support.sockets import client_for

CROW = Entrant("Crow", None, bot="expert")


def test_a_visitor_is_playing_one_click_from_the_front_page(client, db):
    page = press(client, client.get("/"), "[name=game][value=barakatta]")
    assert text(page, "#players b") == "Guest (you) computer Sparrow (easy)"
    assert "Sparrow (easy) [computer]" in text(client.get("/"), "#lists")


def test_the_computer_can_fill_seats_at_a_table_of_people(asha, ben):
    path, host = challenges.create(asha, [ben], 4, game="goose").get_absolute_url(), client_for(asha)
    for _ in range(2):
        press(host, host.get(path), "#bot")
    client_for(ben).post(path, {"answer": "accept"})
    assert [bool(seat.bot) for seat in Match.objects.get().seats.all()] == [False, False, True, True]


def test_a_bot_waits_a_moment_then_plays_its_turn(asha):
    match = barakatta(CROW, asha, near=[0, 4], far=[0, 19], thrown=[3])
    bots.take_turns(match.bot_due - timedelta(milliseconds=1))
    assert fresh(match).bot_due == match.bot_due > match.moved + timedelta(seconds=0.5)
    wait_until(lambda: bots.take_turns(timezone.now() + timedelta(seconds=5)) or fresh(match).turn == 1)
    assert log(match)[1] == "move 3 from 4"
    assert set(match.actions.filter(number__gt=0).values_list("source", flat=True)) == {"bot"}
    assert fresh(match).bot_due is None


def test_nobody_plays_for_a_bot_and_a_bot_plays_for_nobody(client, asha):
    match = new_match(CROW, asha)
    for viewer in (client, client_for(asha)):
        viewer.post(match.get_absolute_url(), {"action": "roll", "seat": 0, "version": 0, "source": "bot"})
    with pytest.raises(Refused):
        play(match, 1, ["resign"], 0, user_id=None, source="bot")
    assert log(match) == []


@pytest.mark.django_db(transaction=True)
@pytest.mark.both_databases
def test_several_workers_move_a_bot_once(asha):
    match = new_match(CROW, asha, start={"squares": [1, 31], "held": [False, True], "turn": 0})
    load_dice(match, "roll 1 1")
    # The rival is held, so the next turn is the bot's too. By this clock, that one is not yet due.
    due = timezone.now() - timedelta(hours=1)
    Match.objects.update(bot_due=due)
    at_once(*[partial(bots.take_turns, due)] * 6)
    bots.take_turns(due)
    assert log(match) == ["roll 1 1"]
    assert fresh(match).turn == 0


@pytest.mark.slow
def test_a_turn_that_a_dead_worker_claimed_is_played_after_a_restart(transactional_db, asha):
    match = new_match(CROW, asha)
    Match.objects.update(bot_due=timezone.now() + timedelta(seconds=1))
    with Server(THINNAI_WORKER="yes"):
        assert wait_until(lambda: log(match))[0].startswith("roll")


def test_a_hint_gives_the_experts_move_and_why(asha):
    match, client = barakatta(asha, CROW, near=[0, 4], far=[0, 19], thrown=[3]), client_for(asha)
    page = client.get(soup(client.get(match.get_absolute_url())).select_one("#hint")["href"], follow=True)
    assert text(page, ".messages") == "Move the front coin by 3. It kills a coin. A kill opens your gate."
    assert "estimate" in text(client.get(f"/matches/{match.pk}/odds/"))


@pytest.mark.parametrize("rival", ["ben", "asha"])
def test_between_people_nobody_gets_hints_or_estimates(request, asha, sam, rival):
    match = new_match(asha, request.getfixturevalue(rival), game="barakatta")
    for client in map(client_for, (asha, sam, None)):
        assert not soup(client.get(match.get_absolute_url())).select("#hint, #odds")
        assert [client.get(f"/matches/{match.pk}/{what}/").status_code for what in ("hint", "odds")] == [
            403,
            403,
        ]


@pytest.mark.slow
def test_goose_shows_its_true_chances_to_anyone(client, asha, ben):
    match = new_match(asha, ben)
    assert "asha 40.2% ben 39.1% A draw 20.7% These chances are exact." in text(
        client.get(f"/matches/{match.pk}/odds/")
    )
    assert "asha 0.0% ben 100.0%" in text(client.get(f"/matches/{append(match, 'resign 0').pk}/odds/"))

"""What a move costs, counted and never timed."""

import cProfile
import json

import pytest
from django.db import connection
from django.test.signals import template_rendered
from django.test.utils import CaptureQueriesContext

from games.auditing import faults_in
from games.history.playback import Playback
from games.history.steps import step_at
from games.models import Upload
from games.realtime.frames import frame_of
from games.services import play
from games.services.playing import Move
from games.snapshots import update_of
from live.encoding import encode
from tests.support.matches import append, barakatta, fresh, load_dice, new_match, play_on, play_together
from tests.support.remote import RemotePage
from tests.support.sockets import open_socket

AS_JSON = {"accept": "application/json"}


def statements(work):
    with CaptureQueriesContext(connection) as queries:
        work()
    return [query["sql"].split()[0] for query in queries if "SAVEPOINT" not in query["sql"]]


@pytest.mark.parametrize("actions", [10, 300])
@pytest.mark.both_databases
def test_a_move_reads_twice_and_writes_twice_however_long_the_match(asha, ben, actions):
    match = play_on(new_match(asha, ben, game="barakatta"), actions)
    match.seats.update(salt="")
    choice, user = match.rules.legal(match.rules.load(match.position))[0], (asha, ben)[match.turn]
    made = statements(lambda: play(match, match.turn, [choice], match.version, user_id=user.pk))
    assert made == ["SELECT", "SELECT", "INSERT", "UPDATE"]


@pytest.mark.both_databases
def test_twenty_moves_together_take_the_statements_of_one(asha, ben):
    matches = [load_dice(new_match(asha, ben), "roll 1 2") for _ in range(20)]
    moves = [Move(match.pk, asha.pk, 0, ["roll"], 0) for match in matches]
    with CaptureQueriesContext(connection) as queries:
        assert play_together(moves) == [True] * 20
    made = [query["sql"].removeprefix("20 times: ").split()[0] for query in queries if "SAVEPOINT" not in query["sql"]]
    assert made == ["SELECT", "SELECT", "INSERT", "UPDATE"]


def test_a_frame_needs_no_query_and_seen_before_no_render(asha, ben):
    match = load_dice(new_match(asha, ben), "roll 1 2")
    update, rendered = play(match, 0, ["roll"], 0, user_id=asha.pk), []

    def note(template, **kwargs):
        rendered.append(template.name)

    assert statements(lambda: [frame_of(update, seats) for seats in [(0,), (1,), ()]]) == []
    others = update.match._replace(players=tuple(each._replace(name="ben") for each in update.match.players))
    template_rendered.connect(note)
    assert frame_of(update._replace(match=others), (1,))["parts"]["players"].count("ben") == 2
    assert rendered == []
    frame_of(update_of(append(match, "resign 0")), (0,))
    assert "games/parts/after.html" in rendered


def test_a_move_is_under_2_kb_on_the_wire_even_with_a_full_bank(server, asha, ben):
    match = barakatta(
        asha,
        ben,
        near=[0, 1, 2, 4, 7, 10],
        far=[1, 2, 4, 5, 26, 30],
        killed=(True, True),
        thrown=[1, 5, 6, 12],
    )
    with open_socket(server, f"{match.get_absolute_url()}socket/?since=4", asha) as socket:
        page = RemotePage(match.pk, "")
        page.parts = socket.next("match")["parts"]
        assert len(page.choices()) >= 20
        socket.received = b""
        socket.play(0, 4, "throw")
        frame = socket.next("match")
    assert 500 < len(socket.received) <= 2000 < len(encode(frame))
    assert fresh(match).version == 5


def test_a_move_is_compressed_against_the_last_one(server, asha, ben):
    match = barakatta(asha, ben, near=[0, 1, 2, 4, 7, 10], far=[1, 2, 4, 5, 26, 30], killed=(True, True), thrown=[1, 1])
    with open_socket(server, f"{match.get_absolute_url()}socket/?since=2", ben) as socket:
        socket.next("match")
        for step in (10, 11):
            socket.received = b""
            with open_socket(server, f"{match.get_absolute_url()}socket/", asha) as mover:
                mover.play(0, fresh(match).stamp, f"move 1 from {step}")
                frame = socket.next("match")
    assert len(socket.received) < 400 < 2000 < len(encode(frame))


def long_match(asha, ben, actions):
    return play_on(append(new_match(asha, ben, game="barakatta"), *["throw 2"] * (actions - 10)), 10)


@pytest.mark.parametrize("actions", [10, 1000])
def test_reconnecting_and_stepping_replay_only_a_few_actions(client, asha, ben, actions):
    match = long_match(asha, ben, actions)
    upload = Upload.objects.create(record=json.dumps(Playback.of(match).record.as_json())).get_absolute_url()
    client.get(f"{upload}?at=0", headers=AS_JSON)
    for path in (f"{match.get_absolute_url()}?since=", f"{match.get_absolute_url()}?at=", f"{upload}?at="):
        with cProfile.Profile() as profile:
            assert client.get(f"{path}{actions - 2}", headers=AS_JSON).json()["parts"]
        applied = [
            each.callcount for each in profile.getstats() if "Cowrie.apply" in getattr(each.code, "co_qualname", "")
        ]
        assert 2 <= sum(applied) <= 26


@pytest.mark.parametrize("is_from_an_old_release", [False, True])
def test_a_part_of_the_log_is_that_part_of_the_whole(asha, ben, is_from_an_old_release):
    match = play_on(new_match(asha, ben, game="barakatta"), 70)
    whole = Playback.of(match)
    upload = Upload.objects.create(record=json.dumps(whole.record.as_json()))
    if is_from_an_old_release:
        match.actions.update(position=None)
    for version in range(71):
        assert update_of(match, version).entries == whole.at(70).entries[version:]
        for step in (step_at(match, version), step_at(upload, version)):
            assert step.match.position == whole.at(version).match.position
            assert [entry.events for entry in step.entries[-3:]] == [
                entry.events for entry in whole.at(version).entries[-3:]
            ]
    assert (match.actions.filter(position__isnull=False).count(), list(faults_in(match))) == (4, [])
    match.actions.filter(number=15).update(position=match.position)
    assert list(faults_in(match)) == ["a position that is kept along its log is not the log's"]

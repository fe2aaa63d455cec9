import json
import threading

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from games.realtime.frames import frame_of
from games.snapshots import update_of
from tests.support.matches import append, barakatta, fresh, load_dice, log, new_match, play_on
from tests.support.sockets import open_socket, session_of


def watch(server, match, user=None, since=0, **options):
    return open_socket(server, f"{match.get_absolute_url()}socket/?since={since}", user, **options)


@pytest.mark.both_databases
def test_a_move_reaches_each_viewer_from_their_own_side(server, asha, ben):
    match = barakatta(asha, ben, near=[0, 0], far=[0, 0], thrown=[2])
    with (
        watch(server, match, asha) as one,
        watch(server, match, ben) as other,
        watch(server, match) as visitor,
    ):
        for socket in (one, other, visitor):
            socket.next("match", first=True)
        one.play(0, 1, "move 2 from 0")
        frames = [socket.next("match", version=2) for socket in (one, other, visitor)]
    assert ["from 0 to 2" in frame["log"] for frame in frames] == [True, False, True]
    assert "from 12 to 14" in frames[1]["log"]
    assert ['value="throw"' in frame["parts"]["controls"] for frame in frames] == [False, True, False]
    assert match.seed not in json.dumps(frames)


def test_an_old_page_with_every_push_equals_a_fresh_one(server, asha, ben):
    match = new_match(asha, ben, game="barakatta", options={"coins": 2})
    with watch(server, match, asha) as one, watch(server, match, ben) as other:
        other.next("match", first=True)
        frame = one.next("match", first=True)
        parts, lines = frame["parts"], ""
        while (match := fresh(match)).version < 60 and not match.finished:
            (one, other)[match.turn].play(
                match.turn, match.version, match.rules.legal(match.rules.load(match.position))[0]
            )
            frame = one.next("match")
            parts, lines = {**parts, **frame["parts"]}, frame["log"] + lines
            whole = frame_of(update_of(fresh(match)), (0,))
            assert (parts, lines) == (whole["parts"], whole["log"])


def test_a_socket_gets_only_the_parts_that_changed_and_every_throw(server, asha, ben):
    match = load_dice(barakatta(asha, ben, near=[4, 8], far=[0, 0]), *["throw 12"] * 2)
    with watch(server, match, asha) as thrower, watch(server, match, ben) as other:
        thrower.next("match", first=True)
        assert {"pieces", "players", "leaving"} < other.next("match", first=True)["parts"].keys()
        for stamp in range(2):
            thrower.play(0, stamp, "throw")
            parts = other.next("match")["parts"]
    assert parts.keys() == {"tray", "words", "controls"}


@pytest.mark.both_databases
def test_a_stale_move_gets_a_reason_and_the_current_board(server, asha, ben):
    match = new_match(asha, ben)
    with watch(server, match, asha) as socket:
        socket.next("match")
        append(match, "roll 1 1", "roll 1 2")
        socket.play(0, 0)
        assert "had already changed" in socket.next("refused")["reason"]
        assert socket.next("match", version=2)["log"].count("<li") == 2


def test_the_heartbeat_brings_a_move_whose_broadcast_was_lost(server, asha, ben):
    match = new_match(asha, ben)
    with watch(server, match, ben) as socket:
        socket.next("match")
        # This process is not the server's, so nothing tells it.
        play_on(match, actions=1)
        assert socket.next("match")["version"] == 1


@pytest.mark.parametrize("who", ["ben", "sam", None])
def test_nobody_else_can_move(request, server, asha, ben, who):
    match = new_match(asha, ben)
    with watch(server, match, who and request.getfixturevalue(who)) as socket:
        socket.play(0, 0)
        assert socket.next("refused")["reason"] == "That seat is not yours."
    assert log(match) == []


@pytest.mark.parametrize("origin", ["http://elsewhere.example", "http://127.0.0.1:1", "null", "", "http://["])
def test_a_socket_from_another_origin_is_refused(server, asha, ben, origin):
    with pytest.raises(InvalidStatus, match=r"40[03]"):
        watch(server, new_match(asha, ben), asha, origin=origin)


@pytest.mark.parametrize("path", ["/socket/", "/matches/nosuchmatch/socket/", "/nothing/"])
def test_a_visitor_has_no_other_socket(server, path):
    with pytest.raises(InvalidStatus, match="403"):
        open_socket(server, path)


def test_malformed_messages_change_nothing(server, asha, ben):
    match = new_match(asha, ben)
    good = {"type": "play", "seat": 0, "version": 0, "action": "roll"}
    changes = [
        {"type": "other"},
        {"type": None},
        {"seat": None},
        {"seat": False},
        {"version": 0.5},
        {"action": ["roll"]},
        {"action": 7},
        {"salt": 7},
        {"action": "\ud800"},
    ]
    messages = [
        "",
        "roll",
        "[]",
        "null",
        "[" * 2000,
        b"\xff\x00",
        *(json.dumps(good | each) for each in changes),
    ]
    with watch(server, match, asha) as socket:
        for message in messages:
            socket.send(message)
            assert "not understood" in socket.next("refused")["reason"]
        assert log(match) == []
        socket.say(**good)
        assert socket.next("match", version=1)


def test_an_oversized_message_closes_the_socket_and_changes_nothing(server, asha, ben):
    match = new_match(asha, ben)
    with watch(server, match, asha) as socket:
        socket.next("match")
        socket.play(0, 0, padding="x" * 5000)
        with pytest.raises(ConnectionClosed):
            socket.next("match")
    assert log(match) == []


def test_a_long_log_reaches_a_viewer_who_is_far_behind(server, asha, ben):
    match = play_on(new_match(asha, ben, game="barakatta"), actions=150)
    with watch(server, match, asha) as socket:
        frame = socket.next("match")
    assert (frame["log"].count("<li"), frame["beats"]) == (150, [])


def test_a_new_password_closes_the_old_logins_sockets(server, asha):
    with open_socket(server, "/socket/", session=session_of(asha)) as socket:
        socket.next("hello")
        asha.set_password("another")
        asha.save()
        with pytest.raises(ConnectionClosed, match="4001"):
            socket.next("never")


def test_after_kill_9_every_move_that_a_player_saw_is_there(own_server, asha, ben):
    match = new_match(asha, asha, game="barakatta")
    seen = {}
    with watch(own_server, match, asha) as socket:
        frame = socket.next("match")
        try:
            while True:
                if frame["version"] == 40:
                    killer = threading.Thread(target=own_server.kill)
                    killer.start()
                now = fresh(match)
                socket.play(now.turn, now.version, now.rules.legal(now.rules.load(now.position))[0])
                frame = socket.next("match")
                seen[frame["version"]] = frame["log"]
        except ConnectionClosed:
            killer.join()
    with watch(own_server.start(), match, asha) as socket:
        restored = socket.next("match")["log"]
    assert len(seen) >= 40
    assert restored.endswith("".join(seen[version] for version in sorted(seen, reverse=True)))

"""Several processes on PostgreSQL and Redis, met only through HTTP and sockets."""

import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from functools import partial

import psycopg
import pytest
import requests
from websockets.exceptions import ConnectionClosed

from tests.support.races import at_once
from tests.support.server import Server, fails, migrated_site, own_site, thinnai
from tests.support.services import PgBouncer, wait_until
from tests.support.sockets import open_socket
from tests.support.visitors import Visitor, seated

pytestmark = pytest.mark.slow


@pytest.fixture
def site(tmp_path, postgres, redis):
    return migrated_site(tmp_path, postgres, redis)


@pytest.fixture
def servers(site):
    pair = [Server(**site), Server(**site)]
    try:
        assert at_once(*(server.start for server in pair)) == pair
        yield pair
    finally:
        for server in pair:
            server.__exit__()


def test_players_on_different_servers_share_moves_chat_presence_and_limits(servers, redis):
    path, (first, second) = seated(*servers)
    with second.watch(path) as socket:
        socket.next("match")
        socket.next("missed")
        first.roll(path)
        # Before any heartbeat could have brought it.
        assert socket.next("match")["version"] == 1
        first.post(f"{path}chat/", text="hello")
        socket.next("chat")
        first.post(f"/players/{second.name}/relation/", do="befriend")
        second.post(f"/players/{first.name}/relation/", do="befriend")
        wait_until(lambda: "Online" in first.get("/friends/").text)
        attempts = [
            Visitor(servers[n % 2]).post("/accounts/login/", login="asha", password="no").text for n in range(6)
        ]
        assert ["Too many wrong" in page for page in attempts] == [False] * 5 + [True]

        redis.stop()
        assert second.roll(path).status_code == 200
        assert socket.next("match", version=2)
        assert first.get(f"{path}?since=0", json=True).json()["version"] == 2
        redis.start()
        socket.next("missed")
        wait_until(
            lambda: (
                first.post(f"{path}chat/", text="again", json=True) and socket.next("chat", "beat")["type"] == "chat"
            )
        )


def stop_during_a_download(postgres, visitor):
    with ThreadPoolExecutor(1) as browser, closing(psycopg.connect(postgres.url)) as database:
        database.execute("LOCK TABLE games_action")
        download = browser.submit(visitor.get, "/settings/data.json")
        wait_until(lambda: database.execute("SELECT 1 FROM pg_locks WHERE NOT granted").fetchone())
        postgres.stop()
    return download


def test_without_the_database_a_download_is_seen_to_fail_and_a_move_gets_try_again(site, postgres):
    with Server(**site) as server:
        path, (first, _) = seated(server, server)
        seat = first.get(f"{path}?since=0", json=True).json()["seat"]
        with first.watch(path) as socket:
            socket.next("match")
            download = stop_during_a_download(postgres, first)
            assert isinstance(download.exception(), requests.exceptions.ChunkedEncodingError)
            socket.play(seat, 0)
            assert "try again" in socket.next("refused")["reason"]
        answers = at_once(
            partial(first.get, "/healthz"), partial(first.post, path, seat=seat, version=0, action="roll")
        )
        assert [answer.status_code for answer in answers] == [503, 503]
        assert "Please try again" in answers[1].text
        postgres.start()
        wait_until(lambda: first.get("/healthz").ok)
        assert wait_until(lambda: first.get(f"{path}record.json")).json()["actions"] == []
        assert len(first.get("/settings/data.json").json()["matches"]) == 1
        assert "was cut short" in server.log()
        # Only a page that was refused may log a traceback.
        entries = re.split(r"(?m)^(?=\d{4}-\d\d-\d\d )", server.log())
        assert [each for each in entries if "Traceback" in each and "Service Unavailable: /" not in each] == []


def test_a_worker_refuses_to_start_without_redis(tmp_path):
    assert "needs REDIS_URL" in fails("worker", **own_site(tmp_path))


def test_a_backup_moves_a_live_site_from_sqlite_to_postgresql(tmp_path, postgres, redis):
    site = own_site(tmp_path, postgres, redis)
    file, small = tmp_path / "site.backup", migrated_site(tmp_path / "small")
    with Server(**small) as server:
        path, (first, second) = seated(server, server)
        first.roll(path)
        first.post(f"{path}chat/", text="வணக்கம்")
        assert thinnai("backup", file, **small).returncode == 0
        record = first.get(f"{path}record.json").json()
        second.roll(path)
    assert thinnai("restore", file, **site).returncode == 0
    with Server(port=server.port, **site):
        assert "is running" in fails(
            "restore", file, "--overwrite", **{**site, "THINNAI_DATA_DIR": str(tmp_path / "far")}
        )
        # This page saw a move that the backup does not have.
        with second.watch(path, since=2) as socket:
            frame = socket.next("match")
        assert (frame["version"], frame["since"], frame["first"]) == (1, 0, True)
        restored = second.get(f"{path}record.json").json()
        assert [period["from"] for period in restored["dice"].pop("later")] == [1]
        assert restored == record
        assert "வணக்கம்" in second.get(path).text
        assert second.roll(path).json()["version"] == 2
        assert "Hello, chitra" in Visitor(server).sign_up("chitra").get("/").text
    assert "All 1 matches" in thinnai("audit", **site).stdout


def test_sigterm_finishes_what_was_begun_and_exits_cleanly(tmp_path):
    with Server(THINNAI_WORKER="yes", **migrated_site(tmp_path)) as server:
        path, (first, _) = seated(server, server)
        with open_socket(server, f"{path}socket/") as socket:
            socket.next("match")
            # Solving the game in a child process takes long enough for the signal to come first.
            with first.begin_get(f"{path}odds/") as answer:
                wait_until(lambda: server.children())
                server.process.terminate()
                with pytest.raises(ConnectionClosed, match="4012"):
                    socket.next("never")
                assert b"chances are exact" in answer.read()
        assert server.process.wait(30) == 0
        assert server.log() == ""


def test_a_site_starts_plays_and_is_restored_behind_pgbouncer(tmp_path, postgres, redis):
    if not PgBouncer.is_installed():
        pytest.skip("Needs PgBouncer: `apt install pgbouncer`.")
    with PgBouncer(postgres) as pooler, ExitStack() as running:
        # They start together on an empty database. They are apart, so that no file lock makes them take turns.
        sites = [own_site(tmp_path / name, pooler, redis) | {"THINNAI_SECRET_KEY": "one key"} for name in "ab"]
        servers = at_once(*(partial(running.enter_context, Server(**site)) for site in sites))
        path, players = seated(*servers)
        for _ in range(8):
            for player in players:
                assert player.roll(path).status_code in (200, 400, 409)
        assert Visitor(servers[0]).post("/accounts/password/reset/", email="asha@example.org").status_code == 200
        assert thinnai("rebuild_ratings", **sites[0]).returncode == 0
        assert thinnai("backup", tmp_path / "backup", **sites[0]).returncode == 0
        assert [server.log() for server in servers] == ["", ""]
        running.close()
        assert thinnai("restore", tmp_path / "backup", "--overwrite", **sites[0]).returncode == 0
        assert "All 1 matches" in thinnai("audit", **sites[0]).stdout

"""What happens to a laptop: a kill at a bad moment, a damaged file, a clock that jumps."""

import gzip
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing

import psycopg
import pytest

from tests.support.server import ROOT, Server, environment, fails, migrated_site, own_site, thinnai
from tests.support.services import wait_until
from tests.support.visitors import Visitor, seated

pytestmark = pytest.mark.slow
RELEASE = ROOT / "tests/promises/releases/f1dc26e"
MATCHES = len((RELEASE / "records.jsonl").read_text().splitlines())
# Runs a command, and dies as `kill -9` would have it when the database is given a certain statement.
KILLED_AT = """
import os, sys
from django.db.backends.signals import connection_created
from config.ops.cli import main

def die(execute, sql, params, many, context):
    if all(part in f"{sql} {params}" for part in sys.argv[1].split("&")):
        os.kill(os.getpid(), 9)
    return execute(sql, params, many, context)

connection_created.connect(lambda connection, **_: connection.execute_wrappers.append(die), weak=False)
main(sys.argv[2:])
"""


def kill_at(statement, *arguments, **site):
    command = [sys.executable, "-c", KILLED_AT, statement, *map(str, arguments)]
    assert subprocess.run(command, env=environment(**site), capture_output=True, timeout=120).returncode == -9


@pytest.fixture(params=["sqlite", "postgres"])
def postgres_or_none(request):
    return request.getfixturevalue("postgres") if request.param == "postgres" else None


def test_a_first_start_that_is_killed_starts_again(tmp_path, postgres_or_none):
    site = own_site(tmp_path, postgres_or_none)
    kill_at('INSERT INTO "django_migrations"&games&0001', "serve", "--port", 0, **site)
    with Server(**site) as server:
        assert "Hello, asha" in Visitor(server).sign_up("asha").get("/").text


def test_an_upgrade_that_is_killed_starts_again(tmp_path):
    with closing(sqlite3.connect(tmp_path / "thinnai.sqlite3")) as database:
        database.executescript(gzip.decompress((RELEASE / "site.sql.gz").read_bytes()).decode())
    kill_at('INSERT INTO "django_migrations"&games&0003', "serve", "--port", 0, **own_site(tmp_path))
    with Server(**own_site(tmp_path)):
        assert "their dice verify" in thinnai("audit", **own_site(tmp_path)).stdout


def test_a_restore_that_is_killed_or_fails_changes_nothing(tmp_path, postgres_or_none):
    site = migrated_site(tmp_path / "site", postgres_or_none)
    with Server(**site) as server:
        path, (first, _) = seated(server, server)
        first.roll(path)
        record = first.get(f"{path}record.json").json()
    for statement in ('INSERT INTO "games_action"', 'UPDATE "games_seat" SET "salt"'):
        kill_at(statement, "restore", RELEASE / "site.backup", "--overwrite", **site)
    lines = gzip.decompress((RELEASE / "site.backup").read_bytes()).replace(b'"games.seat"', b'"games.chair"')
    (tmp_path / "odd").write_bytes(gzip.compress(lines))
    assert "nothing was changed" in fails("restore", tmp_path / "odd", "--overwrite", **site)
    with Server(port=server.port, **site):
        assert first.get(f"{path}record.json").json() == record
        assert f"Hello, {first.name}" in first.get("/").text


@pytest.mark.parametrize(
    "damage",
    [lambda old: b"junk" * 999, lambda old: old[:40_000] + b"\xff" * (len(old) - 40_000)],
    ids=["all", "the end"],
)
def test_a_damaged_database_is_named_kept_and_replaced(tmp_path, damage):
    site, file = migrated_site(tmp_path), tmp_path / "thinnai.sqlite3"
    file.write_bytes(damaged := damage(file.read_bytes()))
    assert "restore --overwrite" in fails("audit", **site)
    assert "is damaged. Add --overwrite" in fails("restore", RELEASE / "site.backup", **site)
    assert thinnai("restore", RELEASE / "site.backup", "--overwrite", **site).returncode == 0
    assert [kept.read_bytes() for kept in tmp_path.glob("damaged-*.sqlite3")] == [damaged]
    assert f"All {MATCHES} matches replay" in thinnai("audit", **site).stdout


def test_a_postgresql_that_has_lost_a_table_can_be_restored(tmp_path, postgres):
    site = migrated_site(tmp_path, postgres)
    thinnai("createsuperuser", "--noinput", "--username", "meena", "--email", "meena@example.org", **site)
    with psycopg.connect(postgres.url) as database:
        database.execute("DROP TABLE games_action")
    assert "too damaged" in thinnai("restore", RELEASE / "site.backup", "--overwrite", **site).stdout
    assert f"All {MATCHES} matches replay" in thinnai("audit", **site).stdout


class JumpingServer(Server):
    """Its clock is an hour ahead, and SIGUSR1 moves it by each of these in turn. Its steady clock is left alone."""

    jumps = (-3600, 90_000, -90_000)
    program = (
        sys.executable,
        "-c",
        f"""
import signal, time, time_machine
from config.ops.cli import main
clock, jumps = time_machine.travel(time.time() + 3600).start(), iter({jumps})
signal.signal(signal.SIGUSR1, lambda *_: clock.shift(next(jumps)))
main()
""",
    )


def test_no_jump_of_a_running_servers_clock_costs_time(tmp_path):
    def last_note_of_uptime():
        with closing(sqlite3.connect(tmp_path / "thinnai.sqlite3")) as database:
            return database.execute("SELECT strftime('%s', seen) + 0 FROM games_uptime").fetchone()[0]

    def look():
        answer = players[0].get(f"{path}?since=0", json=True)
        return answer.json(), float(answer.headers["Site-Time"])

    with JumpingServer(THINNAI_WORKER="yes", **migrated_site(tmp_path)) as server:
        path, players = seated(server, server, clock=30)
        for jump in range(len(server.jumps)):
            before = look()[1]
            server.process.send_signal(signal.SIGUSR1)
            wait_until(lambda before=before: abs(look()[1] - before) > 3000)
            # A turn that begins before the site has noticed.
            if jump == 0:
                assert players[0].roll(path).json()["version"] == 1
            now = look()[1]
            wait_until(lambda now=now: 2 < last_note_of_uptime() - now < 60)
            frame = look()[0]
            assert (frame["version"], 20 < frame["deadline"] - now < 60) == (1, True)

"""Backups, upgrades, audits and a full disk, on SQLite."""

import gzip
import resource
import sqlite3
from contextlib import closing
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts.models import User
from games.models import Match, Upload
from lobby import cleanup
from lobby.challenges import services as challenges
from lobby.models import Challenge
from tests.support.matches import append, new_match, play_on
from tests.support.server import Server, fails, migrated_site, own_site, thinnai
from tests.support.sockets import client_for
from tests.support.tour import pages_to_see
from tests.support.visitors import seated

pytestmark = pytest.mark.slow


def sql(site, statement, name="thinnai.sqlite3"):
    with closing(sqlite3.connect(f"{site['THINNAI_DATA_DIR']}/{name}")) as database, database:
        return database.execute(statement).fetchall()


def test_a_restored_site_has_every_row_and_is_never_overwritten_unasked(
    transactional_db, tmp_path, asha, ben, chitra, dev
):
    pages_to_see(asha, ben, chitra, dev)
    for match in Match.objects.filter(finished=None):
        append(match, "abort")
    first, second, site = tmp_path / "first", tmp_path / "second", own_site(tmp_path / "site")
    thinnai("backup", first)
    assert "exists" in fails("backup", first)
    thinnai("restore", first, **site)
    thinnai("backup", second, **site)
    assert gzip.decompress(first.read_bytes()) == gzip.decompress(second.read_bytes())
    assert first.stat().st_mode & 0o077 == 0

    sql(site, "UPDATE accounts_user SET email = 'new@example.org'")
    assert "--overwrite" in fails("restore", first, **site)
    second.write_bytes(first.read_bytes()[:-20])
    assert "cut short" in fails("restore", second, "--overwrite", **site)
    assert sql(site, "SELECT DISTINCT email FROM accounts_user") == [("new@example.org",)]
    assert "is kept in" in thinnai("restore", first, "--overwrite", **site).stdout
    assert sql(site, "SELECT DISTINCT email FROM accounts_user") == [("",)]


def test_an_older_database_or_backup_is_upgraded_and_a_newer_one_refused(tmp_path):
    site, other, file = own_site(tmp_path / "site"), own_site(tmp_path / "other"), tmp_path / "old.backup"
    thinnai("migrate", "games", **site)
    thinnai("backup", file, **site)
    thinnai("restore", file, **other)
    assert sql(other, "SELECT count(*) FROM lobby_challenge") == [(0,)]
    with Server(**site) as server:
        assert "is running" in fails("restore", file, **site)
    (copy,) = (tmp_path / "site").glob("before-upgrade-*.sqlite3")
    assert str(copy) in server.greeting
    assert sql(site, "SELECT count(*) FROM django_migrations WHERE app = 'lobby'", copy.name) == [(0,)]
    sql(
        site,
        "INSERT INTO django_migrations (app, name, applied) VALUES ('games', '9999_later', '2030-01-01')",
    )
    assert "newer release" in fails("serve", "--port", "0", **site)


def test_audit_names_the_match_that_differs(transactional_db, asha, ben):
    sound, changed = (play_on(new_match(asha, ben), 4) for _ in range(2))
    Match.objects.filter(pk=changed.pk).update(position=changed.position | {"squares": [62, 62]})
    run = thinnai("audit")
    assert (run.returncode, run.stdout) == (
        1,
        f"{changed.pk}: its log does not replay to its stored position\n",
    )
    assert sound.pk not in run.stdout


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="Needs Linux, to stop another process's files growing.")
def test_with_no_room_on_the_disk_a_move_gets_try_again_and_later_works(tmp_path):
    with Server(**migrated_site(tmp_path)) as server:
        path, (first, _) = seated(server, server)
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (1, resource.RLIM_INFINITY))
        refusal = first.roll(path)
        assert (refusal.status_code, "try again" in refusal.json()["refused"]) == (503, True)
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
        assert first.roll(path).json()["version"] == 1
        server.restart()
        assert len(first.get(f"{path}record.json").json()["actions"]) == 1


def test_what_is_abandoned_is_cleared_and_matches_stay_whole(asha):
    idle, player = (User.objects.create_user(f"guest~{n}", kind="guest", nickname="Paati") for n in range(2))
    client_for(player)
    match = new_match(asha, player)
    challenges.cancel(challenges.create(asha, [], 2, game="goose").pk, asha)
    Upload.objects.create(record="{}")

    def left_after(days):
        cleanup.delete_old_rows(timezone.now() + timedelta(days=days))
        return [
            rows.count()
            for rows in (
                User.objects.filter(kind="guest"),
                Challenge.objects,
                Upload.objects,
                Session.objects,
            )
        ]

    assert [left_after(days) for days in (29, 31, 366)] == [[2, 1, 1, 1], [1, 0, 0, 1], [0, 0, 0, 0]]
    assert not User.objects.filter(pk=idle.pk).exists()
    assert [seat.shown_name for seat in match.seats.all()] == ["asha", "Deleted player"]

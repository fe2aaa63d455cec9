"""Which folder a command uses, who can read it, and a start on a new database beside old backups."""

import gzip
import json
import re
import shutil
import sqlite3
import subprocess
from contextlib import closing

import pytest

from tests.support.server import ROOT, Server, environment, migrated_site, own_site, thinnai
from tests.support.services import wait_until
from tests.support.visitors import Visitor

pytestmark = pytest.mark.slow
RELEASE = ROOT / "tests/promises/releases/cbe2eaf"


def readable_by_others(folder):
    return [path for path in folder.rglob("*") if path.stat().st_mode & 0o077]


def test_a_command_that_is_given_no_data_folder_names_the_one_that_it_uses(tmp_path):
    said = thinnai("check", THINNAI_DATA_DIR="", HOME=str(tmp_path), XDG_DATA_HOME=str(tmp_path)).stderr
    assert f"THINNAI_DATA_DIR is not set, so this uses {tmp_path}" in said


def test_in_an_open_folder_all_that_the_site_writes_or_once_wrote_is_private(tmp_path):
    with closing(sqlite3.connect(tmp_path / "thinnai.sqlite3")) as database:
        database.executescript(gzip.decompress((RELEASE / "site.sql.gz").read_bytes()).decode())
    left = ["before-upgrade-1.sqlite3", "damaged-1.sqlite3-wal", "running.lock", "backups/.lock", "static/0123456789/a"]
    for name in [*left, "the hosts notes"]:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    subprocess.run(["chmod", "-R", "a+rX", tmp_path], check=True)
    with Server(THINNAI_WORKER="yes", **own_site(tmp_path)) as server:
        wait_until(lambda: list(tmp_path.glob("backups/*.backup")))
        assert (tmp_path / "thinnai.sqlite3-wal").exists()
        assert readable_by_others(tmp_path) == [tmp_path / "the hosts notes"]
        assert server.log() == ""


def test_a_start_beside_one_backup_prints_the_command_that_restores_it(tmp_path):
    (backups := tmp_path / "my site/backups").mkdir(parents=True)
    shutil.copy(RELEASE / "site.backup", backups / "thinnai-20260101-000000.backup")
    with Server(**migrated_site(backups.parent)) as server:
        (command,) = re.findall(r"`(.* restore .*)`", server.greeting)
        Visitor(server).post("/play/computer/", game="goose")
        server.restart()
        assert command in server.greeting
        server.kill()
        subprocess.run(command, shell=True, cwd="/", env=environment(DATABASE_URL=""), check=True)
        server.start()
        assert "restore" not in server.greeting
        asha = Visitor(server)
        asha.http.cookies["sessionid"] = json.loads((RELEASE / "facts.json").read_text())["logins"]["asha"]
        assert "Hello, asha" in asha.get("/").text

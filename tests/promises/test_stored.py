"""A database, a backup, records and logins that a release made open whole."""

import gzip
import json
import sqlite3
from contextlib import closing

import psycopg
import pytest
from bs4 import BeautifulSoup

from live.digests import digest
from tests.records.command import answers
from tests.support.server import Server, own_site, thinnai
from tests.support.visitors import Visitor

from .capture import PASSWORD, SECRET_KEY
from .test_surface import RELEASES

pytestmark = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


def text(response, selector):
    return [
        " ".join(each.get_text(" ").split()) for each in BeautifulSoup(response.text, "html.parser").select(selector)
    ]


def records_of(release):
    return [json.loads(line) for line in (release / "records.jsonl").read_text().splitlines()]


def test_records_replay_to_their_results(release):
    status, positions = answers("replay", release / "records.jsonl")
    assert (status, len(positions)) == (0, len(records_of(release)))
    assert [each["winner"] for each in positions] == [
        each.get("result", {}).get("winner") for each in records_of(release)
    ]
    assert [line["verified"] for line in answers("verify", release / "records.jsonl")[1][:2]] == [True, True]


@pytest.mark.parametrize("way", ["database", "backup", "backup into PostgreSQL"])
@pytest.mark.slow
def test_a_site_opens_whole(release, way, tmp_path, request):
    postgres = request.getfixturevalue("postgres") if "PostgreSQL" in way else None
    site = own_site(tmp_path, postgres) | {
        "THINNAI_SECRET_KEY": SECRET_KEY,
        "DJANGO_SETTINGS_MODULE": "config.settings",
    }
    if way == "database":
        with closing(sqlite3.connect(tmp_path / "thinnai.sqlite3")) as database:
            database.executescript(gzip.decompress((release / "site.sql.gz").read_bytes()).decode())
    else:
        assert thinnai("restore", release / "site.backup", **site).returncode == 0
    facts = json.loads((release / "facts.json").read_text())
    with Server(**site) as server:
        people = {name: Visitor(server) for name in facts["logins"]}
        for name, visitor in people.items():
            visitor.http.cookies["sessionid"] = facts["logins"][name]
            assert text(visitor.get("/"), "h1") == [f"Hello, {name}"]
        check_matches(people, facts, records_of(release))
        check_history(people["asha"], facts, records_of(release))
        if "room" in facts:
            check_room(people, facts["room"])
        for name in facts["names"]:
            assert text(Visitor(server).post("/accounts/login/", login=name, password=PASSWORD), "h1") == [
                f"Hello, {name}"
            ]
    assert thinnai("audit", **site).returncode == 0
    if "room" in facts:
        with closing(
            psycopg.connect(postgres.url) if postgres else sqlite3.connect(tmp_path / "thinnai.sqlite3")
        ) as db:
            ((endpoint, password_digest, password),) = db.execute(
                "SELECT endpoint, password_digest, password"
                " FROM lobby_subscription JOIN accounts_user ON accounts_user.id = user_id"
            ).fetchall()
        assert (endpoint, password_digest) == (facts["room"]["subscription"], digest(password))


def check_matches(people, facts, records):
    asha = people["asha"]
    for match, then in zip(facts["matches"].values(), records, strict=True):
        now = asha.get(f"/matches/{match}/record.json").json()
        # A restore adds a period of dice to what is unfinished.
        assert {period["from"] for period in now["dice"].pop("later", [])} <= {len(then["actions"])}
        assert [now.get(key) for key in ("actions", "dice", "result")] == [
            then.get(key) for key in ("actions", "dice", "result")
        ]
    page = people["Paati"].get(f"/matches/{facts['matches']['unfinished']}/")
    assert text(page, "#players b") == ["asha", "Paati (you)", "Paati 2 (guest)"]
    assert text(page, "#said .own") == ["Paati : வணக்கம்"]
    assert text(asha.get(facts["upload"]), "h1") == ["Goose: asha and ben"]
    assert asha.post(facts["challenge"], answer="accept").path.startswith("/matches/")


def check_history(asha, facts, records):
    page = asha.get("/players/asha/")
    results = text(page, "#history .badge")
    assert (results[:5], len(results)) == (["Won", "Practice", "Practice", "Practice", "One device"], 7)
    thrown = sum(
        seat == 0 and action.startswith(("roll", "throw"))
        for record in records[:2]
        for seat, action in zip(record["seats"], record["actions"], strict=True)
    )
    assert sum(map(int, text(page, ".throws tbody td:nth-of-type(2)"))) == thrown
    assert any(
        line.startswith("ben") for line in text(asha.get(f"/matches/{facts['matches']['practice']}/"), "#log li")
    )


def check_room(people, room):
    chitra, thatha = people["chitra"], people["Thatha"]
    assert text(page := chitra.get(room["path"]), "h1") == ["The Iyers"]
    assert "சாப்பிட்டாயா?" in page.text
    for match, then in room["records"].items():
        now = thatha.get(f"/matches/{match}/record.json").json()
        assert (now["actions"], now.get("result")) == (then["actions"], then.get("result"))
        assert people["Paati"].get(f"/matches/{match}/record.json").status_code == 403
    assert text(thatha.get(f"{room['path']}scores/"), "tbody tr")[:3] == ["Thatha 3 3", "chitra 1 2", "dev 0 3"]
    finished, running = (text(thatha.get(room["championships"][each]), "main")[0] for each in ("finished", "running"))
    assert ("Thatha is the champion!" in finished, "Not known yet" in running) == (True, True)

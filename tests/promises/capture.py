"""Keeps what a release stores and offers, for later releases to be held against.

Run it in a checkout of the release, with the folder to fill:

    PYTHONPATH=. python PATH/TO/tests/promises/capture.py PATH/TO/tests/promises/releases/COMMIT
"""

import gzip
import json
import os
import sys
import tempfile
from datetime import UTC, datetime
from pathlib import Path

import django

SECRET_KEY = "the key of a site that exists only in the tests"
PASSWORD = "six cowrie shells"
TWINS = ["അരു\u0d7a", "അരു\u0d23\u0d4d\u200d", "meena", "meena\ufe0f", "m\u0435ena", "\u1160"]
"""Accounts that the first release told apart."""


def fill():
    from django.contrib.sessions.models import Session
    from django.test import Client

    from accounts import friends
    from accounts.models import User
    from games import chat
    from games.history import throws
    from games.models import Match
    from games.records import dice
    from lobby import challenges
    from tests.support.matches import append, new_match, play_on

    def browser(user=None):
        client = Client(headers={"host": "localhost"})
        if user:
            client.force_login(user)
        return client

    def newest():
        return Match.objects.latest("created")

    asha, ben, *_ = (User.objects.create_user(name, password=PASSWORD) for name in ["asha", "ben", *TWINS])
    browsers, matches = {"asha": browser(asha), "Paati": browser()}, {}
    own = browsers["asha"]
    friends.befriend(asha, ben)
    friends.befriend(ben, asha)
    matches["goose"] = play_on(new_match(asha, ben))
    matches["rated"] = play_on(new_match(asha, ben, game="barakatta", options={"coins": 2}, is_rated=True))
    link = challenges.create(asha, [], 3, game="goose").get_absolute_url()
    for guest in (browsers["Paati"], browser()):
        guest.post(link, {"answer": "accept", "nickname": "Paati"})
    matches["unfinished"] = play_on(newest(), 5)
    chat.say(newest().seats.get(number=1), "வணக்கம்")
    own.post("/play/here/", {"game": "goose", "name0": "Amma", "name1": "Kutti"})
    matches["one device"] = append(play_on(newest(), 4), "resign 0")
    own.post(f"/matches/{matches['goose'].pk}/try/", {"at": 4})
    matches["practice"] = append(play_on(newest(), 1), "resign 0")
    for game in ("goose", "rated"):
        for _ in range(40):
            own.post(f"/matches/{matches[game].pk}/try/", {"at": 0})
            if dice.first_seat(newest().seed, 2) != newest().first:
                break
            newest().delete()
        matches[f"practice from the start of {game}"] = append(play_on(newest(), 1), "resign 1")
    own.post("/play/computer/", {"game": "barakatta", "level": "expert"})
    matches["computer"] = append(newest(), "resign 1")
    throws.count_finished_matches()
    Session.objects.update(expire_date=datetime(2999, 1, 1, tzinfo=UTC))
    records = [own.get(f"/matches/{match.pk}/record.json").json() for match in matches.values()]
    facts = {
        "matches": {name: match.pk for name, match in matches.items()},
        "logins": {name: client.cookies["sessionid"].value for name, client in browsers.items()},
        "upload": own.post("/records/new/", {"text": json.dumps(records[0])}).url,
        "challenge": challenges.create(ben, [asha], 2, game="barakatta").get_absolute_url(),
    }
    return facts, records


def capture(folder):
    from django.core.management import call_command
    from django.db import connection

    import surface  # isort: skip

    call_command("migrate", verbosity=0)
    facts, records = fill()
    folder.mkdir(parents=True, exist_ok=True)
    call_command("backup", folder / "site.backup")
    (folder / "site.sql.gz").write_bytes(gzip.compress("\n".join(connection.connection.iterdump()).encode()))
    (folder / "records.jsonl").write_text("".join(json.dumps(record) + "\n" for record in records))
    (folder / "facts.json").write_text(json.dumps(facts, indent=1) + "\n")
    (folder / "listed.txt").write_text("\n".join(surface.listed()) + "\n")
    lines = (name if each is None else f"{name}({', '.join(each)})" for name, each in surface.names().items())
    (folder / "names.txt").write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as data:
        os.environ.update(
            DJANGO_SETTINGS_MODULE="config.settings", THINNAI_DATA_DIR=data, THINNAI_SECRET_KEY=SECRET_KEY
        )
        django.setup()
        capture(Path(sys.argv[1]))

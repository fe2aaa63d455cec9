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
NAMES = ["അരു\u0d7a", "meena"]
"""Accounts that only log in."""


def browser(user=None):
    from django.test import Client

    client = Client(headers={"host": "localhost"})
    if user:
        client.force_login(user)
    return client


def fill_room():
    """Its people are in nothing else. Gives their browsers, and the room's facts."""
    from accounts.models import User
    from lobby.notifications import push
    from lobby.rooms import room_chat, room_matches
    from tests.support import rooms
    from tests.support.matches import play_on

    members = (User.objects.create_user(name, password=PASSWORD) for name in ["chitra", "dev"])
    chitra, dev, thatha = places = rooms.room_of(*members, "Thatha")
    browsers = {place.name: browser(place.user) for place in places}
    room_chat.say(thatha, "சாப்பிட்டாயா?")
    finished = rooms.play_out(rooms.championship_of(places, name="Pongal Cup"), best_first=[thatha, chitra])
    matches = {
        "finished": rooms.beats(thatha, dev),
        "unfinished": play_on(room_matches.create_match(places, **rooms.terms()), 4),
    }
    running = rooms.championship_of(places, system="knockout", clock=0, name="Summer Cup")
    phone = {"endpoint": "https://fcm.googleapis.com/chitra", "p256dh": push.keys().public, "auth": "A" * 22}
    browsers["chitra"].post("/settings/notifications/push/", phone)
    return browsers, {
        "path": chitra.room.get_absolute_url(),
        "championships": {"finished": finished.get_absolute_url(), "running": running.get_absolute_url()},
        "records": {
            match.pk: browsers["dev"].get(f"/matches/{match.pk}/record.json").json() for match in matches.values()
        },
        "subscription": chitra.user.subscriptions.get().endpoint,
    }


def fill():
    from django.contrib.sessions.models import Session

    from accounts import friends
    from accounts.models import User
    from games import chat
    from games.history import throws
    from games.models import Match
    from lobby.challenges import services as challenges
    from tests.support.matches import append, new_match, play_on

    def newest():
        return Match.objects.latest("created")

    asha, ben, *_ = (User.objects.create_user(name, password=PASSWORD) for name in ["asha", "ben", *NAMES])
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
        own.post(f"/matches/{matches[game].pk}/try/", {"at": 0})
        matches[f"practice from the start of {game}"] = append(play_on(newest(), 1), "resign 1")
    own.post("/play/computer/", {"game": "barakatta", "level": "expert"})
    matches["computer"] = append(newest(), "resign 1")
    room_browsers, room = fill_room()
    browsers |= room_browsers
    throws.count_finished_matches()
    Session.objects.update(expire_date=datetime(2999, 1, 1, tzinfo=UTC))
    records = [own.get(f"/matches/{match.pk}/record.json").json() for match in matches.values()]
    facts = {
        "matches": {name: match.pk for name, match in matches.items()},
        "logins": {name: client.cookies["sessionid"].value for name, client in browsers.items()},
        "names": NAMES,
        "upload": own.post("/records/new/", {"text": json.dumps(records[0])}).url,
        "challenge": challenges.create(ben, [asha], 2, game="barakatta").get_absolute_url(),
        "room": room,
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


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as data:
        os.environ.update(
            DJANGO_SETTINGS_MODULE="config.settings", THINNAI_DATA_DIR=data, THINNAI_SECRET_KEY=SECRET_KEY
        )
        django.setup()
        capture(Path(sys.argv[1]))

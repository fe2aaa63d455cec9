"""Every route and socket message, as each kind of person. A new one fails here until it is in the table."""

import json
import re
from types import SimpleNamespace

import pytest
from django.db import transaction
from django.urls import URLResolver, get_resolver

from accounts import friends
from config.routing import socket_routes
from games.models import Action, Match, Message, Upload
from games.realtime.consumers import MatchConsumer
from games.rules import rules_for
from lobby.challenges import services as challenges
from lobby.family_rules import services as family_rules
from lobby.models import Challenge, FamilyRules, Room
from lobby.rooms import room_matches
from lobby.rooms.championships import services as championships
from tests.support.matches import append, log, new_match
from tests.support.rooms import beats, evening_of, room_of
from tests.support.sockets import client_for, open_socket

# Each column is one of: player, opponent, spectator, blocked user, visitor.
# The player keeps a room, which the opponent is in.
# . shown or done   + changed a match, a challenge, a room or a chat   D sent to a room's door
#  L sent to log in   F forbidden   N not found
ANYONE, USERS, INSIDERS = ".....", "....L", "..DDD"
GETS = {
    **dict.fromkeys(["/", "/inbox/", "/tables/", "/leaderboard/", "/rules/{game}/", "/players/{name}/"], ANYONE),
    **dict.fromkeys(["/healthz", "/manifest.webmanifest", "/service-worker.js", "/offline/"], ANYONE),
    **dict.fromkeys(
        ["/play/here/", "/play/computer/", "/records/new/", "/challenges/{token}/", "/accounts/signup/"],
        ANYONE,
    ),
    **dict.fromkeys([f"/matches/{{match}}/{more}" for more in ("", "record.json", "report/", "dice/")], ANYONE),
    **dict.fromkeys(["/matches/{match}/seat/", "/matches/{match}/notices/", "/accounts/password/reset/"], ANYONE),
    **dict.fromkeys([f"/records/{{upload}}/{more}" for more in ("", "report/", "dice/")], ANYONE),
    **dict.fromkeys([f"/settings/{more}" for more in ("", "name/", "delete/", "notifications/", "data.json")], USERS),
    **dict.fromkeys(["/friends/", "/challenges/new/", "/records/mine.jsonl", "/continue/"], USERS),
    **dict.fromkeys(["/play/", "/learn/{game}/", "/language/{language}/"], ANYONE),
    **dict.fromkeys(["/matches/{finished}/highlights/", "/matches/{finished}/picture.svg"], ANYONE),
    **dict.fromkeys(["/matches/{match}/highlights/", "/matches/{match}/picture.svg"], "NNNNN"),
    **dict.fromkeys(["/rooms/{room}/", "/rooms/{room}/back/"], ANYONE),
    **dict.fromkeys([f"/rooms/{{room}}/{more}/" for more in ("play", "invite", "chat", "matches", "scores")], INSIDERS),
    **dict.fromkeys([f"/rooms/{{room}}/{more}/" for more in ("people", "people/{ben}", "settings")], INSIDERS),
    **dict.fromkeys(["/rooms/{room}/championships/new/", "/rooms/{room}/championships/{cup}/"], INSIDERS),
    "/rooms/{room}/matches/{in_room}/nudge/": INSIDERS,
    **dict.fromkeys([f"/rooms/{{room}}/{more}" for more in ("add/", "evenings/")], INSIDERS),
    "/rooms/{room}/evenings/{evening}/evening.ics": INSIDERS,
    **dict.fromkeys([f"/rooms/{{room}}/scores/{more}.svg" for more in ("picture", "evening")], INSIDERS),
    "/rooms/{room}/championships/{cup}/picture.svg": "NNDDD",
    **dict.fromkeys(["/who/", "/who/password/"], USERS),
    **dict.fromkeys([f"/rooms/{{room}}/{more}/" for more in ("screen", "televisions")], INSIDERS),
    **dict.fromkeys(["/tv/", "/matches/{match}/screen/"], ANYONE),
    "/matches/{in_room}/screen/": "..FFF",
    "/rooms/new/": USERS,
    "/family-rules/": USERS,
    **dict.fromkeys(["/family-rules/new/", "/family-rules/{ours}/"], ANYONE),
    **dict.fromkeys(["/matches/{match}/rules/", "/challenges/{token}/rules/"], ANYONE),
    "/matches/{in_room}/rules/": "..FFF",
    **dict.fromkeys(["/matches/{match}/mistakes/{one}/", "/records/{upload}/mistakes/{one}/"], ANYONE),
    "/matches/{match}/chat/": "..FFL",
    "/matches/{match}/hint/": "FFFFF",
    "/matches/{match}/odds/": "FFFFF",
    "/players/{name}/report/": "N...L",
    "/unsubscribe/{token}/": "NNNNN",
    "/continue/{token}/": "NNNNN",
    "/admin/": "LLLLL",
    **dict.fromkeys(["/host/", "/host/links/"], "FFFFL"),
    **dict.fromkeys(["/accounts/logout/", "/accounts/confirm-email/{token}/"], ANYONE),
    "/accounts/same-person/": USERS,
    "/matches/{in_room}/": "..FFF",
}
POSTS = [
    ("/matches/{match}/", {"action": "throw", "seat": 0, "version": 0}, "+...."),
    ("/matches/{match}/", {"action": "resign", "seat": 1, "version": 0}, ".+..."),
    ("/matches/{match}/", {"command": "call off", "seat": 1, "version": 0}, ".+..."),
    ("/matches/{match}/chat/", {"text": "hello"}, "++FFL"),
    ("/matches/{match}/try/", {"at": 0}, "FFFFL"),
    ("/matches/{finished}/try/", {"at": 0}, "++++L"),
    ("/matches/{match}/rematch/", {}, "....L"),
    ("/matches/{finished}/rematch/", {}, "++..L"),
    ("/challenges/new/", {"game": "goose", "opponents": "asha"}, ".++.L"),
    ("/challenges/{token}/", {"answer": "accept", "nickname": "Paati"}, ".++.+"),
    ("/challenges/{token}/", {"answer": "cancel"}, "+...."),
    ("/challenges/{token}/", {"answer": "bot"}, "+...."),
    ("/rooms/new/", {"name": "Ours"}, "++++L"),
    ("/rooms/{room}/", {"nickname": "Paati"}, "..+.+"),
    ("/rooms/{room}/chat/", {"text": "hello"}, "++DDD"),
    ("/rooms/{room}/televisions/", {"do": "code"}, "++DDD"),
    ("/rooms/{room}/add/", {"nickname": "Kutti"}, "++DDD"),
    ("/rooms/{room}/evenings/{evening}/", {"do": "no"}, "++DDD"),
    ("/rooms/{room}/evenings/{evening}/", {"do": "cancel"}, "+.DDD"),
    ("/rooms/{room}/settings/", {"do": "close"}, "+.DDD"),
    ("/rooms/{room}/people/{ben}/", {"do": "remove"}, "+.DDD"),
    ("/rooms/{room}/championships/{cup}/", {"do": "enter"}, "++DDD"),
    ("/rooms/{room}/championships/{cup}/", {"do": "call off"}, "+.DDD"),
    ("/matches/{in_room}/share/", {"do": "share"}, "..FFF"),
    ("/matches/{match}/share/", {"do": "share"}, "FFFFF"),
    ("/family-rules/{ours}/", {"do": "delete"}, "+...."),
    ("/family-rules/{ours}/", {"name": "Theirs", "keep_for": "me"}, "++++."),
    ("/family-rules/new/?game=goose&ask=done&change={ours}", {"name": "Renamed"}, "+...."),
    ("/accounts/switch/", {}, USERS),
    ("/play/now/", {"game": "goose"}, "+++++"),
    ("/players/{name}/relation/", {"do": "mute"}, "N...L"),
    ("/settings/read-aloud/", {"read_aloud": "true"}, USERS),
    ("/settings/pace/", {"speed": "fast"}, USERS),
    ("/settings/notifications/push/", {}, USERS),
]
SOCKETS = {
    "/socket/": "....F",
    "/tables/socket/": ANYONE,
    "/matches/{match}/socket/": ANYONE,
    "/matches/{in_room}/socket/": "..FFF",
    "/matches/{in_room}/screen/socket/": "..FFF",
    "/rooms/{room}/socket/": "..FFF",
}
MESSAGES = {
    "play": ({"action": "throw", "seat": 0, "version": 0}, "+...."),
    "looking": ({"visible": False}, ANYONE),
}


@pytest.fixture
def scene(asha, ben, sam, dev):
    friends.mute_or_block(asha, dev, is_block=True)
    record = {"format": 1, "game": "goose", "players": ["a", "b"], "first": 0, "actions": []}
    keeper, other = room_of(asha, ben)
    beats(keeper, other)
    values = {
        "evening": evening_of(keeper).pk,
        "room": keeper.room.token,
        "one": 1,
        "ours": family_rules.keep(asha, keeper, "Ours", rules_for("goose", {"traps": "miss"})).pk,
        "ben": other.pk,
        "cup": championships.announce(keeper, system="knockout", game="goose").pk,
        "in_room": room_matches.create_match([keeper, other], game="goose").pk,
        "match": new_match(asha, ben, game="barakatta").pk,
        "finished": append(new_match(asha, ben, game="barakatta"), "resign 0").pk,
        "token": challenges.create(asha, [], 2, game="goose").pk,
        "upload": Upload.objects.create(record=json.dumps(record)).pk,
    }
    return SimpleNamespace(
        people=[asha, ben, sam, dev, None], values={**values, "name": "asha", "game": "goose", "language": "te"}
    )


def state():
    counts = [model.objects.count() for model in (Match, Action, Message)]
    counts += sorted(FamilyRules.objects.values_list("rules_name"))
    return counts, list(Challenge.objects.values_list("pk", "state")), list(Room.objects.values_list("revision"))


def outcome(user, method, path, data=None):
    client = client_for(user)
    with transaction.atomic():
        before, response = state(), getattr(client, method)(path, data)
        has_changed = state() != before
        transaction.set_rollback(True)
    if has_changed:
        return "+"
    if "/login/" in response.get("Location", ""):
        return "L"
    is_outsider = not Room.objects.filter(residents__user=user.pk if user else 0).exists()
    if is_outsider and response.get("Location", path) != path and re.fullmatch(r"/rooms/\w+/", response["Location"]):
        return "D"
    return {200: ".", 302: ".", 403: "F", 404: "N", 410: "N"}[response.status_code]


@pytest.mark.slow
def test_each_person_may_do_only_what_the_table_says(scene):
    table = [*(("get", path, None, row) for path, row in GETS.items()), *(("post", *row) for row in POSTS)]
    found = [
        (
            method,
            path,
            data,
            "".join(outcome(user, method, path.format(**scene.values), data) for user in scene.people),
        )
        for method, path, data, _ in table
    ]
    assert found == table


def test_each_person_may_send_only_what_the_table_says(server, scene):
    def opens(path, user):
        try:
            with open_socket(server, path.format(**scene.values), user):
                return "."
        except Exception as error:
            return "F" if "403" in str(error) else repr(error)

    def sends(kind, fields, user):
        match = new_match(*scene.people[:2], game="barakatta")
        with open_socket(server, f"{match.get_absolute_url()}socket/", user) as socket:
            socket.say(type=kind, **fields)
            # Messages are answered in order.
            socket.say(type="last")
            socket.next("refused", reason="That message was not understood, so nothing changed.")
        return "+" if log(match) else "."

    assert {path: "".join(opens(path, user) for user in scene.people) for path in SOCKETS} == SOCKETS
    assert {
        kind: (fields, "".join(sends(kind, fields, user) for user in scene.people))
        for kind, (fields, _) in MESSAGES.items()
    } == MESSAGES


def routes(patterns, prefix="/"):
    for pattern in patterns:
        route = prefix + str(pattern.pattern)
        if route in ("/admin/", "/accounts/"):
            continue
        yield from routes(pattern.url_patterns, route) if isinstance(pattern, URLResolver) else [route]


def test_no_route_or_message_is_missing_from_the_table():
    """Django's admin and allauth's own pages are theirs to test."""

    def shapes(paths):
        return {re.sub(r"<.*?>|\{.*?\}", "*", path.partition("?")[0]) for path in paths}

    assert shapes(routes(get_resolver().url_patterns)) == shapes([*GETS, *(path for path, _, _ in POSTS)]) - {"/admin/"}
    assert shapes(routes(socket_routes[:-1])) == shapes(SOCKETS)
    assert {name.removeprefix("on_") for name in dir(MatchConsumer) if name.startswith("on_")} == set(MESSAGES)

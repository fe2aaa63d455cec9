"""Every form, sent twice with the cookies from before the first answer."""

import json
import re
from copy import deepcopy
from datetime import timedelta
from types import SimpleNamespace

import pytest
import requests
from allauth.account.forms import default_token_generator
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from allauth.account.utils import user_pk_to_url_str
from django.apps import apps
from django.contrib.auth import get_user
from django.core import mail, signing
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver, resolve
from django.utils import timezone

from accounts import idempotency, lifecycle, login_links, shared_phones
from accounts.models import Kind, Receipt, User
from games.models import Match
from games.rules import rules_for
from games.services import Entrant, start_match
from games.urls import match_patterns
from lobby.challenges import services as challenges
from lobby.family_rules import services as family_rules
from lobby.notifications import subscriptions
from lobby.rooms import room_matches
from lobby.rooms.championships import services as championships
from tests.conftest import PASSWORD
from tests.support.matches import append, new_match
from tests.support.races import at_once
from tests.support.rooms import evening_of, room_of
from tests.support.rooms import guest as new_guest
from tests.support.server import Server
from tests.support.sockets import client_for
from tests.support.visitors import Visitor

RECORD = json.dumps({"format": 1, "game": "goose", "players": ["a", "b"], "first": 0, "actions": []})
NEW_PASSWORD = {"password1": "a new secret", "password2": "a new secret"}
FORMS = [
    (None, "/challenges/{link}/", {"answer": "accept", "nickname": "Paati"}),
    (None, "/play/now/", {"game": "goose"}),
    (None, "/play/computer/", {"game": "goose"}),
    (None, "/play/here/", {"game": "goose", "name0": "Amma", "name1": "Kutti"}),
    (None, "/records/new/", {"text": RECORD}),
    (None, "/matches/{with_guest}/seat/", {"seat": 1}),
    (None, "/continue/{device}/", {}),
    (None, "/unsubscribe/{unsubscribe}/", {}),
    (None, "/accounts/signup/", {"username": "meena", "password1": PASSWORD, "email": "m@example.org"}),
    (None, "/accounts/login/", {"login": "asha", "password": PASSWORD}),
    (None, "/accounts/password/reset/", {"email": "ben@example.org"}),
    (None, "/accounts/password/reset/key/{reset}/", NEW_PASSWORD),
    (None, "/accounts/confirm-email/{confirm}/", {"password": PASSWORD}),
    ("ben after a guest", "/accounts/same-person/", {"answer": "yes"}),
    ("a guest after a guest", "/accounts/switch/", {"guest": "{guest}"}),
    ("asha", "/host/links/", {"person": "{ben}"}),
    ("asha", "/matches/{in_room}/share/", {"do": "share"}),
    (None, "/matches/{in_room}/seat/", {"seat": 1}),
    ("guest", "/accounts/signup/", {"username": "meena", "password1": PASSWORD}),
    ("asha", "/accounts/logout/", {}),
    ("asha", "/accounts/email/", {"email": "b@example.org", "action_add": ""}),
    ("asha", "/accounts/reauthenticate/", {"password": PASSWORD}),
    ("asha", "/accounts/password/change/", {"oldpassword": PASSWORD, **NEW_PASSWORD}),
    ("passwordless", "/accounts/password/set/", NEW_PASSWORD),
    (None, "/rooms/{room}/", {"nickname": "Kutti"}),
    (None, "/rooms/{room}/back/", {"nickname": "Paati"}),
    ("asha", "/rooms/new/", {"name": "Ours"}),
    ("asha", "/rooms/{room}/play/", {"game": "barakatta", "people": "{paati}"}),
    ("asha", "/rooms/{room}/add/", {"nickname": "Kutti"}),
    ("asha", "/rooms/{room}/evenings/", {"day": "{day}", "time": "19:00"}),
    ("asha", "/rooms/{room}/evenings/{evening}/", {"do": "cancel"}),
    ("asha", "/rooms/{quiet_room}/televisions/", {"do": "code"}),
    (None, "/tv/", {"code": "123456"}),
    ("shared", "/who/", {"person": "Kutti"}),
    ("shared", "/who/password/", {"password": PASSWORD}),
    ("asha", "/rooms/{room}/chat/", {"text": "hello"}),
    ("asha", "/rooms/{room}/settings/", {"do": "link"}),
    ("asha", "/rooms/{room}/settings/", {"do": "delete"}),
    ("asha", "/rooms/{room}/people/{paati}/", {"do": "remove"}),
    ("asha", "/rooms/{room}/championships/{cup}/", {"do": "enter"}),
    ("asha", "/rooms/{quiet_room}/championships/new/", {"game": "goose", "system": "knockout"}),
    ("guest", "/rooms/{room}/matches/{in_room}/nudge/", {}),
    ("asha", "/challenges/new/", {"game": "goose"}),
    ("asha", "/family-rules/new/?game=goose&ask=done", {"name": "New", "keep_for": "me"}),
    ("asha", "/family-rules/{ours}/", {"do": "delete"}),
    ("asha", "/challenges/{link}/", {"answer": "bot"}),
    ("asha", "/matches/{match}/", {"action": "roll", "seat": 0, "version": 0}),
    ("asha", "/matches/{match}/chat/", {"text": "hello"}),
    ("asha", "/matches/{finished}/try/", {"at": 0}),
    ("asha", "/matches/{finished}/rematch/", {}),
    ("asha", "/players/ben/relation/", {"do": "befriend"}),
    ("asha", "/players/ben/report/", {"text": "rude"}),
    ("asha", "/host/", {"email": "a@example.org"}),
    ("asha", "/settings/", {"speed": "fast"}),
    ("asha", "/settings/read-aloud/", {"read_aloud": "true"}),
    ("asha", "/settings/pace/", {"speed": "fast"}),
    ("asha", "/settings/name/", {"name": "usha"}),
    ("asha", "/settings/delete/", {"password": PASSWORD}),
    ("asha", "/settings/notifications/", {}),
    ("asha", "/settings/notifications/push/", {}),
    ("asha", "/admin/accounts/user/", {"action": "suspend", "_selected_action": "{ben}", "confirmed": "yes"}),
]


@pytest.fixture
def scene(asha, ben):
    User.objects.filter(pk=asha.pk).update(is_staff=True, is_superuser=True, notify_by_email=True, notify_by_push=True)
    guest = User.objects.create_user("guest~1", kind=Kind.GUEST, nickname="Paati")
    address = EmailAddress.objects.create(user=asha, email="a@example.org")
    keeper, paati = room_of(asha, guest)
    EmailAddress.objects.create(user=ben, email="ben@example.org", verified=True)
    subscriptions.add(asha, client_for(asha).session.session_key, "https://push.example/1")
    keeper.room.televisions.create(resident=keeper, code="123456")
    values = {
        "room": keeper.room.token,
        "quiet_room": room_of(asha)[0].room.token,
        "paati": paati.pk,
        "cup": championships.announce(keeper, system="knockout", game="goose").pk,
        "in_room": room_matches.create_match([keeper, paati], game="goose", start={"squares": [0, 0], "turn": 0}).pk,
        "link": challenges.create(asha, [], 3, game="goose").pk,
        "match": new_match(asha, ben).pk,
        "finished": append(new_match(asha, ben), "resign 0").pk,
        "with_guest": start_match([Entrant.of(asha), Entrant.of(guest)], game="goose").pk,
        "device": login_links.token_for(guest),
        "unsubscribe": signing.Signer(salt="unsubscribe").sign(str(asha.pk)),
        "reset": f"{user_pk_to_url_str(asha)}-{default_token_generator.make_token(asha)}",
        "confirm": EmailConfirmationHMAC(address).key,
        "ben": ben.pk,
        "day": (timezone.now() + timedelta(days=3)).date(),
        "evening": evening_of(keeper).pk,
        "guest": guest.pk,
        "ours": family_rules.keep(asha, None, "Ours", rules_for("goose")).pk,
    }
    users = {None: None, "asha": asha, "guest": guest, "passwordless": User.objects.create_user("nopass")}
    users["shared"] = User.objects.create_user("amma", password=PASSWORD)
    shared_phones.add(users["shared"], "Kutti")
    users |= {"ben after a guest": guest, "a guest after a guest": guest}
    return SimpleNamespace(values=values, users=users)


def browser_of(user):
    client = client_for(user)
    client.get("/play/here/")
    return client


def twin_of(client):
    twin = Client()
    twin.cookies = deepcopy(client.cookies)
    return twin


def everything():
    rows = {model: list(model.objects.order_by("pk").values()) for model in apps.get_models() if model is not Receipt}
    return rows, len(mail.outbox)


def answer_of(response):
    cookies = {name: cookie.value for name, cookie in response.cookies.items()}
    return response.status_code, response.get("Location"), response.content, cookies


@pytest.mark.slow
@pytest.mark.both_databases
def test_a_second_tap_changes_nothing_and_gets_the_first_answer(scene):
    for who, path, fields in FORMS:
        with transaction.atomic():
            client, path = browser_of(scene.users[who]), path.format(**scene.values)
            if who == "ben after a guest":
                client.post("/accounts/login/", {"login": "ben", "password": PASSWORD})
            if who == "a guest after a guest":
                client.post(
                    f"/continue/{login_links.token_for(new_guest('Ravi'))}/", {"replace": scene.values["guest"]}
                )
            if "/key/" in path:
                path = client.get(path).url
            data = {
                name: value.format(**scene.values) if value in ("{ben}", "{paati}", "{guest}", "{day}") else value
                for name, value in fields.items()
            }
            if path == "/who/password/":
                client.post("/who/", {"person": "Kutti"})
            twin, before = twin_of(client), everything()
            first = client.post(path, {**data, "once": "mark"})
            after = everything()
            second = twin.post(path, {**data, "once": "mark"})
            assert first.status_code in (200, 302), path
            assert after != before or "push" in path, path
            assert (answer_of(second), everything()) == (answer_of(first), after), path
            assert get_user(twin) == get_user(client), path
            transaction.set_rollback(True)


def views(patterns):
    for pattern in patterns:
        if not isinstance(pattern, URLResolver):
            yield pattern
        elif pattern.namespace != "admin":
            yield from views(pattern.url_patterns)


def test_no_route_that_takes_a_post_is_left_out(scene, rf):
    def takes_a_post(pattern):
        if view := getattr(pattern.callback, "view_class", None):
            return hasattr(view, "post")
        request = rf.post("/")
        request.user = scene.users["asha"]
        arguments = {"match_id": scene.values["match"]} if pattern in match_patterns else {}
        try:
            return pattern.callback(request, **arguments).status_code != 405
        except TypeError:
            return True

    tried = {resolve(path.format(**scene.values).partition("?")[0]).url_name for _, path, _ in FORMS}
    left_out = {
        each.name for each in views(get_resolver().url_patterns) if each.name not in tried and takes_a_post(each)
    }
    # Four that only show something, and allauth's pages for codes by email, which are switched off.
    assert {name for name in left_out if not name.endswith("_code")} == {
        "health",
        "manifest",
        "service_worker",
        "offline",
    }


def test_the_same_file_sent_twice_is_one_upload(db):
    client = browser_of(None)
    sent = [
        {"once": "mark", "file": SimpleUploadedFile("r.json", text.encode())} for text in (RECORD, RECORD, f" {RECORD}")
    ]
    first, second, other = (client.post("/records/new/", data).url for data in sent)
    assert first == second != other


@pytest.mark.parametrize("difference", ["no mark", "another mark", "another browser", "other fields", "too late"])
def test_only_the_same_request_from_the_same_browser_is_a_repeat(asha, difference):
    client, data = browser_of(asha), {"game": "goose", "once": "mark"}
    if difference == "no mark":
        del data["once"]
    client.post("/play/computer/", data)
    data |= {"another mark": {"once": "other"}, "other fields": {"level": "expert"}}.get(difference, {})
    if difference == "too late":
        Receipt.objects.update(created=timezone.now() - timedelta(seconds=121))
    (browser_of(asha) if difference == "another browser" else client).post("/play/computer/", data)
    assert Match.objects.count() == 2


@pytest.mark.parametrize("ending", ["logout", "password", "suspension"])
def test_a_repeat_does_not_bring_back_a_login_that_has_ended(db, ending):
    client, data = browser_of(None), {"username": "meena", "password1": PASSWORD, "once": "mark"}
    twin = twin_of(client)
    client.post("/accounts/signup/", data)
    user = get_user(client)
    if ending == "logout":
        client.post("/accounts/logout/")
    elif ending == "password":
        user.set_password("something else")
        user.save()
    else:
        lifecycle.suspend(user)
    assert "sessionid" not in twin.post("/accounts/signup/", data).cookies


def test_a_receipt_holds_nothing_readable_and_is_soon_cleared(db):
    client = browser_of(None)
    client.post("/accounts/signup/", {"username": "meena", "password1": PASSWORD, "once": "mark"})
    stored = str(list(Receipt.objects.values()))
    assert not [name for name in ("sessionid", "browser") if client.cookies[name].value in stored]
    idempotency.delete_old_receipts()
    assert Receipt.objects.update(created=timezone.now() - timedelta(minutes=3)) == 1
    idempotency.delete_old_receipts()
    assert not Receipt.objects.exists()


@pytest.mark.both_databases
def test_two_taps_at_once_on_two_servers_take_one_seat(server, asha):
    with Server() as other:
        for _ in range(3):
            challenge, visitor = challenges.create(asha, [], 3, game="goose"), Visitor(server)
            page = visitor.get(path := challenge.get_absolute_url())
            data = dict(re.findall(r'name="(once|csrfmiddlewaretoken)" value="(.*?)"', page.text))
            options = {
                "data": {**data, "answer": "accept", "nickname": "Paati"},
                "cookies": visitor.http.cookies.get_dict(),
                "allow_redirects": False,
                "proxies": {"http": ""},
            }
            answers = at_once(*(lambda to=to.url + path, o=options: requests.post(to, **o) for to in (server, other)))
            assert len({answer.cookies["sessionid"] for answer in answers}) == 1
            assert challenge.seats.filter(is_taken=True).count() == 2
    assert User.objects.filter(kind=Kind.GUEST).count() == 3

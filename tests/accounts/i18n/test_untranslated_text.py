"""The site in a made-up language with no Latin letters, so that any that are left were not marked.

It is served as Amharic, which Django and allauth lack, so their own messages show too.
"""

import json
import re
from copy import deepcopy
from datetime import timedelta

import pytest
from allauth.account.models import EmailAddress
from babel.messages.mofile import write_mo
from bs4 import BeautifulSoup, Comment, Doctype
from django.core import mail
from django.core.files.uploadedfile import SimpleUploadedFile
from django.template.loader import render_to_string
from django.test import Client
from django.utils import timezone, translation

from accounts import lifecycle
from accounts.models import User
from games.engine import bots
from games.models import Clock, Match, Seat
from games.realtime.frames import frame_of
from games.rules import GAMES
from games.services import Entrant, clocks, seat_handover, start_match
from games.snapshots import update_between
from lobby.challenges import services as challenges
from lobby.models import Championship, FamilyRules, Notification, Resident, Room, RoomMessage
from lobby.notifications import sending
from lobby.rooms import nudges, room_matches
from tests.conftest import PASSWORD
from tests.support.matches import new_match, play_on
from tests.support.rooms import championship_of, evening_of, guest, room_of
from tests.support.sockets import client_for
from tests.support.tour import pages_to_see

pytestmark = pytest.mark.slow
KEPT = re.compile(r"(%\(\w+\)[sd]|%[sd%]|\{\w+\}|<code>.*?</code>|<[^>]*>)")
NOT_WORDS = r"https?://\S+|\S+@\S+|testserver|Thinnai|UTC|Good luck!|[WM]{30,}"
TOLD = ("alt", "title", "placeholder", "aria-label", "content")
FOR_SCRIPTS = r"data-(text|done|started|refused|empty|not-sent|your-turn|days|hours|\w+-(holds|fails|unknown))"


def disguised(text):
    def shifted(part):
        return re.sub("[A-Za-z]", lambda letter: chr(0x1200 + ord(letter[0].lower()) - ord("a")), part)

    return "".join(part if number % 2 else shifted(part) for number, part in enumerate(KEPT.split(text)))


@pytest.fixture(autouse=True)
def _made_up_language(marked, settings, tmp_path):
    catalogue = deepcopy(marked)
    for message in catalogue:
        if message.id:
            message.string = tuple(map(disguised, message.id)) if message.pluralizable else disguised(message.id)
    (folder := tmp_path / "am/LC_MESSAGES").mkdir(parents=True)
    with (folder / "django.mo").open("wb") as file:
        write_mo(file, catalogue)
    settings.LANGUAGES, settings.LOCALE_PATHS = [*settings.LANGUAGES, ("am", "አማርኛ")], [tmp_path]


def browser_of(user):
    client = client_for(user)
    client.defaults["HTTP_ACCEPT_LANGUAGE"] = "am"
    return client


def strings_in(data):
    if isinstance(data, dict):
        data = list(data.values())
    return [text for each in data for text in strings_in(each)] if isinstance(data, list) else [str(data)]


def texts_of(html):
    page = BeautifulSoup(html, "html.parser")
    texts = [text for tips in page.select("#tips") for text in strings_in(json.loads(tips.string))]
    unspoken = "script, style, code, textarea, [translate=no], meta:not([property$=title], [property$=description])"
    for element in page.select(f"{unspoken}, :is([name$=zone], [name=language]) option:not([value=''])"):
        element.extract()
    texts += [text for text in page.find_all(string=True) if not isinstance(text, Comment | Doctype)]
    attributes = (pair for element in page.find_all() for pair in element.attrs.items())
    return texts + [value for name, value in attributes if name in TOLD or re.fullmatch(FOR_SCRIPTS, name)]


def unmarked(*texts):
    """Apart from what people typed."""
    typed = [
        *User.objects.values_list("username", "nickname"),
        *Seat.objects.values_list("name"),
        *(row for model in (Room, Championship, Resident) for row in model.objects.values_list("name")),
        *RoomMessage.objects.values_list("text"),
        *FamilyRules.objects.values_list("rules_name"),
    ]
    own = sorted({text for row in typed for text in row if text}, key=len, reverse=True)
    assert not {"Guest", "Deleted player"} & set(own)
    rest = re.sub("|".join([NOT_WORDS, r"\{\w+\}", *(rf"\b{re.escape(text)}" for text in own)]), "", "\n".join(texts))
    return sorted(set(re.findall(r"[A-Za-z][A-Za-z' ]*[A-Za-z]", rest)))


def unmarked_in(response):
    assert response.content
    return unmarked(*texts_of(response.content))


def test_the_check_finds_text_that_is_not_marked(db):
    with translation.override("am"):
        page = render_to_string("errors/404.html") + '<p>Plain words</p><img alt="A goose">'
    assert unmarked(*texts_of(page)) == ["A goose", "Plain words"]


@pytest.mark.both_databases
def test_every_page(asha, ben, chitra, dev):
    """On PostgreSQL, this also runs the queries of every page."""
    paths = pages_to_see(asha, ben, chitra, dev)
    visitor = browser_of(None)
    for game in GAMES:
        paths[None] += [f"/learn/{game}/?step={step}" for step in range(1, 9)]
        paths[asha].append(visitor.post("/play/computer/", {"game": game, "players": 3}).url)
    lifecycle.delete(leaver := new_match(asha, User.objects.create_user("leaver")).seats.get(number=1).user)
    paths[asha] += [leaver.seats.get().match.get_absolute_url(), "/accounts/reauthenticate/"]
    paths[None] += ["/accounts/inactive/", "/accounts/confirm-email/", "/accounts/password/reset/key/done/"]
    paths[User.objects.create_user("nopass")] = ["/accounts/password/set/", "/accounts/password/reset/done/"]
    paths[chitra].remove("/host/")
    for match in Match.objects.filter(finished__isnull=False)[:3]:
        paths[None].append(f"{match.get_absolute_url()}picture.svg")
    found = {
        path: words
        for user, each in paths.items()
        for path in each
        if (words := unmarked_in(browser_of(user).get(path, follow=True)))
    }
    assert found == {}


def test_every_question_about_who_someone_is(asha, ben, settings):
    keeper, paati = room_of(asha, "Paati")
    pages = [browser_of(None).post(keeper.room.get_absolute_url(), {"nickname": name}) for name in ("Paati", "asha")]
    phone = browser_of(paati.user)
    pages += [phone.get("/accounts/logout/")]
    pages += [phone.post("/accounts/login/", {"login": "ben", "password": PASSWORD}, follow=True), phone.get("/")]
    settings.EMAIL_BACKEND = "django.core.mail.backends.console.EmailBackend"
    pages += [phone.post("/accounts/email/", {"email": "b@example.org", "action_add": ""}, follow=True)]
    assert [word for page in pages for word in unmarked_in(page)] == []


def test_every_page_of_refusal(asha, settings):
    client, settings.SIGNUP_ALLOWED = browser_of(None), False
    strict = Client(enforce_csrf_checks=True, headers={"Accept-Language": "am"})
    answers = [
        client.get("/accounts/signup/"),
        client.get("/", HTTP_HOST="elsewhere.example"),
        client.post("/records/new/", {"text": "x" * 5_000_000}),
        strict.post("/play/here/"),
        strict.post("/play/here/", {"nickname": "7"}, HTTP_ORIGIN="http://testserver"),
        browser_of(asha).get("/host/"),
    ]
    assert [each.status_code for each in answers] == [200, 400, 413, 403, 403, 403]
    assert [word for answer in answers for word in unmarked_in(answer)] == []
    with translation.override("am"):
        for name in ("400", "429", "500", "503", "account_changed"):
            assert unmarked(*texts_of(render_to_string(f"errors/{name}.html"))) == []


def test_every_form_with_its_errors(asha, ben):
    (keeper,) = room_of(asha, name="7")
    room, nul, long = keeper.room.get_absolute_url(), "7\0", "7" * 400
    EmailAddress.objects.create(user=asha, email="a@example.org", verified=True, primary=True)
    tries = [
        (None, "/accounts/login/", {"login": "asha", "password": "7"}),
        *(
            (None, "/accounts/signup/", {"username": name, "password1": word, "email": "7"})
            for name, word in [("asha", "12345678"), ("7 7", "7"), (long, "")]
        ),
        *((None, "/accounts/password/reset/", {"email": email}) for email in ("", "7", "nobody@example.org")),
        (asha, "/accounts/password/change/", {"oldpassword": "7", "password1": PASSWORD, "password2": "7"}),
        (asha, "/accounts/reauthenticate/", {"password": "7"}),
        *(
            (asha, "/accounts/email/", {"email": email, "action_add": ""})
            for email in ("a@example.org", "b@example.org")
        ),
        (asha, "/accounts/email/", {"email": "b@example.org", "action_remove": ""}),
        *((asha, "/challenges/new/", {"game": "7", "opponents": names, "clock": "7"}) for names in ("7 8", nul, long)),
        (asha, "/play/here/", {"game": "goose"}),
        (asha, "/rooms/new/", {"name": long}),
        (asha, f"{room}settings/", {"call_url": "7"}),
        (asha, f"{room}play/", {"game": "goose", "people": "7"}),
        (asha, "/settings/delete/", {"password": "7"}),
        (asha, "/records/new/", {"file": SimpleUploadedFile("7", b"")}),
        (asha, "/accounts/password/change/", {"oldpassword": PASSWORD, "password1": PASSWORD, "password2": PASSWORD}),
    ]
    for user, path, data in tries:
        answer = browser_of(user).post(path, data, follow=True)
        assert b"errorlist" in answer.content or answer.redirect_chain, path
        assert unmarked_in(answer) == [], (path, data)
    assert unmarked_in(browser_of(ben).get("/players/asha/?since=7&opponent=7")) == []


@pytest.mark.parametrize(
    ("change", "quoted"),
    [
        ({"format": 9}, []),
        ({"players": [7, 7]}, ["player"]),
        ({"actions": ["roll 7 7"]}, ["roll"]),
        ({"start": {"squares": [7, 99], "turn": 0}}, []),
        ({"dice": {"commitment": "", "salts": ["", ""], "later": [7]}}, []),
    ],
)
def test_why_a_record_is_refused(db, change, quoted):
    record = {"format": 1, "game": "goose", "players": ["7", "8"], "first": 0, "actions": []} | change
    assert unmarked_in(browser_of(None).post("/records/new/", {"text": json.dumps(record)})) == quoted


@pytest.mark.parametrize("game", GAMES)
def test_every_frame_of_a_match(asha, ben, game):
    for preset in GAMES[game].presets.values():
        options = {**preset, **({"coins": 2} if GAMES[game].has_choices else {})}
        match = play_on(new_match(asha, ben, game=game, options=options), 150)
        with translation.override("am"):
            frames = [frame_of(update_between(match, at, at + 1), (at % 2,)) for at in range(match.version)]
        html = {part for frame in frames for part in (frame["log"], *frame["parts"].values())}
        captions = [beat.caption for frame in frames for beat in frame["beats"]]
        speech = [beat.speech for frame in frames for beat in frame["beats"]]
        speech += [line for frame in frames for line in frame["speech"].values()]
        assert unmarked(*texts_of("".join(html)), *captions, *speech) == []


def test_every_email_is_in_the_language_of_whoever_gets_it(asha, ben, chitra, settings):
    settings.SITE_URL = "http://testserver"
    browser_of(asha).get("/")
    EmailAddress.objects.create(user=asha, email="a@example.org", verified=True, primary=True)
    User.objects.filter(pk=asha.pk).update(notify_by_email=True, email="a@example.org")
    asha.refresh_from_db()
    challenges.create(ben, [asha], 2, game="barakatta")
    challenges.decline(challenges.create(asha, [ben], 2, game="goose").pk, ben)
    match = new_match(asha, ben, bots.entrant(GAMES["goose"](), "easy", 2), clock=Clock.DAY)
    clocks.remind(match.pk, match.deadline)
    places = room_of(asha, ben, chitra, "Paati", name="7")
    championship_of(places, clock=30)
    nudges.nudge(places[1], room_matches.create_match(places[:2], game="goose", start={"squares": [0, 0], "turn": 0}))
    evening_of(places[1])
    # A guest who has lost a seat and a place, and who then turns out to be asha.
    old = places[3].user
    lost = start_match([Entrant.of(old), Entrant.of(ben)], game="goose")
    Notification.objects.create(user=asha, kind="seat", match=lost, due=timezone.now())
    Notification.objects.create(user=asha, kind="place", resident=places[3], due=timezone.now())
    seat_handover.approve(lost.pk, seat_handover.ask(lost.pk, 0, guest("Paati")).code, ben)
    old.seats_given.update(giver=asha)
    assert set(Notification.objects.values_list("kind", flat=True)) == set(Notification.Kind.values)
    sending.send_emails(timezone.now() + timedelta(minutes=1))
    # Someone who reads English asks for a reset, and someone new signs up.
    Client().post("/accounts/password/reset/", {"email": "a@example.org"})
    browser_of(None).post("/accounts/signup/", {"username": "meena", "password1": PASSWORD, "email": "m@example.org"})
    assert len(mail.outbox) == len(Notification.Kind) + 2
    assert unmarked(*(text for each in mail.outbox for text in (each.subject, each.body))) == []
    link = re.search(r"/accounts/confirm-email/\S+", mail.outbox[-1].body)[0]
    assert (
        unmarked_in(browser_of(None).get(link))
        + unmarked_in(browser_of(None).post(link, {"password": PASSWORD}, follow=True))
        == []
    )
    link = re.search(r"/unsubscribe/\S+", mail.outbox[0].body)[0]
    assert unmarked_in(browser_of(None).get(link)) + unmarked_in(browser_of(None).post(link)) == []

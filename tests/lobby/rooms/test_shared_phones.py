"""Several people on one phone."""

import time

import pytest
from django.contrib.auth import get_user
from django.test import Client

from accounts import login_links, shared_phones
from accounts.exceptions import NotPossible
from accounts.models import User
from games.models import Match
from lobby.challenges import services as challenges
from lobby.models import Room
from lobby.rooms import handover, room_matches
from tests.conftest import PASSWORD
from tests.support.matches import log
from tests.support.pages import press, soup, text
from tests.support.rooms import added, again, beats, guest, room_of, terms
from tests.support.sockets import client_for


def held_by(place):
    phone = client_for(place.user.account)
    phone.post("/who/", {"person": place.user_id})
    return phone


def holder(phone):
    return text(phone.get("/who/"), ".holders [aria-pressed=true] bdi")


def test_a_name_is_enough_and_the_person_has_their_own_language_and_preferences(asha):
    (keeper,), phone = room_of(asha), client_for(asha)
    room = keeper.room.get_absolute_url()
    for _ in range(2):
        page = phone.post(f"{room}add/", {"nickname": "  Kutti ", "language": "TA"}, follow=True)
    kutti = asha.added_people.get()
    assert (kutti.name, kutti.has_usable_password(), holder(phone)) == ("Kutti", False, "asha")

    page = press(phone, page, f"#holder-{kutti.pk}")
    phone.post("/settings/pace/", {"speed": "fast"})
    phone.post(f"{room}chat/", {"text": "hello"})
    assert (page.request["PATH_INFO"], soup(page).html["lang"]) == (room, "ta")
    assert (again(kutti).speed, again(asha).speed) == ("fast", "normal")
    page = press(phone, page, f"#holder-{asha.pk}")
    assert (soup(page).html["lang"], text(page, "#said li")) == ("en", "Kutti hello")


def test_a_phone_cannot_be_passed_to_someone_of_another_phone(asha, ben):
    keeper, other = room_of(asha, ben)
    (kutti,), phone = added(other, "Kutti"), client_for(asha)
    added(keeper, "Ravi")
    for person in (kutti.user_id, ben.pk, "Kutti", ""):
        assert "does not play on this phone" in text(phone.post("/who/", {"person": person}, follow=True))
    assert holder(phone) == "asha"


def test_a_phone_has_a_limit_and_no_two_people_with_one_name(asha):
    (keeper,) = room_of(asha)
    with pytest.raises(NotPossible, match="already plays on this phone"):
        added(keeper, "ASHA")
    added(keeper, *"BCDEFGH")
    with pytest.raises(NotPossible, match="At most 8"):
        added(keeper, "Ravi")


def test_the_phone_plays_the_seats_of_all_its_people_and_no_others(asha, ben):
    keeper, other = room_of(asha, ben)
    (kutti,), phone = added(keeper, "Kutti"), client_for(asha)
    match = room_matches.create_match([kutti, keeper, other], **terms(), start={"squares": [20, 30, 40], "turn": 0})
    page = phone.get(match.get_absolute_url())
    assert "Kutti, it is your turn." in text(page)
    for seat in range(3):
        phone.post(match.get_absolute_url(), {"action": "roll", "seat": seat, "version": seat})
    assert len(log(match)) == 2
    client_for(ben).post(match.get_absolute_url(), {"action": "resign", "seat": 0, "version": 2})
    assert len(log(match)) == 2


def test_the_turn_is_announced_in_the_language_of_the_person_whose_turn_it_is(asha):
    (keeper,) = room_of(asha)
    (oma,) = added(keeper, "Oma", language="nl")
    match = room_matches.create_match([oma, keeper], **terms(), start={"squares": [0, 0], "turn": 0})
    page = client_for(asha).get(match.get_absolute_url())
    assert (soup(page).html["lang"], "Oma, jij bent aan de beurt." in text(page, "#match [lang=nl]")) == ("en", True)


def test_a_game_on_one_phone_with_the_computer_counts_in_the_score_book(asha):
    (keeper,) = room_of(asha)
    (kutti,), phone, room = added(keeper, "Kutti"), client_for(asha), keeper.room.get_absolute_url()
    page = phone.post(
        f"{room}play/", {"game": "goose", "people": kutti.pk, "computers": 1, "clock": 86_400}, follow=True
    )
    assert (Match.objects.get().clock, len(soup(page).select("#match"))) == (86_400, 1)
    assert [bool(seat.bot) for seat in Match.objects.get().seats.all()] == [False, False, True]
    beats(kutti, keeper)
    assert text(phone.get(f"{room}scores/"), "#all-time tbody tr") == "Kutti 1 1 asha 0 1"


GUARDED = [
    "/settings/name/",
    "/settings/delete/",
    "/settings/data.json",
    "/settings/notifications/",
    "/accounts/email/",
    "/accounts/password/change/",
    "/host/",
    "/admin/",
    "{room}settings/",
    "{room}championships/new/",
]


def test_a_child_who_taps_the_parents_face_needs_the_password(asha):
    User.objects.update(is_staff=True, is_superuser=True)
    keeper, paati = room_of(asha, "Paati")
    (kutti,), room = added(keeper, "Kutti"), keeper.room.get_absolute_url()
    phone = held_by(kutti)
    phone.post("/who/", {"person": asha.pk})

    def guarded():
        pages = {path: phone.get(path.format(room=room)) for path in GUARDED}
        return [path for path, page in pages.items() if page.get("Location", "").startswith("/who/password/")]

    assert guarded() == GUARDED
    phone.post(f"{room}settings/", {"do": "delete"})
    phone.post(f"{room}people/{paati.pk}/", {"do": "remove"})
    assert (Room.objects.count(), again(paati).is_in) == (1, True)
    phone.post("/who/password/", {"password": "a guess"})
    assert guarded() == GUARDED

    phone.post("/who/password/", {"password": PASSWORD})
    assert guarded() == []
    phone.post("/who/", {"person": kutti.user_id})
    phone.post("/who/", {"person": asha.pk})
    assert guarded() == GUARDED


def test_the_password_lasts_ten_minutes(asha, time_machine):
    added(room_of(asha)[0], "Kutti")
    phone = Client()
    phone.post("/accounts/login/", {"login": "asha", "password": PASSWORD})
    assert phone.get("/settings/name/").status_code == 200
    time_machine.move_to(time.time() + shared_phones.PASSWORD_LASTS + 1)
    assert phone.get("/settings/name/").url.startswith("/who/password/")


def test_two_people_of_one_phone_cannot_play_a_rated_match(asha, ben):
    (kutti,) = added(room_of(asha)[0], "Kutti")
    challenge = challenges.create(asha, [], 2, game="barakatta", is_rated=True)
    held_by(kutti).post(challenge.get_absolute_url(), {"answer": "accept"})
    assert not Match.objects.exists()
    client_for(ben).post(challenge.get_absolute_url(), {"answer": "accept"})
    assert Match.objects.get().is_rated


def test_a_person_moves_to_a_phone_of_their_own_with_everything(asha):
    (keeper,) = room_of(asha)
    (kutti,) = added(keeper, "Kutti")
    match, old, new = room_matches.create_match([kutti, keeper], **terms()), held_by(kutti), Client()
    new.post(f"/continue/{login_links.token_for(kutti.user)}/")
    assert (get_user(new), again(kutti.user).added_by, again(kutti).is_in) == (kutti.user, None, True)
    old.post(match.get_absolute_url(), {"action": "resign", "seat": 0, "version": 0})
    assert (log(match), soup(old.get("/who/")).select(".holders")) == ([], [])
    new.post(match.get_absolute_url(), {"action": "resign", "seat": 0, "version": 0})
    assert log(match) == ["resign 0"]


def test_deleting_an_added_person_leaves_the_phone_logged_in(asha):
    (kutti,) = added(room_of(asha)[0], "Kutti")
    phone = held_by(kutti)
    phone.post("/who/password/", {"password": PASSWORD})
    phone.post("/settings/delete/")
    assert (get_user(phone), asha.added_people.filter(is_active=True).count()) == (asha, 0)


@pytest.mark.both_databases
@pytest.mark.parametrize(
    ("choice", "left"), [("", ["asha", "Kutti", "Ravi"]), ("keep", ["Kutti", "Ravi"]), ("delete", [])]
)
def test_deleting_the_account_asks_what_becomes_of_its_people(asha, ben, choice, left):
    _, place = room_of(ben, asha)
    added(place, "Kutti", "Ravi")
    phone = client_for(asha)
    phone.post("/who/password/", {"password": PASSWORD})
    phone.post("/settings/delete/", {"password": PASSWORD, "people": choice})
    assert [each.name for each in place.room.residents.filter(is_in=True).order_by("pk")] == ["ben", *left]
    assert [each.get_text() for each in soup(phone.get("/who/")).select(".holders bdi")] == left


@pytest.mark.both_databases
def test_a_lost_phone_is_recovered_with_all_its_people_and_can_be_taken_back(asha):
    keeper, paati = room_of(asha, "Paati")
    (thatha,), old, new = added(paati, "Thatha", language="ta"), paati.user, guest("Paati")
    match = room_matches.create_match([thatha, keeper], **terms())
    handover.approve(keeper, handover.ask(keeper.room_id, keeper.room.token, new, "Paati").code)
    moved = again(thatha).user
    assert (again(paati).user, moved.added_by, moved.language, match.seats.get(number=0).user) == (
        new,
        new,
        "ta",
        moved,
    )
    handover.take_back(keeper.room_id, old)
    assert (again(paati).user, again(thatha).user.added_by, match.seats.get(number=0).user) == (old, old, thatha.user)

from datetime import timedelta

import pytest
from django.contrib.auth import get_user
from django.test import Client
from django.utils import timezone

from accounts import friends
from accounts.exceptions import NotPossible
from accounts.models import Kind, User
from lobby import cleanup
from lobby.models import Resident, Room
from lobby.rooms import manage, membership, room_chat
from tests.support.pages import press, soup, text
from tests.support.races import at_once
from tests.support.rooms import again, beats, guest, room_of
from tests.support.sockets import client_for

SUBPAGES = ["play/", "invite/", "chat/", "matches/", "people/", "settings/", "scores/", "championships/new/"]


def come_in(address, nickname):
    client = Client()
    return client, press(client, client.get(address), "#join", nickname=nickname)


def test_a_member_makes_a_room_and_a_visitor_joins_with_a_nickname(asha):
    address = client_for(asha).post("/rooms/new/", {"name": "  The\n Iyers "}).url
    client, page = come_in(address, "Paati")
    assert text(page, "h1") == "The Iyers"
    assert text(page, ".bench li:not(.more) :is(bdi, small)") == "Paati Here asha Away"
    assert soup(client.get("/")).select_one("#rooms a")["href"] == address
    assert get_user(client).is_guest


@pytest.mark.parametrize(("name", "error"), [("", "give the room a name"), ("\u200b", "a name"), ("x" * 61, "60")])
def test_a_room_needs_a_name(asha, name, error):
    assert error in text(client_for(asha).post("/rooms/new/", {"name": name}), ".errorlist")
    assert not Room.objects.exists()


def test_a_guest_cannot_make_a_room(db):
    assert "/login/" in client_for(guest("Paati")).post("/rooms/new/", {"name": "Mine"}).url


def test_an_outsider_sees_only_the_name_and_the_keeper(asha, sam):
    keeper, paati = room_of(asha, "Paati")
    manage.update(keeper, call_url="https://call.example/secret")
    room_chat.say(paati, "Lunch is ready")
    match, address = beats(paati, keeper), keeper.room.get_absolute_url()
    for client in (Client(), client_for(sam)):
        for more in ["", *SUBPAGES, f"people/{paati.pk}/", "back/", f"matches/{match.pk}/nudge/"]:
            page = client.get(address + more, follow=True).content.decode()
            assert "The Iyers" in page
            assert not [secret for secret in ("Paati", "Lunch", "call.example", match.pk) if secret in page], more
        assert keeper.room.token not in client.get(match.get_absolute_url()).content.decode()
    assert "This is asha’s room." in text(Client().get(address))
    assert soup(client_for(paati.user).get(match.get_absolute_url())).select_one("#to-room")["href"] == address


def test_names_in_a_room_differ_and_a_member_keeps_theirs(asha, ben):
    keeper, *_ = room_of(asha, "Paati", "PAATI", "ben", ben)
    names = keeper.room.residents.order_by("pk").values_list("name", flat=True)
    assert list(names) == ["asha", "Paati", "PAATI 2", "ben 2", "ben"]


def test_an_old_link_opens_the_room_for_its_people_and_admits_nobody(asha):
    keeper, paati = room_of(asha, "Paati")
    old, client = keeper.room.get_absolute_url(), client_for(asha)
    page = press(client, client.get(f"{old}settings/"), "[value=link]")
    room = again(keeper.room)
    assert room.token in soup(page).select_one("#link")["value"]
    assert client_for(paati.user).get(old).url == room.get_absolute_url()
    for path in (old, f"{old}back/", f"{old}play/"):
        page = Client().post(path, {"nickname": "Stranger"}, follow=True)
        assert "no longer works" in text(page)
        assert room.token not in page.content.decode() + str(page.redirect_chain)
    assert User.objects.count() == 2


def test_removing_someone_changes_the_link_and_keeps_their_scores(asha):
    keeper, paati = room_of(asha, "Paati")
    beats(paati, keeper)
    client, address = client_for(asha), keeper.room.get_absolute_url()
    page = press(client, client.get(f"{address}people/{paati.pk}/"), "[value=remove]")
    assert not soup(client_for(paati.user).get(address)).select(".bench")
    assert text(client.get(f"{address}scores/"), "#all-time tbody") == "Paati 1 1 asha 0 1"
    token = Room.objects.get().token
    assert token in soup(page).select_one("#link")["value"]
    for browser in (client_for(paati.user), Client()):
        for path in (address, f"{address}back/"):
            refusal = browser.post(path, {"nickname": "Paati"}, follow=True)
            assert "no longer works" in text(refusal)
            assert token not in f"{refusal.content} {refusal.redirect_chain}"
    with pytest.raises(NotPossible, match="no longer in this room"):
        room_chat.say(paati, "Hello?")


def test_someone_who_left_comes_back_to_the_same_place(asha):
    keeper, paati = room_of(asha, "Paati")
    client, address = client_for(paati.user), keeper.room.get_absolute_url()
    assert not soup(press(client, client.get(f"{address}people/{paati.pk}/"), "[value=leave]")).select("#rooms")
    press(client, client.get(address), "#join")
    assert list(keeper.room.residents.filter(is_in=True).order_by("pk")) == [keeper, paati]


def test_a_closed_room_makes_no_guest(asha):
    (keeper,) = room_of(asha)
    client, address = client_for(asha), keeper.room.get_absolute_url()
    client.post(f"{address}settings/", {"do": "close"})
    assert "closed to new people" in text(Client().post(address, {"nickname": "Paati"}, follow=True))
    assert User.objects.count() == 1
    client.post(f"{address}settings/", {"do": "open"})
    assert soup(come_in(address, "Paati")[1]).select(".bench")


def test_only_the_keeper_looks_after_the_room(asha, ben):
    keeper, other, paati = room_of(asha, ben, "Paati")
    address, before = keeper.room.get_absolute_url(), Room.objects.values().get()
    attempts = [
        *(("settings/", {"do": do}) for do in ("close", "link", "delete")),
        ("settings/", {"name": "Mine", "game": "goose"}),
        (f"people/{paati.pk}/", {"do": "remove"}),
        (f"people/{other.pk}/", {"do": "hand on"}),
        ("championships/new/", {"game": "goose", "system": "knockout"}),
    ]
    for path, data in attempts:
        assert "Only the owner" in text(client_for(ben).post(address + path, data, follow=True), ".messages")
    assert Room.objects.values().get() == before


def test_a_room_is_handed_on_only_to_a_member(asha, ben):
    keeper, heir, paati = room_of(asha, ben, "Paati")
    with pytest.raises(NotPossible, match="account"):
        manage.transfer_to(keeper, paati)
    with pytest.raises(NotPossible, match="cannot leave"):
        membership.leave(keeper)
    manage.transfer_to(keeper, heir)
    membership.leave(keeper)
    assert again(keeper.room).keeper == ben


@pytest.mark.both_databases
def test_deleting_a_room_keeps_its_matches(asha):
    keeper, paati = room_of(asha, "Paati")
    match, address = beats(paati, keeper), keeper.room.get_absolute_url()
    client_for(asha).post(f"{address}settings/", {"do": "delete"})
    assert client_for(asha).get(address).status_code == 404
    assert match.pk in client_for(paati.user).get(paati.user.get_absolute_url()).content.decode()


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        (" HTTPS://meet.example/Ab-c ", "https://meet.example/Ab-c"),
        ("meet.example/abc", "https://meet.example/abc"),
        ("", ""),
        *((bad, None) for bad in ("http://meet.example/", "javascript:alert(1)", "https://a.example@b.example/")),
        *((bad, None) for bad in ("https://[", "tel:123", "https://a.example/ b", "https://a.example/" + "x" * 500)),
    ],
)
def test_the_video_call_is_https_only(asha, typed, kept):
    (keeper,) = room_of(asha)
    data = {"name": "Home", "call_url": typed, "game": "goose"}
    page = client_for(asha).post(f"{keeper.room.get_absolute_url()}settings/", data, follow=True)
    assert [link["href"] for link in soup(page).select("#call")] == ([kept] if kept else [])
    assert bool(soup(page).select(".errorlist")) == (kept is None)


def test_a_block_with_the_keeper_bars_the_door(asha, sam):
    (keeper,) = room_of(asha)
    friends.mute_or_block(asha, sam, is_block=True)
    page = client_for(sam).post(keeper.room.get_absolute_url(), {"nickname": "sam"}, follow=True)
    assert "You cannot join this room." in text(page)
    assert Resident.objects.count() == 1


def test_a_guest_in_a_room_is_never_cleared_away(asha):
    _, paati, gone = room_of(asha, "Paati", "Gone")
    membership.leave(gone)
    User.objects.update(last_login=timezone.now())
    cleanup.delete_old_rows(timezone.now() + timedelta(days=800))
    assert [again(each.user).kind for each in (paati, gone)] == [Kind.GUEST, Kind.DELETED]


def test_one_person_keeps_only_so_many_rooms(asha):
    for _ in range(Room.MOST_OWNED):
        room_of(asha)
    assert "at most 10 rooms" in text(client_for(asha).post("/rooms/new/", {"name": "More"}))


@pytest.mark.both_databases
def test_of_two_who_come_for_the_last_place_one_gets_it(transactional_db, asha):
    (keeper,) = room_of(asha)
    room = keeper.room
    Resident.objects.bulk_create(Resident(room=room, user=guest(str(n)), name=str(n)) for n in range(98))
    answers = at_once(*(lambda user=user: membership.join(room.pk, room.token, user) for user in map(guest, "AB")))
    assert sorted(type(answer).__name__ for answer in answers) == ["NotPossible", "Resident"]
    assert room.residents.count() == Room.MOST_PEOPLE == 100

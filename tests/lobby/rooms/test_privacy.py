"""A room's matches are for its people and their players."""

import pytest
from django.urls import get_resolver
from websockets.exceptions import ConnectionClosed, InvalidStatus

from accounts.exceptions import NotPossible
from games.models import Match
from lobby.challenges import matchmaking
from lobby.rooms import handover, keeper_merges, manage, membership, room_chat, room_matches
from tests.site.test_permissions import routes
from tests.support.matches import append
from tests.support.pages import press, soup, text
from tests.support.rooms import again, beats, guest, room_of, terms
from tests.support.sockets import client_for, open_socket


def statuses(match, *users):
    return [client_for(user).get(f"{match.get_absolute_url()}record.json").status_code for user in users]


@pytest.mark.slow
def test_no_route_of_a_match_shows_anything_to_an_outsider(asha, ben, chitra, sam):
    keeper, other, removed = room_of(asha, ben, chitra)
    matches = beats(keeper, other), room_matches.create_match([keeper, other], **terms("barakatta"))
    room = membership.remove(keeper, removed)
    paths = [route for route in routes(get_resolver().url_patterns) if "<slug:match_id>" in route]
    assert len(paths) > 12
    for client in map(client_for, (chitra, sam, None)):
        for path in (each.replace("<slug:match_id>", match.pk.upper()) for each in paths for match in matches):
            path = path.replace("<int:index>", "1").replace("<slug:token>", keeper.room.token)
            for send in (client.get, client.post):
                page = send(path, follow=True)
                is_refused = page.status_code >= 400 or not page.request["PATH_INFO"].startswith("/matches/")
                assert is_refused, path
                assert not {"ben", room.token} & {*text(page).split(), *page.content.decode().split("/")}, path


def test_who_sees_a_match_as_people_come_and_go(asha, ben, chitra):
    keeper, player, watcher = room_of(asha, ben, chitra)
    match = beats(keeper, player)
    assert statuses(match, asha, ben, chitra) == [200, 200, 200]
    membership.remove(keeper, player)
    assert statuses(match, ben, chitra) == [200, 200]
    manage.delete(keeper)
    assert statuses(match, asha, ben, watcher.user) == [200, 200, 403]


def test_a_rematch_and_a_practice_are_private_too(asha, ben):
    match = beats(*room_of(asha, ben))
    client_for(asha).post(f"{match.get_absolute_url()}try/", {"at": 0})
    matchmaking.rematch(match.pk, asha), matchmaking.rematch(match.pk, ben)
    assert [statuses(each, asha, None) for each in Match.objects.all()] == [[200, 403]] * 3


def test_only_a_player_shares_a_match_and_can_stop(asha, ben, chitra):
    keeper, player, _ = room_of(asha, ben, chitra)
    match, client = beats(keeper, player), client_for(ben)
    address = match.get_absolute_url()
    assert client_for(chitra).post(f"{address}share/", {"do": "share"}).status_code == 403
    page = press(client, client.get(address), "#sharing [value=share]")
    assert soup(page).select_one("#link")["value"] == f"http://testserver{address}"
    assert statuses(match, None) == [200]
    assert keeper.room.token not in client_for(None).get(address).content.decode()
    press(client, page, "#sharing [value=stop]")
    assert statuses(match, None) == [403]


@pytest.mark.parametrize("by", ["news", "heartbeat"])
def test_a_removed_watcher_gets_no_further_move(server, asha, ben, chitra, by):
    keeper, player, watcher = room_of(asha, ben, chitra)
    match = room_matches.create_match([keeper, player], game="goose", start={"squares": [0, 0], "turn": 0})
    path = f"{match.get_absolute_url()}socket/"
    with open_socket(server, path, chitra) as watching, open_socket(server, path, asha) as playing_:
        watching.next("match")
        playing_.play(0, 0)
        watching.next("match", version=1)
        membership.remove(keeper, watcher)
        if by == "news":
            playing_.play(0, 1, "resign")
        else:
            append(match, "resign 0")
        with pytest.raises(ConnectionClosed):
            watching.next("match")
    for user in (chitra, None):
        with pytest.raises(InvalidStatus):
            open_socket(server, path, user)


def test_no_earlier_browser_of_a_removed_person_can_take_a_place_back(asha):
    keeper, rude, ravi = room_of(asha, "Rude", "Ravi")
    room = keeper.room
    handover.approve(keeper, handover.ask(room.pk, room.token, guest("Rude"), "Rude").code)
    membership.remove(keeper, rude)
    keeper_merges.merge_guests(keeper, rude.pk, ravi.pk)
    with pytest.raises(NotPossible, match="no place to take back"):
        handover.take_back(room.pk, rude.user)


def test_those_who_stay_notice_nothing_of_a_removal(asha, ben):
    keeper, removed, paati = room_of(asha, ben, "Paati")
    phone, old = client_for(paati.user), keeper.room.get_absolute_url()
    membership.remove(keeper, removed)
    phone.post(f"{old}chat/", {"text": "Still here"})
    assert text(phone.get(old, headers={"HX-Request": "true"}), "#said") == "Paati Still here"
    assert phone.get(old).url == again(keeper.room).get_absolute_url()


def test_only_the_sites_own_pages_are_for_search_engines_and_none_for_a_shared_cache(client, asha, ben):
    keeper, other = room_of(asha, ben)
    match, member = beats(keeper, other).get_absolute_url(), client_for(asha)
    private = [member.get(path) for path in ("/", match, f"{match}picture.svg", f"{match}highlights/", "/settings/")]
    private += [client.get(path) for path in ("/players/asha/", "/leaderboard/", keeper.room.get_absolute_url(), match)]
    public = [client.get(path) for path in ("/", "/rules/goose/", "/learn/goose/")]
    assert [page.get("X-Robots-Tag") for page in private + public] == ["noindex"] * len(private) + [None] * len(public)
    assert all("private" in page["Cache-Control"] for page in private + public)


def test_no_admin_page_of_a_room_shows_its_link_call_or_chat(asha, ben, admin_client):
    keeper, other = room_of(asha, ben)
    manage.update(keeper, call_url="https://call.example/iyers")
    room_chat.say(other, "The key is under the mat")
    beats(keeper, other)
    old_link, room = keeper.room.token, manage.change_link(keeper)
    rooms = "/admin/lobby/room/"
    pages = [admin_client.get(path) for path in (rooms, f"{rooms}{room.pk}/change/", f"{rooms}{room.pk}/delete/")]
    pages.append(admin_client.post(rooms, {"action": "delete_selected", "_selected_action": room.pk}))
    assert [room.name in page.text for page in pages] == [True] * 4
    secrets = (old_link, room.token, "call.example", "under the mat")
    assert [secret for secret in secrets for page in pages if secret in page.text] == []

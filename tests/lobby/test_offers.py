"""A page offers only what can be done there."""

from accounts import friends, lifecycle
from games.models import Rating
from lobby.challenges import services as challenges
from lobby.rooms import room_matches
from tests.support.matches import new_match
from tests.support.pages import soup, text
from tests.support.rooms import room_of, terms
from tests.support.sockets import client_for


def links(response):
    return {link["href"].partition("?")[0] for link in soup(response).select("a")}


def test_neither_side_of_a_block_is_offered_a_match_or_friendship(asha, ben):
    places = room_of(asha, ben)
    friends.mute_or_block(asha, ben, is_block=True)
    for me, other in (places, places[::-1]):
        client = client_for(me.user)
        for page in (
            client.get(other.user.get_absolute_url()),
            client.get(f"/rooms/{me.room.token}/people/{other.pk}/"),
        ):
            assert not soup(page).select("[value=befriend], #deal, main [href^='/challenges/new/']")


def test_a_deleted_person_has_no_profile(asha, ben):
    match, client = new_match(asha, ben), client_for(asha)
    lifecycle.delete(ben)
    ben.refresh_from_db()
    assert client.get(ben.get_absolute_url()).status_code == 404
    assert ben.get_absolute_url() not in links(client.get(match.get_absolute_url()))


def test_someone_in_the_room_who_watches_is_not_offered_a_seat(asha, ben):
    keeper, paati, _ = room_of(asha, "Paati", ben)
    match = room_matches.create_match([keeper, paati], **terms())
    assert "Ask for" not in text(client_for(ben).get(match.get_absolute_url()))


def test_open_tables_and_ratings_are_in_the_menu_only_when_there_are_some(asha, ben):
    client, pages = client_for(asha), {"/tables/", "/leaderboard/"}
    assert links(client.get("/settings/")) & pages == links(client_for(None).get("/")) & pages == set()
    challenges.create(ben, [], 2, game="goose", is_public=True)
    Rating.objects.create(user=ben, game="barakatta", preset="standard", mu=25, sigma=3, matches=10)
    assert links(client.get("/settings/")) >= pages

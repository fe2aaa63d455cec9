"""Friends, chat, mutes and blocks."""

import pytest
from websockets.exceptions import ConnectionClosed

from accounts.models import Friendship, Report
from games.models import Match, Message
from lobby.challenges import services as challenges
from lobby.models import Challenge
from tests.support.matches import append, new_match
from tests.support.pages import press, soup, text
from tests.support.sockets import client_for, open_socket


def do(user, what, other):
    return client_for(user).post(f"/players/{other.username}/relation/", {"do": what}, follow=True)


def say(user, match, words):
    return client_for(user).post(f"/matches/{match.pk}/chat/", {"text": words}, follow=True)


def heard(user, match):
    lines = soup(client_for(user).get(match.get_absolute_url())).select("#said li")
    return [" ".join([*line.text.split(), *(each["aria-label"] for each in line.select("svg"))]) for line in lines]


@pytest.mark.both_databases
def test_find_ask_accept_challenge_and_remove(asha, ben):
    one, other = client_for(asha), client_for(ben)
    press(one, one.get("/friends/", {"q": " BE"}), "#found button")
    assert "Friend request" in text(other.get("/"), "#turns")
    assert text(press(other, other.get("/friends/"), "[value=befriend]"), "#friends .grow") == "asha Away"
    press(one, one.get("/friends/"), "#friends [value=barakatta]")
    assert "asha challenges you to Barakatta" in text(other.get("/"))
    press(other, other.get("/players/asha/"), "[value=unfriend]")
    assert not Friendship.objects.exists()


@pytest.mark.parametrize("blocker", [0, 1])
@pytest.mark.slow
@pytest.mark.both_databases
def test_a_block_stops_challenges_requests_rematches_and_chat_both_ways(asha, ben, blocker):
    match = append(new_match(asha, ben), "resign 0")
    do(asha, "befriend", ben)
    challenges.create(asha, [ben], 2, game="goose")
    link = challenges.create(ben, [], 2, game="goose")
    do((asha, ben)[blocker], "block", (ben, asha)[blocker])

    client = client_for(asha)
    assert list(Challenge.objects.filter(state="open")) == [link]
    assert "cannot be challenged" in text(client.post("/challenges/new/", {"game": "goose", "opponents": "ben"}))
    assert "cannot be challenged" in text(client.post(f"/matches/{match.pk}/rematch/", follow=True))
    assert "cannot join" in text(client.post(link.get_absolute_url(), {"answer": "accept"}, follow=True))
    assert "cannot add" in text(do(asha, "befriend", ben))
    say(asha, match, "hello")
    assert (heard(ben, match), Friendship.objects.count(), Match.objects.count()) == ([], 0, 1)


def test_chat_is_text_among_the_players_only(asha, ben, sam):
    match = new_match(asha, ben)
    say(asha, match, " <script>hi</script>\r\nthere\0 ")
    client = client_for(ben)
    press(client, client.get(match.get_absolute_url()), "[value='👏']")
    assert heard(ben, match) == ["asha: <script>hi</script> there", "ben: Well played"]
    assert heard(sam, match) == []
    assert say(sam, match, "me too").status_code == client_for(sam).get(f"/matches/{match.pk}/chat/").status_code == 403


def test_chat_is_limited_in_length_and_rate(asha, ben, settings):
    settings.RATES = {**settings.RATES, "chat": (3, 10**9)}
    match = new_match(asha, ben)
    assert "at most 200" in text(say(asha, match, "x" * 201), ".messages")
    assert "too fast" in text([say(asha, match, "hi") for _ in range(4)][-1], ".messages")
    assert Message.objects.count() == 3


@pytest.mark.both_databases
def test_a_mute_hides_one_persons_chat_until_it_is_lifted(asha, ben, chitra):
    match = new_match(asha, ben, chitra)
    do(asha, "mute", ben)
    say(ben, match, "one")
    say(chitra, match, "two")
    assert (heard(asha, match), heard(chitra, match)) == (["chitra: two"], ["ben: one", "chitra: two"])
    do(asha, "unmute", ben)
    assert len(heard(asha, match)) == 2


def test_a_report_reaches_the_admin_whose_suspension_closes_sockets(server, admin_client, asha, ben):
    say(ben, new_match(asha, ben), "something rude")
    client_for(asha).post("/players/ben/report/", {"text": "He was unkind."})
    report = Report.objects.get()
    page = text(admin_client.get(f"/admin/accounts/report/{report.pk}/change/"))
    assert "He was unkind." in page
    assert "something rude" in page
    with open_socket(server, "/socket/", ben) as socket:
        socket.next("hello")
        asked = admin_client.post("/admin/accounts/report/", {"action": "suspend", "_selected_action": report.pk})
        press(admin_client, asked, "[name=confirmed]")
        with pytest.raises(ConnectionClosed, match="4001"):
            socket.next("never")
    assert "Nobody here is called" in text(
        client_for(asha).post("/challenges/new/", {"game": "goose", "opponents": "ben"})
    )

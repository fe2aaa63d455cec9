import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts import friends
from accounts.exceptions import NotPossible
from accounts.models import Report
from games.models import Match
from games.rules import options_of
from lobby.challenges import matchmaking
from lobby.challenges import services as challenges
from lobby.models import Notification, Room, RoomMatch
from lobby.notifications import sending
from lobby.rooms import manage, room_chat, room_matches
from tests.support.matches import append, fresh
from tests.support.pages import press, soup, text
from tests.support.races import at_once
from tests.support.rooms import again, beats, room_of, terms
from tests.support.sockets import client_for, open_socket


def look(place, more=""):
    return client_for(place.user).get(place.room.get_absolute_url() + more, follow=True)


def send(place, more="", **data):
    return client_for(place.user).post(place.room.get_absolute_url() + more, data, follow=True)


def names(match):
    return [seat.name for seat in match.seats.all()]


def waiting_for(first, second):
    """A match in which it is the first one's turn."""
    match = room_matches.create_match([first, second], **terms())
    return append(match, "roll 1 2") if match.turn else match


def test_one_tap_starts_the_usual_game_with_those_who_are_there(asha):
    keeper, paati, _away, kutti = room_of(asha, "Paati", "Away", "Kutti", game="barakatta", coins=2)
    look(paati), look(kutti)
    page = look(keeper)
    assert text(page, "#deal").startswith("Play Barakatta with Paati")
    press(client_for(asha), page, "#deal", people=[paati.pk, kutti.pk])
    match = Match.objects.get()
    assert (names(match), match.options["coins"], match.is_public) == (["asha", "Paati", "Kutti"], 2, False)
    # Another of them taps too, and names nobody.
    assert send(paati, game=" Barakatta ").redirect_chain == [(match.get_absolute_url(), 302)]


@pytest.mark.both_databases
def test_two_who_tap_at_once_get_one_match(transactional_db, asha):
    keeper, paati = room_of(asha, "Paati")
    one, other = at_once(
        lambda: room_matches.start(keeper, [paati], **terms()), lambda: room_matches.start(paati, [keeper], **terms())
    )
    assert one == other == Match.objects.get()


def test_alone_or_in_a_crowd_one_chooses_with_whom(asha):
    keeper, *others = room_of(asha, *"ABCD")
    assert len(soup(send(keeper, game="goose")).select("[name=people]")) == 4
    crowd = {"people": [each.pk for each in others[:3]], "computers": 1}
    assert "at most 4 players" in text(send(keeper, "play/", game="goose", **crowd), ".errorlist")
    assert not Match.objects.exists()
    chosen = {"people": [each.pk for each in others[:2]], "partner": others[3].pk, "ashta_chamma-teams": "pairs"}
    send(keeper, "play/", game="ashta_chamma", **chosen)
    assert names(Match.objects.get()) == ["asha", "A", "D", "B"]


def test_nobody_is_seated_from_outside_or_across_a_block(asha, ben, sam):
    keeper, paati, other = room_of(asha, "Paati", ben)
    (outsider,) = room_of(sam)
    friends.mute_or_block(ben, paati.user, is_block=True)
    for people in ([outsider.pk], [keeper.pk], ["x"], [paati.pk, other.pk]):
        assert "cannot be challenged" in text(send(keeper, game="goose", people=people), ".errorlist")
    assert not Match.objects.exists()


def test_the_house_rules_are_shown_as_they_were_saved(asha):
    (keeper,) = room_of(asha)
    send(
        keeper, "settings/", name="Home", game="barakatta", **{"barakatta-preset": "short", "barakatta-teams": "pairs"}
    )
    saved = again(keeper.room)
    form = soup(look(keeper, "settings/")).select_one("form.terms")
    shown = {each.find_parent("select")["name"]: each["value"] for each in form.select("option[selected]")}
    shown |= {each["name"]: each["value"] for each in form.select("input[checked]")}
    send(keeper, "settings/", name="Home", **shown)
    assert again(keeper.room).options == saved.options != options_of(Match(game="barakatta").rules)


def test_a_match_is_seen_by_the_room_and_by_no_other_list(asha, ben, sam):
    keeper, paati, watcher = room_of(asha, "Paati", ben)
    match = waiting_for(paati, keeper)
    assert text(look(watcher), ".tables").endswith("Paati’s turn Watch Remind")
    append(match, "resign 0")
    for user in (sam, ben, None):
        for path in ("/", "/tables/", "/players/asha/"):
            assert match.pk not in client_for(user).get(path).content.decode()


def test_a_rematch_is_the_rooms_too(asha):
    keeper, paati = room_of(asha, "Paati")
    offer = matchmaking.rematch(beats(paati, keeper).pk, asha)
    match = challenges.accept(offer.pk, paati.user).match
    assert [score.resident for score in RoomMatch.objects.get(match=match).scores.all()] == [paati, keeper]


def test_a_room_has_only_so_many_matches_under_way(asha):
    keeper, paati = room_of(asha, "Paati")
    for _ in range(Room.MOST_MATCHES):
        room_matches.create_match([keeper, paati], **terms())
    with pytest.raises(NotPossible, match="50 unfinished matches"):
        room_matches.start(keeper, [paati], **terms("barakatta"))


def test_a_nudge_is_one_notice_a_turn(mailbox, asha, ben):
    keeper, paati, other = room_of(asha, "Paati", ben)
    match = waiting_for(keeper, paati)
    assert "We have reminded asha." in text(send(paati, f"matches/{match.pk}/nudge/"))
    assert "already had a reminder" in text(send(other, f"matches/{match.pk}/nudge/"))
    sending.send_emails()
    assert mailbox.subjects() == ["Paati reminds you: it is your turn in Goose"]
    assert not Notification.objects.exists()
    append(fresh(match), "roll 1 2", "roll 1 3")
    assert "We have reminded asha." in text(send(other, f"matches/{match.pk}/nudge/"))


def test_a_guest_turns_push_on_and_is_nudged(phone, asha):
    keeper, paati = room_of(asha, "Paati")
    client_for(paati.user).post("/settings/notifications/push/", phone.subscription())
    match = waiting_for(paati, keeper)
    send(keeper, f"matches/{match.pk}/nudge/")
    sending.send_pushes()
    assert [each["text"] for each in phone.received] == ["asha reminds you: it is your turn in Goose"]


def test_for_someone_with_no_notices_a_nudge_is_a_message_to_share(asha):
    keeper, paati = room_of(asha, "Paati")
    match = waiting_for(paati, keeper)
    message = text(send(keeper, f"matches/{match.pk}/nudge/"), "#message")
    assert message == f"Paati, it is your turn in Goose! http://testserver{match.get_absolute_url()}"


def test_a_muted_nudge_sends_nothing_and_a_blocked_one_is_refused(mailbox, asha, ben):
    keeper, paati, other = room_of(asha, "Paati", ben)
    match = waiting_for(keeper, paati)
    friends.mute_or_block(asha, paati.user, is_block=False)
    friends.mute_or_block(asha, ben, is_block=True)
    assert "cannot remind" in text(send(other, f"matches/{match.pk}/nudge/"))
    send(paati, f"matches/{match.pk}/nudge/")
    assert not Notification.objects.filter(kind="nudge").exists()


def test_chat_stays_text_and_heeds_mutes_blocks_and_reports(asha, ben):
    keeper, paati, other = room_of(asha, "Paati", ben)
    send(other, "chat/", text="<b>rude</b>\r\nwords")
    send(paati, "chat/", text="Hush")
    assert text(look(keeper), "#said") == "ben <b>rude</b> words Paati Hush"
    friends.mute_or_block(asha, ben, is_block=False)
    friends.mute_or_block(paati.user, ben, is_block=True)
    heard = [text(look(each), "#said li > bdi") for each in (keeper, paati, other)]
    assert heard == ["Hush", "Hush", "<b>rude</b> words"]
    client_for(asha).post("/players/ben/report/", {"text": "Rude"})
    assert Report.objects.get().said.endswith(" <b>rude</b> words")
    assert "at most 200" in text(send(keeper, "chat/", text="x" * 201), ".messages")


@pytest.mark.both_databases
def test_a_room_keeps_its_latest_messages(asha):
    (keeper,) = room_of(asha)
    messages = keeper.room.messages
    messages.bulk_create(messages.model(room=keeper.room, resident=keeper, author=asha, text=n) for n in range(500))
    room_chat.say(keeper, "last")
    kept = list(messages.order_by("pk").values_list("text", flat=True))
    assert (len(kept), kept[0], kept[-1]) == (Room.MOST_MESSAGES, "1", "last")


@pytest.mark.both_databases
def test_a_full_room_takes_no_more_queries_than_a_small_one(asha, ben):
    def queries(keeper, *others):
        for other in others:
            beats(keeper, other)
            room_matches.create_match([keeper, other], **terms())
            room_chat.say(other, "Hello")
            look(other)
        with CaptureQueriesContext(connection) as made:
            look(keeper)
        return len(made)

    assert queries(*room_of(asha, *"ABCDEFGHIJKLMNOP")) == queries(*room_of(ben, "Q"))


def test_the_socket_tells_of_arrivals_and_turns_and_shuts_on_someone_removed(server, asha):
    keeper, paati, watcher = room_of(asha, "Paati", "Kutti")
    match, address = waiting_for(keeper, paati), f"{keeper.room.get_absolute_url()}socket/"
    with open_socket(server, address, watcher.user) as socket:
        socket.next("hello")
        with open_socket(server, f"{match.get_absolute_url()}socket/", asha) as board:
            board.play(0, match.version)
            socket.next("news")
        manage.change_link(keeper)
        watcher.room.residents.filter(pk=watcher.pk).update(is_in=False)
        assert all("Paati" not in message for message in socket)


def test_a_page_that_refreshes_itself_gets_no_header_and_leaves_a_message_for_the_next_page(asha):
    address, client = room_of(asha)[0].room.get_absolute_url(), client_for(asha)
    client.post(f"{address}add/", {"nickname": "Kutti"})
    part = client.get(address, headers={"HX-Request": "true"})
    assert "Kutti" in text(part, "#room")
    assert (soup(part).select("header, footer, #inbox, .messages"), "HX-Request" in part["Vary"]) == ([], True)
    assert "Kutti is in the room" in text(client.get(address), ".messages")

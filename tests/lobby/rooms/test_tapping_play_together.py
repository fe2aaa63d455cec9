"""Two taps on Play within seconds of each other."""

from games.models import Match
from live import presence
from lobby.rooms import room_matches
from tests.support.pages import text
from tests.support.rooms import room_of, terms
from tests.support.sockets import client_for


def tap(place, *others, **more):
    data = {"game": "goose", "people": [other.pk for other in others], **more}
    return client_for(place.user).post(f"{place.room.get_absolute_url()}play/", data, follow=True)


def test_two_with_different_lists_end_up_in_one_match(asha):
    keeper, paati, kutti = room_of(asha, "Paati", "Kutti")
    first, second = tap(keeper, paati), tap(paati, keeper, kutti)
    assert first.redirect_chain == second.redirect_chain
    assert "asha has just started this match with you" in text(second, ".messages")
    assert "asha has just started another match" in text(tap(kutti, keeper, paati), ".errorlist")
    assert Match.objects.count() == 1
    tap(paati, keeper, kutti)
    assert Match.objects.count() == 2


def test_choosing_another_partner_or_fewer_people_gives_what_was_chosen(asha):
    keeper, *guests = room_of(asha, "A", "B", "C")
    for partner in (guests[0], guests[0], guests[1]):
        tap(keeper, *guests, game="barakatta", partner=partner.pk, **{"barakatta-teams": "pairs"})
    assert [(match.reason, match.seats.get(number=2).name) for match in Match.objects.order_by("created")] == [
        ("abort", "A"),
        ("", "B"),
    ]
    tap(keeper, *guests), tap(keeper, guests[0])
    assert Match.objects.latest("created").seats.count() == 2


def test_someone_who_is_back_from_a_match_is_here_at_once(asha):
    keeper, paati = room_of(asha, "Paati")
    match, address = room_matches.create_match([keeper, paati], **terms()), keeper.room.get_absolute_url()
    presence.mark([(paati.user_id, match.pk)], presence.SECONDS_WITHOUT_SOCKET)
    client_for(paati.user).get(address)
    assert text(client_for(asha).get(address), "#deal") == "Play Goose with Paati"

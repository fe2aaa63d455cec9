"""Two against two, with people, a guest and the computer."""

from django.utils import timezone
from playwright.sync_api import expect

from accounts.models import User
from games.models import Match
from tests.support.browser import PHONE, expect_version, follow, go, wait_for_match, wait_until_live
from tests.support.matches import fresh, set_position
from tests.support.services import wait_until

from .actions import check_the_dice, reopen, tap


def play_beside_computers(match, pages, until):
    """`pages` is by seat, for those that people play."""
    while not until(match := fresh(match)):
        if page := pages.get(match.turn):
            expect_version(page, match.version)
            tap(page)
        wait_until(lambda version=match.version: fresh(match).version > version)


def test_pairs_with_a_guest_and_a_bot_through_a_timeout_and_a_restart(visit, own_server, asha, ben):
    host, rival = visit(asha, own_server), visit(ben, own_server)
    guest = visit(server=own_server, viewport=PHONE)
    host.goto("/challenges/new/?game=barakatta&opponents=ben&clock=120&barakatta-coins=2")
    host.get_by_role("radio", name="Short").check()
    host.locator("[name=barakatta-teams]").select_option("two against two")
    expect(host.get_by_label("Your partner")).to_be_visible()
    follow(host.get_by_role("button", name="Make the challenge"))
    guest.goto(host.url)
    guest.get_by_label("What is your name?").fill("Paati")
    guest.get_by_label("With asha").check()
    follow(guest.get_by_role("button", name="Accept"))
    User.objects.update(auto_move=False, auto_earned=False, speed="instant")
    follow(go(rival, host.url).get_by_role("button", name="Accept"))
    follow(go(host, host.url).get_by_role("button", name="Add a computer player"))
    for page in (host, rival, guest):
        wait_for_match(page)
    match, pages = Match.objects.get(), {0: host, 1: rival, 2: guest}
    expect(host.locator("#players")).to_contain_text("Paati (partner)")
    start = {"coins": [[44, 48], [2, 4], [46, 48], [2, 4]], "killed": [True] * 4, "turn": 0}
    reopen(set_position(match, start, *["throw 2"] * 5), pages.values())

    play_beside_computers(match, pages, lambda match: match.turn == 1)
    match.seats.filter(number=1).update(misses=2)
    Match.objects.update(deadline=timezone.now())
    expect(rival.locator("#prompt")).to_have_text("The computer is playing for you.")
    own_server.restart()
    for page in pages.values():
        wait_until_live(page)
    wait_until(lambda: fresh(match).turn == 2)
    rival.get_by_role("button", name="Let me play again").click()
    expect(host.locator("#players")).not_to_contain_text("away")
    for seat in (0, 1):
        pages.pop(seat).get_by_role("button", name="Let the computer play for me").click()
    wait_until(lambda: match.seats.filter(has_stand_in=True).count() == 2)
    play_beside_computers(match, pages, lambda match: match.finished)

    match = fresh(match)
    for page, seat in ((host, 0), (rival, 1), (guest, 2)):
        expect(page.locator("#prompt .won" if seat in match.winners else "#prompt .over")).to_be_visible()
    assert sorted(match.winners) == [0, 2]
    assert check_the_dice(guest, match).stood_in

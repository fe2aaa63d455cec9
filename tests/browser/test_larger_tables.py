"""Whole matches at a table of four, and on the small board."""

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from accounts.models import User
from games.models import Match
from games.records import read_record, verify
from tests.support.browser import PHONE, expect_version, follow, go, wait_for_match, wait_until_live
from tests.support.matches import fresh
from tests.support.services import wait_until

from .test_whole_matches import play, tap


def play_beside_computers(match, pages, until):
    """`pages` is by seat, for those that people play."""
    while not until(match := fresh(match)):
        if page := pages.get(match.turn):
            expect_version(page, match.version)
            tap(page)
        wait_until(lambda version=match.version: fresh(match).version > version)


def check_the_dice(page, match):
    record = read_record(page.request.get(f"{match.get_absolute_url()}record.json").json())
    assert verify(record) > 0
    page.goto(f"{match.get_absolute_url()}dice/")
    expect(page.locator("#own-check")).to_contain_text("every throw follows from the seed")
    expect(page.locator("#own-check .fails")).to_have_count(0)
    return record


# The dice are real, so a match may be long.
@pytest.mark.timeout(900)
def test_pairs_with_a_guest_and_a_bot_through_a_timeout_and_a_restart(visit, own_server, asha, ben):
    host, rival = visit(asha, own_server), visit(ben, own_server)
    guest = visit(server=own_server, viewport=PHONE)
    host.goto("/challenges/new/?game=barakatta&opponents=ben&clock=120&barakatta-coins=2")
    host.get_by_role("radio", name="Short").check()
    host.locator("[name=barakatta-teams]").select_option("two against two")
    expect(host.get_by_label("Your partner")).to_be_visible()
    follow(host.get_by_role("button", name="Make the challenge"))
    guest.goto(host.url)
    guest.get_by_label("What shall we call you?").fill("Paati")
    guest.get_by_label("With asha").check()
    follow(guest.get_by_role("button", name="Accept"))
    User.objects.update(auto_move=False, auto_earned=False, speed="instant")
    follow(go(rival, host.url).get_by_role("button", name="Accept"))
    follow(go(host, host.url).get_by_role("button", name="Seat the computer"))
    for page in (host, rival, guest):
        wait_for_match(page)
    match, pages = Match.objects.get(), {0: host, 1: rival, 2: guest}
    expect(host.locator("#players")).to_contain_text("Paati (partner)")

    play_beside_computers(match, pages, lambda match: match.version > 12 and match.turn == 1)
    match.seats.filter(number=1).update(misses=2)
    Match.objects.update(deadline=timezone.now())
    expect(rival.locator("#prompt")).to_have_text("The computer is playing for you.")
    own_server.restart()
    for page in pages.values():
        wait_until_live(page)
    wait_until(lambda: fresh(match).turn == 2)
    rival.get_by_role("button", name="Take my seat back").click()
    expect(host.locator("#players")).not_to_contain_text("away")
    # The computer takes two of the seats on, so that the test is not long.
    for seat in (0, 1):
        pages.pop(seat).get_by_role("button", name="Let the computer play for me").click()
    play_beside_computers(match, pages, lambda match: match.finished)

    match = fresh(match)
    for page, seat in ((host, 0), (rival, 1), (guest, 2)):
        expect(page.locator("#prompt .won" if seat in match.winners else "#prompt .over")).to_be_visible()
    assert len(match.winners) == 2
    assert check_the_dice(guest, match).stood_in


@pytest.mark.timeout(900)
def test_ashta_chamma_to_its_end(visit, asha, ben):
    User.objects.update(auto_move=False, auto_earned=False)
    pages = [visit(asha, viewport=PHONE), go(visit(ben), "/")]
    pages[0].goto("/challenges/new/?opponents=ben&ashta_chamma-coins=2")
    pages[0].get_by_role("radio", name="Ashta Chamma").check()
    follow(pages[0].get_by_role("button", name="Make the challenge"))
    pages[1].get_by_role("button", name="Accept").click()
    for page in pages:
        wait_for_match(page)
    play(match := Match.objects.get(), pages, tap)
    expect(pages[fresh(match).winner].locator("#prompt")).to_contain_text("You won!")
    assert check_the_dice(pages[0], match).rules.name == "ashta_chamma"

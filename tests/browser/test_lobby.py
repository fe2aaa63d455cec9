import re
from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from accounts import friends
from games.models import Match
from tests.conftest import PASSWORD
from tests.support.browser import PHONE, expect_version, follow, go, wait_for_match, wait_until_live
from tests.support.matches import append, fresh, load_dice, log, new_match

from .actions import play, tap


def test_a_guest_joins_by_link_chats_and_later_signs_up(visit, asha):
    host, guest = go(visit(asha), "/challenges/new/"), visit(viewport=PHONE)
    follow(host.get_by_role("button", name="Make the challenge"))
    # As over plain HTTP.
    host.evaluate("delete Navigator.prototype.clipboard")
    host.get_by_role("button", name="Copy").click()
    expect(host.locator("#toast")).to_have_text("Copied")
    guest.goto(host.input_value("#link"))
    guest.get_by_label("What is your name?").fill("பாட்டி")
    guest.keyboard.press("Enter")
    expect(host.locator("#players")).to_contain_text("பாட்டி (guest)")
    for page in (host, guest):
        wait_for_match(page)
    match = Match.objects.get()
    play(match, [host, guest], tap, actions=2)
    guest.get_by_label("Your message").fill("<b>hello</b>")
    guest.keyboard.press("Enter")
    expect(host.locator("#said li")).to_have_text(["பாட்டி: <b>hello</b>"])

    guest.click(".menu summary")
    follow(guest.get_by_role("link", name="Sign up and keep my matches"))
    guest.get_by_label("Name").fill("Kamala")
    guest.get_by_label("Password").fill(PASSWORD)
    follow(guest.get_by_role("button", name="Sign up"))
    follow(guest.get_by_role("button", name="Yes, I am பாட்டி"))
    follow(guest.get_by_role("link", name="Goose with asha"))
    wait_until_live(guest)
    expect(host.locator("#players")).to_contain_text("Kamala")
    play(match, [host, guest], tap, actions=1)
    assert fresh(match).version == 3


def test_a_table_of_four_survives_a_timeout_and_counts_down_on_a_wrong_clock(visit, own_server, asha, ben, chitra, dev):
    match = new_match(asha, ben, chitra, dev, start={"squares": [46, 47, 48, 49], "turn": 0}, clock=120)
    load_dice(match)
    pages = [visit(user, server=own_server) for user in (asha, ben, chitra, dev)]
    pages[1].add_init_script("const now = Date.now; Date.now = () => now() + 5 * 3600e3")
    for page in pages:
        go(page, match)
    expect(pages[1].locator("#clock")).to_have_text(re.compile(r"^1:[2-5]\d$"))
    match.seats.filter(number=0).update(misses=2)
    Match.objects.update(deadline=timezone.now() - timedelta(seconds=20))
    expect(pages[1].locator("#log")).to_contain_text("The computer played this.")
    pages[0].click("#come-back")
    expect(pages[1].locator("#players")).not_to_contain_text("away")
    play(match, pages, tap, actions=4)
    assert match.actions.first().source == "stand_in"
    assert fresh(match).version > 1


def test_a_rematch_takes_one_tap_each(visit, asha, ben):
    match = append(new_match(asha, ben), "resign 0")
    one, other = go(visit(asha), match), go(visit(ben), match)
    follow(one.get_by_role("button", name="Rematch"))
    expect(other.locator("#inbox")).to_contain_text("asha would like a rematch")
    other.get_by_role("button", name="Rematch").click()
    for page in (one, other):
        expect_version(page, 0)
    assert one.url == other.url


def test_open_tables_come_and_go_live(visit, asha):
    watcher, host = go(visit(), "/tables/"), go(visit(asha), "/tables/")
    follow(host.get_by_role("button", name="Play Goose now"))
    expect(watcher.locator("#open")).to_contain_text("asha")
    wait_until_live(host)
    follow(host.get_by_role("button", name="Cancel the challenge"))
    expect(watcher.locator("#open")).to_have_count(0)


def test_a_friend_is_online_until_their_last_tab_closes(visit, asha, ben):
    friends.befriend(asha, ben)
    friends.befriend(ben, asha)
    first = go(visit(ben), "/")
    second = go(first.context.new_page(), "/")
    first.close()
    page = go(visit(asha), "/friends/")
    expect(page.locator("#friends small")).to_have_text("Online")
    second.close()
    expect(page.locator("#friends small")).to_have_text("Away", timeout=30_000)


def test_a_double_click_at_one_device_does_not_roll_for_the_next_player(visit, asha):
    match = load_dice(append(new_match(asha, asha), "roll 1 1"), "roll 1 2")
    page = go(visit(asha), match)
    page.click("#throw")
    expect_version(page, 2)
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    page.get_by_role("button", name="Give up").click()
    page.get_by_role("button", name="Yes, give up").click()
    expect(page.locator("#rematch")).to_be_visible()
    assert len(log(match)) == 3

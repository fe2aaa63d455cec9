"""A move that starts at the tap, undo, pause, and the big screen."""

from playwright.sync_api import expect

from accounts.models import User
from games.models import Match
from lobby.rooms import room_matches
from tests.support.browser import FINGER, PHONE, expect_still, expect_version, follow, go, wait_for_match
from tests.support.matches import append, barakatta, log, new_match
from tests.support.rooms import room_of, terms

from .actions import violations

SOCKET_THAT_CAN_WAIT = """() => {
  const send = WebSocket.prototype.send;
  WebSocket.prototype.send = function (text) {
    window.release = () => send.call(this, text);
    if (!window.isHolding) release();
  };
}"""
NOTED_WAKE_LOCKS = """
  window.locks = 0;
  const request = async () => (locks++, { release: () => locks-- });
  Object.defineProperty(navigator, "wakeLock", { value: { request } });
"""


def coin(page, box, seat=0):
    return page.locator(f"#pieces [data-seat='{seat}'][data-at='{box}']")


def hold_messages(page):
    page.evaluate(SOCKET_THAT_CAN_WAIT)
    page.evaluate("window.isHolding = true")


def test_the_coin_sets_off_before_the_server_knows_and_comes_back_if_it_refuses(visit, asha, ben):
    match = barakatta(asha, ben, near=[1, 4], far=[0, 0], thrown=[4])
    page = go(visit(asha, reduced_motion="no-preference", **FINGER), match)
    hold_messages(page)
    coin(page, 4).tap()
    expect(coin(page, 8)).to_be_visible()
    assert log(match) == ["throw 4"]
    # The page is not told of this change.
    Match.objects.update(pause=["paused", 1, 9, []], pause_ends=match.created)
    page.evaluate("release()")
    expect(page.locator("#toast")).to_have_text("The match is paused.")
    expect(coin(page, 4)).to_have_class("piece movable")
    expect(coin(page, 8)).to_have_count(0)


def test_a_move_that_the_server_confirms_is_walked_only_once(visit, asha, ben):
    match = barakatta(asha, ben, near=[1, 4], far=[0, 0], thrown=[4])
    page = go(visit(asha, reduced_motion="no-preference", **FINGER), match)
    page.evaluate("""() => {
        const animate = Element.prototype.animate;
        window.steps = 0;
        Element.prototype.animate = function (...details) {
            window.steps += this.matches("#pieces .piece");
            return animate.apply(this, details);
        };
    }""")
    coin(page, 4).tap()
    expect(page.locator("#log li")).to_have_count(2)
    expect_still(page)
    assert page.evaluate("window.steps") == 4


def test_a_forced_move_is_undone_for_all_and_not_played_again(visit, asha, ben):
    match = barakatta(asha, ben, near=[-1, 4], far=[0, 0], thrown=[3])
    other, page = go(visit(ben, reduced_motion="no-preference"), match), go(visit(asha, **FINGER), match)
    tab = go(page.context.new_page(), match)
    expect_version(other, 2)
    undo, throw = page.locator("#take-back").bounding_box(), page.locator("#throw").bounding_box()
    assert undo["x"] + undo["width"] < throw["x"]
    assert undo["y"] + undo["height"] <= PHONE["height"]
    assert violations(page) == []
    page.locator("#take-back").dblclick()
    expect(other.locator("#prompt")).to_contain_text("asha took back a move.")
    expect_still(other)
    for each, box in (page, 4), (tab, 4), (other, 16):
        expect(coin(each, box)).to_be_visible()
        expect(each.locator("#log li")).to_have_count(1)
    expect(page.locator("#take-back")).to_have_count(0)
    page.clock.install()
    go(page, match).clock.run_for(3000)
    assert log(match) == ["throw 3"]
    page.locator(".moves button").first.press("Enter")
    expect(other.locator("#log li")).to_have_count(2)


def test_a_pause_survives_a_restart_and_lets_the_phone_sleep(visit, own_server, asha, ben):
    match, page, other = new_match(asha, ben, clock=120), visit(asha, own_server), visit(ben, own_server)
    page.add_init_script(NOTED_WAKE_LOCKS)
    go(page, match).wait_for_function("() => locks === 1")
    go(other, match).get_by_role("button", name="Pause the match").click()
    expect(page.locator("#prompt")).to_contain_text("ben paused the match.")
    page.wait_for_function("() => locks === 0")
    stopped = page.inner_text("#clock")
    assert violations(page) == []
    own_server.restart()
    expect(go(page, match).locator("#clock")).to_have_text(stopped)
    page.get_by_role("button", name="Play on").click()
    expect(other.locator("[data-countdown]")).to_have_text("2")
    page.get_by_role("button", name="Roll", disabled=False).click()
    expect_version(other, 1)


def test_a_television_is_connected_follows_a_match_and_is_disconnected(visit, asha):
    keeper, paati = room_of(asha, "Paati")
    User.objects.update(speed="instant")
    phone, television = go(visit(asha, viewport=PHONE), keeper.room), visit(viewport={"width": 1920, "height": 1080})
    follow(phone.get_by_role("link", name="Show on a big screen"))
    follow(phone.get_by_role("button", name="Connect a television"))
    television.add_init_script(NOTED_WAKE_LOCKS)
    television.goto("/tv")
    television.get_by_label("The code").fill(phone.inner_text("#code"))
    follow(television.get_by_role("button", name="Continue"))
    expect(phone.locator("#number")).to_have_text(television.inner_text("#number"))
    follow(phone.get_by_role("button", name="Yes, connect it"))
    expect(television.locator(".qr")).to_be_visible()

    match = room_matches.create_match([keeper, paati], **terms("barakatta"))
    wait_for_match(television)
    append(match, "throw 6")
    expect(television.locator("#tray b")).to_have_text("6")
    assert television.locator(".stage").bounding_box()["height"] > 1000
    assert television.evaluate("[document.documentElement.scrollHeight, locks]") == [1080, 1]
    follow(go(phone, f"{keeper.room.get_absolute_url()}televisions/").get_by_role("button", name="Disconnect it"))
    expect(television.get_by_label("The code")).to_be_visible()

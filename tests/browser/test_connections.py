"""A page is right again by itself, whatever happens to its connection."""

import pytest
from playwright.sync_api import expect

from accounts import friends
from games.models import Message
from tests.support.browser import expect_version, follow, go, wait_until_live
from tests.support.matches import load_dice, log, new_match


class Wire:
    """Stands between a page and the server. Once cut, the socket passes nothing but still looks open."""

    def __init__(self, page):
        self.sockets, self.is_blocked = [], False
        page.route_web_socket("**/socket/**", self.join)

    def join(self, near):
        if self.is_blocked:
            near.close()
            return
        far, state = near.connect_to_server(), {"cut": False}
        near.on_message(lambda message: state["cut"] or far.send(message))
        far.on_message(lambda message: state["cut"] or near.send(message))
        self.sockets.append(state)

    def cut(self):
        self.sockets[-1]["cut"] = True


def test_a_dead_socket_that_looks_open_is_noticed(visit, asha, ben):
    match, watcher = new_match(asha, ben), visit(ben)
    wire = Wire(watcher)
    go(watcher, match)
    mover = go(visit(asha), match)
    wire.cut()
    mover.click("#throw")
    watcher.wait_for_function("() => document.getElementById('connection').textContent", timeout=15_000)
    expect_version(watcher, 1)
    wait_until_live(watcher)
    assert len(wire.sockets) == 2


def test_a_move_sent_into_a_dead_socket_is_made_once(visit, asha, ben):
    match, page = new_match(asha, ben), visit(asha)
    wire = Wire(page)
    go(page, match)
    wire.cut()
    page.click("#throw")
    expect(page.locator("#tray.shaking")).to_be_visible()
    page.click("#throw")
    expect_version(page, 1)
    assert len(log(match)) == 1


def test_a_page_that_connects_again_gets_the_chat_and_the_badges_that_it_missed(visit, asha, ben, chitra):
    match, page = new_match(asha, ben), visit(asha)
    wire = Wire(page)
    with page.expect_response("**/chat/"), page.expect_response("**/inbox/**"):
        go(page, match)
    wire.cut()
    Message.objects.create(match=match, seat=match.seats.get(user=ben), text="Are you there?")
    friends.befriend(chitra, asha)
    # A move that gets no answer makes the page open another socket.
    page.click("#throw")
    expect(page.locator("#said li")).to_have_text(["ben: Are you there?"])
    expect(page.locator("#turns")).to_have_text("Friend request")


def test_a_match_page_that_has_just_lost_its_socket_asks_only_for_moves(visit, asha, ben):
    match, page, asked = new_match(asha, ben), visit(asha), []
    wire = Wire(page)
    with page.expect_response("**/chat/"), page.expect_response("**/inbox/**"):
        go(page, match)
    wire.cut()
    wire.is_blocked = True
    page.on("request", lambda request: asked.append(request.url))
    page.evaluate(SKIP_20_SECONDS)
    for _ in range(2):
        page.wait_for_event("response", lambda response: "?since=" in response.url)
    assert [url for url in asked if "?since=" not in url] == []
    with page.expect_response("**/chat/"), page.expect_response("**/inbox/**"):
        page.evaluate(SKIP_20_SECONDS)


SKIP_20_SECONDS = "() => { const now = Date.now; Date.now = () => now() + 20000; }"
REFRESHES_AFTER = """async (minutes) => {
  const [now, heard] = [Date.now, []];
  document.body.addEventListener("inbox", (event) => heard.push(event));
  Date.now = () => now() + minutes * 60000;
  document.dispatchEvent(new CustomEvent("live:beat", { detail: { now: now() / 1000 } }));
  Date.now = now;
  // A refresh would have begun before this timer ends.
  await new Promise((done) => setTimeout(done, 150));
  return heard.length > 0;
}"""


@pytest.mark.parametrize(
    ("where", "minutes", "is_refreshed"),
    [("match", 29, False), ("match", 31, True), ("badge", 2, True), ("/", 2, True)],
)
def test_a_match_page_with_no_badge_seldom_asks_for_its_header(visit, asha, ben, chitra, where, minutes, is_refreshed):
    match, page = new_match(asha, ben), visit(asha)
    if where == "badge":
        friends.befriend(chitra, asha)
    with page.expect_response("**/inbox/**"):
        go(page, where if where == "/" else match)
    assert page.evaluate(REFRESHES_AFTER, minutes) == is_refreshed


def test_where_sockets_are_blocked_play_goes_on(visit, asha, ben):
    match, pages = load_dice(new_match(asha, ben), "roll 1 1"), [visit(asha), visit(ben)]
    for page in pages:
        page.route_web_socket("**/socket/**", lambda socket: socket.close())
        page.goto(match.get_absolute_url())
    for version, page in enumerate(pages, 1):
        page.click("#throw")
        for viewer in pages:
            expect_version(viewer, version)
    expect(pages[0].locator("#connection")).to_be_empty()


def test_a_second_tab_follows_the_first(visit, asha, ben):
    match = new_match(asha, ben)
    first = go(visit(asha), match)
    second = go(first.context.new_page(), match)
    first.click("#throw")
    expect_version(second, 1)
    expect(second.locator("#log li")).to_have_count(1)


def test_home_follows_its_matches(visit, asha, ben):
    match = load_dice(new_match(asha, ben), "roll 1 1")
    home = go(visit(ben), "/")
    expect(home.locator("#lists .badge")).to_have_text("asha’s turn")
    go(visit(asha), match).click("#throw")
    expect(home.locator("#lists .badge")).to_have_text("Your turn")


def test_logging_out_closes_that_browsers_sockets_and_no_others(visit, asha, ben):
    match = new_match(asha, ben)
    tab, elsewhere = go(visit(asha), match), go(visit(asha), match)
    other_tab = go(tab.context.new_page(), "/")
    other_tab.click(".menu summary")
    follow(other_tab.get_by_role("button", name="Log out"))
    expect(tab.get_by_role("link", name="Log in")).to_be_visible()
    expect(tab.locator("#throw")).to_have_count(0)
    elsewhere.click("#throw")
    expect_version(elsewhere, 1)

"""Fewer taps, what shows on a phone, and the lessons."""

import re

import pytest
from playwright.sync_api import expect

from accounts.models import User
from games.models import Match
from games.services import Entrant
from lobby.challenges import services as challenges
from tests.support.browser import (
    PHONE,
    expect_still,
    expect_version,
    follow,
    go,
    open_replay,
    wait_for_match,
    wait_until_live,
)
from tests.support.matches import append, barakatta, load_dice, log, new_match, play_on

SIDEWAYS = {"width": 640, "height": 360}


def overlap(one, other):
    return all(
        one[at] + 1 < other[at] + other[size] and other[at] + 1 < one[at] + one[size]
        for at, size in [("x", "width"), ("y", "height")]
    )


def test_one_tap_makes_the_throws_that_a_turn_earns_and_the_next_turn_waits(visit, asha):
    match = load_dice(barakatta(asha, asha, near=[0, 9], far=[0, 0]), "throw 1", "throw 2")
    page = go(visit(asha), match)
    page.click("#throw")
    expect(page.locator(".chip")).to_have_count(2)
    assert list(match.actions.values_list("source", flat=True)) == ["player", "preference"]
    page.locator(".movable[data-at='9']").click()
    page.locator(".target", has_text="2").click()
    page.locator(".movable[data-at='0']").click()
    expect_version(page, 4)
    expect(page.locator("#throw[name]:not([data-earned])")).to_be_visible()


def test_the_dice_move_before_the_server_answers_and_no_word_comes_before_they_land(visit, asha, ben):
    page, held = visit(asha, reduced_motion="no-preference"), []

    def hold(socket):
        server = socket.connect_to_server()
        socket.on_message(lambda text: held.append((server, text)) if '"play"' in text else server.send(text))

    page.route_web_socket(re.compile("/socket/"), hold)
    go(page, load_dice(new_match(asha, ben), "roll 1 2"))
    page.evaluate("""() => new MutationObserver(() => {
        window.stillMoving ??= tray.getAnimations({ subtree: true }).filter((a) => a.playState === "running").length;
    }).observe(log, { childList: true })""")
    page.click("#throw")
    page.wait_for_function("() => tray.getAnimations({ subtree: true }).length")
    while not held:
        page.evaluate("new Promise(requestAnimationFrame)")
    server, text = held[0]
    server.send(text)
    expect(page.locator("#log")).to_contain_text("rolled 1 and 2")
    assert page.evaluate("stillMoving") == 0


def test_space_throws_with_a_move_selected_and_m_mutes_from_anywhere(visit, asha, ben):
    User.objects.update(auto_earned=False)
    match = load_dice(barakatta(asha, ben, near=[0, 9], far=[0, 0], thrown=[1]), "throw 2")
    page = go(visit(asha), match)
    page.keyboard.press("ArrowRight")
    expect(page.locator("[data-path]:focus")).to_have_count(1)
    page.keyboard.press("Space")
    expect_version(page, 2)
    page.get_by_role("link", name="Play", exact=True).focus()
    page.keyboard.press("m")
    expect(page.locator("#mute")).to_have_attribute("aria-pressed", "true")
    assert log(match) == ["throw 1", "throw 2"]


@pytest.mark.parametrize("viewport", [PHONE, SIDEWAYS], ids=["upright", "sideways"])
@pytest.mark.parametrize("game", ["goose", "barakatta", "ashta_chamma"])
def test_all_that_a_turn_needs_shows_at_once_and_nothing_covers_the_board(
    visit, asha, ben, chitra, dev, viewport, game
):
    page = visit(asha, viewport=viewport)
    hint = [] if game == "goose" else ["#hint"]
    for match, parts in [
        (new_match(asha, Entrant("Myna", None, bot="easy"), game=game), hint),
        (new_match(asha, ben, chitra, dev, game=game, clock=120), ["#clock", ".reactions"]),
    ]:
        go(page, match)
        for part in (".stage", "#throw", "#prompt", "#players .now", *parts):
            expect(page.locator(part)).to_be_in_viewport(ratio=1)
    challenges.create(ben, [asha], 2, game=game)
    go(page, match)
    go(visit(ben), match).get_by_role("button", name="Well played").click()
    expect(page.locator(".bubble")).to_be_visible()
    covers = [page.locator(part).bounding_box() for part in (".bubble", "#invited")]
    board = page.locator(".stage").bounding_box()
    assert [box for box in covers if overlap(box, board)] == []
    page.click("#call-off")
    assert not overlap(page.locator(".ask:visible").bounding_box(), page.locator(".stage").bounding_box())
    page.get_by_role("button", name="Yes, cancel it").click()
    expect(page.locator("#prompt")).to_contain_text("no result")


def test_looking_back_on_a_phone_keeps_the_turn_the_clock_and_the_controls_in_sight(visit, asha, ben):
    match = append(new_match(asha, ben, clock=120), "roll 1 1", "roll 1 2")
    page = open_replay(go(visit(asha, viewport=PHONE), match))
    page.get_by_role("link", name="One step back").click()
    expect(page.locator("#at")).to_have_text("Step 1 of 2")
    expect(page.locator("#prompt")).to_contain_text("Your turn")
    for part in (".stage", "#prompt", "#clock", "#replay", "#to-live"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    expect(page.locator("#share-position")).to_have_attribute("href", re.compile(f"/{match.pk}/\\?at=1$"))


def test_a_kill_leaves_a_trail_and_a_mark_that_outlast_a_reload(visit, asha, ben):
    match = barakatta(asha, ben, near=[0, 4], far=[0, 19], thrown=[3])
    User.objects.update(auto_earned=False)
    page = go(visit(ben), match)
    go(visit(asha), match).click(".movable[data-at='4']")
    for _ in range(2):
        expect(page.locator("#trails .kill")).to_have_count(1)
        assert len(page.get_attribute("#trails polyline", "points").split()) == 4
        page.reload()


def test_the_picture_of_an_ending_is_saved_as_a_png(visit, asha, ben):
    page = go(visit(asha), play_on(new_match(asha, ben)))
    with page.expect_download() as download:
        page.click("#picture")
    assert download.value.path().read_bytes().startswith(b"\x89PNG")


def test_the_barakatta_lesson_is_played_on_the_board_by_a_visitor(visit):
    page = visit(viewport=PHONE)
    page.goto("/learn/barakatta/")
    for coin in (None, 0, 14, 4, 22, 10, 45):
        expect(page.locator("#skip")).to_be_in_viewport(ratio=1)
        page.click("#throw")
        if coin == 10:
            expect(page.locator(".chip")).to_have_count(1)
            page.click("#throw")
            expect(page.locator(".chip")).to_have_count(2)
            page.click(".movable[data-at='10']")
            page.locator(".target", has_text="12").click()
            expect(page.locator(".chip")).to_have_count(1)
            coin = 18
        if coin is not None:
            page.click(f".movable[data-at='{coin}']")
        expect_still(page)
        follow(page.get_by_role("link", name="Next"))
    follow(page.get_by_role("button", name="Play a short match"))
    wait_for_match(page)
    assert Match.objects.get().seats.filter(bot="easy").exists()


def test_a_guest_who_waits_in_the_lesson_is_called_to_the_match(visit, asha, ben):
    table, page = challenges.create(asha, [], 3, game="barakatta"), visit(viewport=PHONE)
    page.goto(table.get_absolute_url())
    page.get_by_label("What is your name?").fill("Paati")
    follow(page.get_by_role("button", name="Accept"))
    follow(page.locator("main a[href^='/learn/']"))
    page.click("#throw")
    follow(page.get_by_role("link", name="Next"))
    wait_until_live(page)
    go(visit(ben), table).get_by_role("button", name="Accept").click()
    expect(page.locator("#players li")).to_have_count(3)


def test_on_a_large_screen_invitations_cover_neither_the_prompt_nor_the_throw_button(visit, asha, ben, chitra):
    for host in (ben, chitra):
        challenges.create(host, [asha], 2, game="barakatta")
    page = go(visit(asha, viewport={"width": 1280, "height": 700}), new_match(asha, ben))
    expect(page.locator("#inbox .invitation").first).to_be_visible()
    for part in ("#prompt", "#throw"):
        assert not overlap(page.locator("#inbox").bounding_box(), page.locator(part).bounding_box()), part

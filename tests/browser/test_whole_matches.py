import pytest
from playwright.sync_api import expect

from accounts.models import User
from games.models import Match
from games.records import read_record, verify
from tests.conftest import PASSWORD
from tests.support.browser import (
    PHONE,
    expect_still,
    expect_version,
    follow,
    go,
    start,
    version_on,
    wait_for_match,
    wait_until_live,
)
from tests.support.matches import barakatta, fresh, load_dice, new_match


def sign_up(page, name):
    page.goto("/")
    follow(page.get_by_role("link", name="Sign up"))
    page.get_by_label("Name").fill(name)
    page.get_by_label("Password").fill(PASSWORD)
    follow(page.get_by_role("button", name="Sign up"))
    wait_until_live(page)


def tap(page):
    """Throw if one is owed. Otherwise touch the leading coin, then a landing and a warning if they come."""
    expect_still(page)
    if page.locator("#throw[name]").count():
        return page.click("#throw")
    page.locator(".movable").last.click()
    if page.locator(".chosen").count():
        page.locator(".target").first.click()
    if page.locator(".ask:visible").count():
        page.click(".ask:visible .danger")


def play(match, pages, act, actions=5000):
    for _ in range(actions):
        match = fresh(match)
        for page in pages:
            expect_version(page, match.version)
        if match.finished:
            return
        page = pages[match.turn]
        act(page)
        expect(page.locator("#match")).not_to_have_attribute("data-version", str(match.version))


# The dice are real, so a match may be long.
@pytest.mark.timeout(900)
@pytest.mark.parametrize("game", ["Goose", "Barakatta"])
def test_from_sign_up_to_history_through_a_reload_and_a_restart(visit, own_server, game):
    asha, ben = pages = [visit(server=own_server), visit(server=own_server, viewport=PHONE)]
    sign_up(asha, "Asha")
    sign_up(ben, "Ben")
    User.objects.update(auto_move=False, auto_earned=False)
    go(ben, "/rules/goose/")

    start(asha, game, "Family or friends")
    asha.get_by_label("Who do you want to play?").fill("ben")
    if game == "Barakatta":
        asha.get_by_role("radio", name="Short").check()
        asha.locator("summary:visible", has_text="house rules").click()
        asha.locator("[name=barakatta-coins]").select_option("two")
    follow(asha.get_by_role("button", name="Make the challenge"))
    ben.get_by_role("button", name="Accept").click()
    for page in pages:
        wait_for_match(page)

    match = Match.objects.get()
    play(match, pages, tap, actions=1)
    asha.reload()
    own_server.kill()
    for page in pages:
        expect(page.locator("#connection")).to_have_text("Reconnecting…")
    own_server.start()
    for page in pages:
        wait_until_live(page)
        expect(page.locator("#connection")).to_be_empty()
    play(match, pages, tap)

    record = read_record(asha.request.get(f"{match.get_absolute_url()}record.json").json())
    assert verify(record) > 0
    assert 32 in map(len, record.dice.salts)
    for page, rival in [(asha, "Ben"), (ben, "Asha")]:
        expect(page.locator("#prompt :is(.won, .over)")).to_be_visible()
        page.click(".menu summary")
        follow(page.get_by_role("link", name="My history"))
        follow(page.get_by_role("link", name=f"{game} with {rival}"))
        expect(page.locator("#log li")).to_have_count(len(record.actions))


def by_keyboard(page):
    if page.locator("#throw[name]").count():
        return page.keyboard.press("Space")
    page.keyboard.press("ArrowRight")
    while not page.locator("[data-path]:focus").count():
        page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    if page.locator(".ask:visible").count():
        page.keyboard.press("Tab")
        page.keyboard.press("Enter")


def short_match(game, *users):
    """With dice that fall the same way in every run."""
    if game == "goose":
        return load_dice(new_match(*users, start={"squares": [46, 47], "turn": 0}))
    return load_dice(barakatta(*users, near=[38, 43], far=[44, 48], killed=(True, True)))


@pytest.mark.parametrize("game", ["goose", "barakatta"])
def test_a_match_by_keyboard_alone(visit, asha, ben, game):
    User.objects.update(auto_move=False, auto_earned=False)
    match = short_match(game, asha, ben)
    pages = [go(visit(user), match) for user in (asha, ben)]
    play(match, pages, by_keyboard)
    assert fresh(match).finished


@pytest.mark.timeout(900)
def test_a_match_without_javascript(visit, asha, ben):
    pages = [visit(user, java_script_enabled=False) for user in (asha, ben)]
    pages[0].goto("/challenges/new/?game=goose&opponents=ben")
    follow(pages[0].get_by_role("button", name="Make the challenge"))
    pages[1].goto("/")
    follow(pages[1].get_by_role("button", name="Accept"))
    for match in (Match.objects.get(), short_match("barakatta", asha, ben)):
        while not (match := fresh(match)).finished:
            page = pages[match.turn]
            page.goto(match.get_absolute_url())
            page.locator("#throw[name], [data-path]").first.click()
            if page.locator(".ask:visible").count():
                page.click(".ask:visible .danger")
            page.wait_for_selector(f"#match:not([data-version='{match.version}'])")
            assert version_on(page) > match.version
        expect(page.locator("#prompt :is(.won, .over)")).to_be_visible()

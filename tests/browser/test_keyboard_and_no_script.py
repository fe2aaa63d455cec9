import pytest
from playwright.sync_api import expect

from accounts.models import User
from games.models import Match
from tests.support.browser import (
    follow,
    go,
    version_on,
)
from tests.support.matches import fresh, near_the_end, new_match

from .actions import play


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


@pytest.mark.parametrize("game", ["goose", "barakatta"])
def test_playing_by_keyboard_alone(visit, asha, ben, game):
    User.objects.update(auto_move=False, auto_earned=False)
    match = near_the_end(new_match(asha, ben, game=game))
    pages = [go(visit(user), match) for user in (asha, ben)]
    play(match, pages, by_keyboard)
    assert fresh(match).finished


def test_playing_without_javascript(visit, asha, ben):
    pages = [visit(user, java_script_enabled=False) for user in (asha, ben)]
    pages[0].goto("/challenges/new/?game=goose&opponents=ben")
    follow(pages[0].get_by_role("button", name="Make the challenge"))
    pages[1].goto("/")
    follow(pages[1].get_by_role("button", name="Accept"))
    for match in map(near_the_end, [Match.objects.get(), new_match(asha, ben, game="barakatta")]):
        while not (match := fresh(match)).finished:
            page = pages[match.turn]
            page.goto(match.get_absolute_url())
            page.locator("#throw[name], [data-path]").first.click()
            if page.locator(".ask:visible").count():
                page.click(".ask:visible .danger")
            page.wait_for_selector(f"#match:not([data-version='{match.version}'])")
            assert version_on(page) > match.version
        expect(page.locator("#prompt :is(.won, .over)")).to_be_visible()

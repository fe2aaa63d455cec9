import pytest
from playwright.sync_api import expect

from accounts.models import User
from games.models import Match
from tests.support.browser import PHONE, expect_version, follow, start, version_on, wait_until_live
from tests.support.matches import near_the_end

from .actions import tap


@pytest.mark.parametrize("game", ["Goose", "Barakatta"])
def test_a_visitor_plays_the_computer_to_the_end(visit, own_server, game):
    page = visit(server=own_server, viewport=PHONE)
    page.goto("/")
    start(page, game, "The computer")
    if game == "Barakatta":
        page.get_by_role("radio", name="Short").check()
        page.locator("summary:visible", has_text="own rules").click()
        page.locator("[name=barakatta-coins]").select_option("two")
        page.get_by_label("How well").select_option("Expert")
    follow(page.get_by_role("button", name="Start"))
    User.objects.update(speed="instant", auto_move=False, auto_earned=False)
    near_the_end(Match.objects.get())
    page.reload()
    wait_until_live(page)
    page.locator("#odds-panel summary").click()
    expect(page.locator("#odds")).to_contain_text("%")
    page.locator("#odds-panel summary").click()
    if game == "Barakatta":
        page.wait_for_selector("#prompt .mine")
        page.get_by_role("link", name="Hint").click()
        expect(page.locator("#throw.hinted")).to_be_visible()

    while page.wait_for_selector("#prompt :is(.mine, .won, .over)").evaluate("(p) => p.matches('.mine')"):
        version = version_on(page)
        tap(page)
        page.wait_for_selector(f"#match:not([data-version='{version}'])")
    match = Match.objects.get()
    expect_version(page, match.version)
    assert (match.reason, match.winner) == ("goal", 0)
    assert match.actions.filter(source="bot").exists()

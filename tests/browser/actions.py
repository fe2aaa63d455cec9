"""Steps and checks that several browser tests share."""

from itertools import cycle

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from games.records import read_record, verify
from tests.conftest import PASSWORD
from tests.support.browser import (
    expect_still,
    expect_version,
    follow,
    go,
    wait_until_live,
)
from tests.support.matches import fresh

WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
SPOTS = cycle([0.1, 0.3, 0.5, 0.7, 0.9])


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
        # A second tap on one spot would be held back for a moment, so each throw takes the next spot.
        box = page.locator("#throw").bounding_box()
        return page.click("#throw", position={"x": box["width"] * next(SPOTS), "y": box["height"] / 2})
    max(page.locator(".movable").all(), key=lambda coin: int(coin.get_attribute("data-at"))).click()
    if page.locator(".chosen").count():
        page.locator(".target").first.click()
    if page.locator(".ask:visible").count():
        page.click(".ask:visible .danger")


def play(match, pages, act, actions=100):
    """`pages` is by seat. It stops at the end of the match, or after this many actions."""
    for _ in range(actions):
        match = fresh(match)
        for page in pages:
            expect_version(page, match.version)
        if match.finished:
            return
        page = pages[match.turn]
        act(page)
        expect(page.locator("#match")).not_to_have_attribute("data-version", str(match.version))


def reopen(match, pages):
    """After a test has changed a match's dice. A page remembers the old ones, and would call the change a fault."""
    for page in pages:
        page.evaluate("localStorage.clear()")
        go(page, match)
    return match


def check_the_dice(page, match):
    record = read_record(page.request.get(f"{match.get_absolute_url()}record.json").json())
    assert verify(record) > 0
    page.goto(f"{match.get_absolute_url()}dice/")
    expect(page.locator("#own-check")).to_contain_text("every throw follows from the seed")
    expect(page.locator("#own-check .fails")).to_have_count(0)
    return record


def violations(page, rules=WCAG):
    """Of WCAG. Loading axe into a page is slow, so a second check of the same page uses the one that is there."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    options = {"runOnly": rules, "resultTypes": ["violations"], "selectors": False}
    found = page.evaluate("async (options) => (await axe.run(options)).violations", options)
    return [
        (page.url, each["id"], node["html"], node["failureSummary"]) for each in found for node in each["nodes"][:2]
    ]

"""Accessibility, fit, weight and installing."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from accounts.models import User
from lobby.challenges import services as challenges
from tests.support.browser import DESKTOP, PHONE, follow, go
from tests.support.matches import barakatta, new_match, play_on
from tests.support.tour import pages_to_see

WCAG = {
    "runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"],
    "resultTypes": ["violations"],
}
STICKING_OUT = """[...document.querySelectorAll("body :not(svg *)")]
    .filter((each) => each.getBoundingClientRect().right > innerWidth).slice(0, 3)
    .map((each) => each.outerHTML.slice(0, 60))"""


def violations(page):
    found = Axe().run(page, options=WCAG).response["violations"]
    return [
        (page.url, each["id"], node["html"], node["failureSummary"]) for each in found for node in each["nodes"][:2]
    ]


# It visits every kind of page.
@pytest.mark.timeout(600)
@pytest.mark.parametrize(("viewport", "scheme"), [(PHONE, "light"), (DESKTOP, "dark")])
def test_no_page_breaks_wcag_or_scrolls_sideways(visit, asha, ben, chitra, dev, viewport, scheme):
    found = []
    for user, paths in pages_to_see(asha, ben, chitra, dev).items():
        page = visit(user, viewport=viewport, color_scheme=scheme)
        for path in paths:
            page.goto(path)
            assert page.locator(".menu").count() == bool(user)
            page.evaluate("document.querySelectorAll('main details').forEach((each) => (each.open = true))")
            found += violations(page)
            assert page.evaluate("document.documentElement.scrollWidth") <= viewport["width"], path
    assert found == []


def test_a_question_and_a_form_with_errors_meet_wcag(visit, asha, ben):
    page = go(visit(asha, viewport=PHONE), new_match(asha, ben))
    page.click("#resign")
    assert violations(page) == []
    page.goto("/challenges/new/?opponents=nobody")
    follow(page.get_by_role("button", name="Make the challenge"))
    expect(page.locator(".errorlist")).to_be_visible()
    assert violations(page) == []


@pytest.mark.parametrize("size", [(360, 640), (640, 360), (412, 780), (768, 1024), (1024, 768), (1280, 800)])
def test_the_board_and_the_throw_button_fit_without_scrolling(visit, asha, ben, chitra, dev, size):
    User.objects.update(auto_earned=False)
    page = visit(asha, viewport={"width": size[0], "height": size[1]})
    for match in (
        new_match(asha, ben, chitra, dev),
        barakatta(asha, ben, near=[0, 4], far=[0, 0], thrown=[5, 1]),
    ):
        go(page, match)
        for part in (".stage", "#throw"):
            expect(page.locator(part)).to_be_in_viewport(ratio=1)
        assert page.locator("#throw").bounding_box()["height"] >= 44
    assert page.locator(".movable").first.bounding_box()["width"] >= 30


def test_an_invitation_keeps_its_buttons_in_one_row_on_a_phone(visit, asha, ben):
    challenges.create(ben, [asha], 2, game="barakatta")
    page = go(visit(asha, viewport=PHONE), new_match(asha, ben))
    boxes = [button.bounding_box() for button in page.locator("#inbox button").all()]
    assert [box["y"] for box in boxes] == [boxes[0]["y"]] * 3
    assert min(box["height"] for box in boxes) >= 44
    assert violations(page) == []


def weight_of(page, match):
    """Bytes on the wire for a first visit, headers included."""
    requests = []
    page.on("requestfinished", lambda request: requests.append(request))
    go(page, match)
    page.wait_for_load_state("networkidle")
    return sum(each.sizes()["responseBodySize"] + each.sizes()["responseHeadersSize"] for each in requests)


def test_a_long_match_loads_within_120_kb(visit, asha, ben):
    for game in ("goose", "barakatta"):
        weight = weight_of(visit(asha), play_on(new_match(asha, ben, game=game)))
        print(f"{game}: {weight} bytes")
        assert 20_000 < weight <= 120_000


def test_the_site_installs_and_offline_shows_no_stale_board(visit, own_server, asha, ben):
    page = go(visit(asha, server=own_server, service_workers="allow"), new_match(asha, ben))
    page.wait_for_function("() => navigator.serviceWorker.controller")
    manifest = page.request.get(page.get_attribute("link[rel=manifest]", "href")).json()
    assert all(page.request.get(icon["src"]).ok for icon in manifest["icons"])
    assert page.context.new_cdp_session(page).send("Page.getAppManifest")["errors"] == []
    page.reload()
    own_server.kill()
    page.reload()
    expect(page.locator("h1")).to_have_text("Thinnai is out of reach")
    expect(page.locator("#match")).to_have_count(0)
    own_server.start()
    follow(page.get_by_role("link", name="Try again"))
    expect(page.locator("#match")).to_be_visible()


@pytest.mark.parametrize("has_script", [True, False])
def test_no_page_scrolls_sideways_with_text_at_150_percent(visit, asha, ben, chitra, dev, has_script):
    too_wide = {}
    for user, paths in pages_to_see(asha, ben, chitra, dev).items():
        page = visit(user, viewport=PHONE, java_script_enabled=has_script)
        page.context.new_cdp_session(page).send("Page.setFontSizes", {"fontSizes": {"standard": 24, "fixed": 20}})
        for path in paths:
            page.goto(path)
            page.evaluate("document.querySelectorAll('details').forEach((each) => (each.open = true))")
            assert page.evaluate("getComputedStyle(document.documentElement).fontSize") == "24px"
            if page.evaluate("document.documentElement.scrollWidth") > PHONE["width"]:
                too_wide[path] = page.evaluate(STICKING_OUT)
    assert too_wide == {}

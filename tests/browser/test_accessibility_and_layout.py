"""Accessibility, fit, weight and installing."""

import itertools

from django.conf import settings
from playwright.sync_api import expect

from accounts.models import User
from lobby.challenges import services as challenges
from tests.support.browser import PHONE, follow, go
from tests.support.matches import append, barakatta, new_match, play_on

from .actions import violations


def test_a_question_and_a_form_with_errors_meet_wcag(visit, asha, ben):
    page = go(visit(asha, viewport=PHONE), new_match(asha, ben))
    page.click("#resign")
    assert violations(page) == []
    page.goto("/challenges/new/?opponents=nobody")
    follow(page.get_by_role("button", name="Make the challenge"))
    expect(page.locator(".errorlist")).to_be_visible()
    assert violations(page) == []


def test_the_board_and_the_throw_button_fit_without_scrolling(visit, asha, ben, chitra, dev):
    User.objects.update(auto_earned=False)
    matches = [new_match(asha, ben, chitra, dev), barakatta(asha, ben, near=[0, 4], far=[0, 0], thrown=[5, 1])]
    page = visit(asha)
    for match in matches:
        go(page, match)
        for width, height in [(360, 640), (640, 360), (412, 780), (768, 1024), (1024, 768), (1280, 800)]:
            page.set_viewport_size({"width": width, "height": height})
            for part in (".stage", "#throw"):
                expect(page.locator(part), f"{part} at {width} by {height}").to_be_in_viewport(ratio=1)
            assert page.locator("#throw").bounding_box()["height"] >= 44, width
            assert match.game == "goose" or page.locator(".movable").first.bounding_box()["width"] >= 30, width


def test_on_a_phone_an_invitation_covers_neither_the_header_nor_the_board(visit, asha, ben):
    challenges.create(ben, [asha], 2, game="barakatta")
    page = go(visit(asha, viewport=PHONE), new_match(asha, ben))
    expect(page.locator("#invited")).to_be_visible()
    expect(page.locator("#inbox")).to_be_hidden()
    assert violations(page) == []

    follow(page.locator("#invited"))
    go(page, "/rules/goose/")
    menu, invitation, heading = (page.locator(part).bounding_box() for part in (".menu", "#inbox", "h1"))
    assert menu["y"] + menu["height"] <= invitation["y"] <= heading["y"] - invitation["height"]
    boxes = [button.bounding_box() for button in page.locator("#inbox button").all()]
    assert [box["y"] for box in boxes] == [boxes[0]["y"]] * 3
    assert min(box["height"] for box in boxes) >= 44
    assert violations(page) == []


def test_a_refresh_replaces_an_invitation_or_a_badge_only_if_one_has_changed(visit, asha, ben):
    def refresh():
        page.evaluate("""() => new Promise((done) => {
            document.getElementById("inbox").addEventListener("htmx:afterRequest", () => done());
            htmx.trigger(document.body, "inbox");
        })""")

    challenges.create(ben, [asha], 2, game="goose")
    page = visit(asha)
    page.goto("/rules/goose/")
    button = page.query_selector("#inbox button")
    refresh()
    assert button.evaluate("(button) => button.isConnected"), "A tap on it at that moment would be lost."
    append(new_match(asha, ben), "roll 1 2", "roll 1 3")
    refresh()
    expect(page.locator("#turns")).to_contain_text("Your turn in 1 match")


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
    expect(page.locator("h1")).to_have_text("Thinnai cannot be reached")
    expect(page.locator("#match")).to_have_count(0)
    own_server.start()
    follow(page.get_by_role("link", name="Try again"))
    expect(page.locator("#match")).to_be_visible()


def test_the_board_and_the_throw_button_fit_on_a_phone_in_every_language(visit, asha, ben, chitra, dev):
    User.objects.update(auto_earned=False)
    matches = [new_match(asha, ben, chitra, dev), barakatta(asha, ben, near=[0, 4], far=[0, 0], thrown=[5, 1])]
    page = visit(asha, viewport=PHONE)
    for (language, _), match in itertools.product(settings.LANGUAGES, matches):
        User.objects.update(language=language)
        expect(go(page, match).locator("html")).to_have_attribute("lang", language)
        for part in (".stage", "#throw"):
            expect(page.locator(part)).to_be_in_viewport(ratio=1)

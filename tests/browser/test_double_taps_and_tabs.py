"""A slow link, a second tap, a second tab, a second browser, and a moment offline."""

import re
from datetime import UTC, datetime
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from accounts.models import User
from games.auditing import faults_in
from games.engine import reviews
from games.models import Match, Review, Seat
from lobby.challenges import services as challenges
from lobby.models import Challenge
from tests.conftest import PASSWORD
from tests.support.browser import PHONE, expect_still, follow, go, wait_for_match, wait_until_live
from tests.support.matches import append, fresh, log, near_the_end, new_match, play_on
from tests.support.services import wait_until
from tests.support.slow_link import SlowLink


def tap_twice(control):
    """At one spot, 200 ms apart, whatever is there by then. Hovering waits until the spot takes a tap."""
    control.hover()
    box, page = control.bounding_box(), control.page
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.click(*spot)
    page.wait_for_timeout(200)
    page.mouse.click(*spot)


def leave_by(control):
    """With no script, the second tap cuts the first request off, which Playwright's own waits take for a failure."""
    page, before = control.page, control.page.url
    tap_twice(control)
    wait_until(lambda: page.wait_for_timeout(0) or page.url != before)
    page.wait_for_load_state()


@pytest.mark.parametrize(("game", "has_script"), [("barakatta", True), ("goose", False)])
def test_from_a_link_to_the_history_with_every_button_tapped_twice(visit, server, game, has_script):
    with SlowLink(server) as link:
        host, guest = pages = [visit(server=link, viewport=PHONE, java_script_enabled=has_script) for _ in range(2)]
        host.goto("/accounts/signup/")
        host.fill("[name=username]", "asha")
        host.fill("[name=password1]", PASSWORD)
        leave_by(host.locator("main button"))
        host.goto(f"/challenges/new/?game={game}")
        leave_by(host.get_by_role("button", name="Make the challenge"))
        guest.goto(urlsplit(host.input_value("#link")).path + ").")
        guest.fill("[name=nickname]", "Paati")
        leave_by(guest.locator("#accept"))
        expect(guest.locator("#players")).to_contain_text("Paati (you)")
        assert (User.objects.count(), Challenge.objects.count()) == (2, 1)

        match = near_the_end(Match.objects.get())
        User.objects.update(auto_move=False, auto_earned=False)
        for page in pages:
            page.goto(match.get_absolute_url())
        while not (match := fresh(match)).finished:
            page = pages[match.turn]
            if not has_script:
                page.goto(match.get_absolute_url())
            page.wait_for_selector(f"#match[data-version='{match.version}']")
            tap_twice(page.locator("#throw[name], [data-path]").first)
            if page.locator(".ask:visible").count():
                tap_twice(page.locator(".ask:visible .danger"))
            page.wait_for_selector(f"#match:not([data-version='{match.version}'])")
            assert fresh(match).version == match.version + 1 or "go back to where" in page.inner_text("#log")
            expect(page.locator(".messages, #toast:not(:empty)")).to_have_count(0)

        for page, rival in [(host, "Paati"), (guest, "asha")]:
            page.goto("/")
            leave_by(page.get_by_role("link", name="History", exact=True))
            expect(page.locator("#history li")).to_have_text([re.compile(f"with {rival}")])
        assert list(faults_in(match)) == []


def test_a_button_shows_at_once_that_it_was_pressed(visit):
    page = visit()
    page.goto("/")
    press = "(button) => (button.click(), button.getAttribute('aria-busy'))"
    assert page.get_by_role("button", name="Play against the computer").first.evaluate(press) == "true"
    wait_for_match(page)


def test_a_second_tap_does_not_answer_a_question_and_it_needs_no_script(visit, asha, ben):
    match = new_match(asha, ben)
    page, plain = go(visit(asha, viewport=PHONE), match), visit(ben, java_script_enabled=False)
    page.locator("#resign").dblclick()
    expect(page.get_by_role("button", name="Keep playing")).to_be_focused()
    page.keyboard.press("Escape")
    expect(page.locator("#resign")).to_be_focused()
    plain.goto(match.get_absolute_url())
    for name in ("Give up", "Keep playing", "Give up"):
        expect(plain.get_by_role("button", name="Yes, give up")).to_be_visible(visible=name != "Give up")
        follow(plain.get_by_role("button", name=name, exact=True))
    follow(plain.get_by_role("button", name="Yes, give up"))
    assert log(match) == ["resign 1"]


@pytest.mark.parametrize("has_script", [True, False])
def test_accepting_after_logging_in_from_another_tab(visit, asha, ben, has_script):
    first = visit(java_script_enabled=has_script)
    first.goto(challenges.create(asha, [], 2, game="goose").get_absolute_url())
    first.fill("[name=nickname]", "Benny")
    second = first.context.new_page()
    second.goto("/accounts/login/")
    second.fill("[name=login]", "ben")
    second.fill("[name=password]", PASSWORD)
    follow(second.locator("main button"))
    follow(first.locator("#accept"))
    if not has_script:
        follow(first.get_by_role("button", name="Continue"))
    expect(first.locator("#players")).to_contain_text("ben (you)")


def test_a_seat_is_asked_for_given_and_taken_back_with_no_reload(visit, asha):
    guest = User.objects.create_user("guest~1", kind="guest", nickname="Paati")
    match = new_match(asha, guest)
    match.seats.filter(user=guest).update(is_guest=True)
    host, asker = go(visit(asha), match), go(visit(viewport=PHONE), match)
    follow(asker.locator("#ask-seat"))
    follow(asker.get_by_role("button", name="I am Paati"))
    wait_until_live(asker)
    host.get_by_label("Someone asks for Paati’s seat").fill(asker.inner_text("#code"))
    follow(host.get_by_role("button", name="Give the seat"))
    expect(asker.locator("#players")).to_contain_text("Paati (you)")
    wait_until_live(host)
    follow(go(visit(guest), match).get_by_role("button", name="Take my seat back"))
    expect(host.locator("#notices")).to_contain_text("has now taken it back")
    expect(asker.locator("#players")).to_contain_text("Paati (guest)")


def test_a_first_visit_filters_dates_in_the_devices_zone(visit, asha, ben):
    append(new_match(asha, ben), "resign 0")
    Seat.objects.update(finished=datetime(2026, 3, 1, 20, tzinfo=UTC))
    page = visit(asha, timezone_id="Asia/Tokyo")
    page.goto("/players/asha/?since=2026-03-02&until=2026-03-02", wait_until="commit")
    expect(page.locator("#history li")).to_have_count(1)


def test_the_replay_and_the_reports_wait_go_on_after_a_moment_offline(visit, asha, ben):
    match = play_on(new_match(asha, ben))
    page = go(visit(asha), f"{match.get_absolute_url()}?at=0")
    page.context.set_offline(True)
    page.click("#forward")
    expect(page.locator("#connection")).to_have_text("Reconnecting…")
    page.context.set_offline(False)
    expect(page).to_have_url(re.compile("at=1$"))

    go(page, f"{match.get_absolute_url()}report/")
    page.context.set_offline(True)
    expect(page.locator("#connection")).to_have_text("Reconnecting…")
    wait_until(lambda: reviews.make_next() or Review.objects.filter(due=None).exists())
    page.context.set_offline(False)
    expect(page.locator("#summary")).to_contain_text("luck")


def test_the_replay_changes_the_address_less_often_than_safari_allows(visit, asha, ben):
    match = play_on(new_match(asha, ben, game="barakatta"), 40)
    page = go(visit(asha), f"{match.get_absolute_url()}?at=0")
    page.evaluate("""() => {
        window.changes = [];
        navigation.addEventListener("currententrychange", () => changes.push(performance.now()));
    }""")
    for step in range(1, 16):
        page.click("#forward")
        expect(page.locator("#log .shown")).to_have_attribute("value", str(step))
    expect(page).to_have_url(re.compile("at=15$"))
    expect_still(page)
    changes = page.evaluate("changes")
    assert (changes[-1] - changes[0]) / (len(changes) - 1) > 30_000 / 100

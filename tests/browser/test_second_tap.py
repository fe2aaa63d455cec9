"""A control that appears under a finger does not take that finger's second tap.

The page's clock is stopped, so the time between two taps is exact however busy the machine is.
"""

from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.support.browser import FINGER, expect_version, go
from tests.support.matches import barakatta, load_dice, log, new_match


def open_with_a_stopped_clock(page, match):
    page.clock.install()
    go(page, match)
    page.clock.pause_at(datetime.now(UTC) + timedelta(seconds=1))
    page.evaluate("window.sent = 0; addEventListener('submit', () => sent++, true)")
    return page


def centre(control):
    box = control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def at_one_device(visit, user):
    match = load_dice(new_match(user, user), "roll 1 1", "roll 2 2", "roll 1 2")
    return open_with_a_stopped_clock(visit(user, **FINGER), match)


@pytest.mark.parametrize("control", ["#throw", "#tray", "Space"])
def test_at_one_device_a_second_tap_does_not_throw_for_the_next_player(visit, asha, control):
    page = at_one_device(visit, asha)
    spot = None if control == "Space" else centre(page.locator(control))

    def tap(slip=0):
        return page.touchscreen.tap(spot[0] + slip, spot[1]) if spot else page.keyboard.press("Space")

    tap()
    expect_version(page, 1)
    for wait in (150, 250, 400):
        page.clock.run_for(wait)
        expect(page.locator("#throw[name]")).to_be_enabled()
        tap(slip=15)
        assert page.evaluate("sent") == 1
    page.clock.run_for(150)
    tap()
    expect_version(page, 2)


def test_a_tap_somewhere_else_is_not_slowed(visit, asha):
    page = at_one_device(visit, asha)
    page.touchscreen.tap(*centre(page.locator("#tray")))
    expect_version(page, 1)
    page.clock.run_for(100)
    page.touchscreen.tap(*centre(page.locator("#throw")))
    expect_version(page, 2)


def test_a_coin_and_its_landing_each_take_one_tap_of_two(visit, asha, ben):
    match = barakatta(asha, ben, near=[2, 14], far=[0, 0], thrown=[5, 3])
    page = open_with_a_stopped_clock(visit(asha, **FINGER), match)
    usual = page.inner_text("#prompt")
    coin = centre(page.locator("#pieces .piece[data-at='2']"))
    page.touchscreen.tap(*coin)
    page.clock.run_for(200)
    page.touchscreen.tap(*coin)
    expect(page.locator(".chosen")).to_have_count(1)
    assert "Tap a glowing coin" in usual
    expect(page.locator("#prompt")).to_contain_text("Tap the box")

    landing = centre(page.locator(".target", has_text="+3"))
    page.touchscreen.tap(*landing)
    expect_version(page, 3)
    page.clock.run_for(200)
    expect(page.locator("#pieces .movable[data-at='5']")).to_be_visible()
    page.touchscreen.tap(*landing)
    assert (page.evaluate("sent"), log(match)[2:]) == (1, ["move 3 from 2"])
    expect(page.locator("#prompt")).not_to_contain_text("Tap the box")

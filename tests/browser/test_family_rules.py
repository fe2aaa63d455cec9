"""Doubles and long dice at the board."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, expect_still, expect_version, go
from tests.support.matches import append, load_dice, log, new_match

from .actions import violations


def with_a_double(asha, ben, doubles):
    start = {"coins": [[3, 17, 17], [2, 18, 18]], "killed": [True, True], "turn": 0}
    options = {"coins": 3, "doubles": doubles, "passing": "wall"}
    return append(new_match(asha, ben, game="ashta_chamma", options=options, start=start), "throw 2")


def test_a_double_is_one_thing_to_tap_and_a_wall_is_drawn(visit, asha, ben):
    match = with_a_double(asha, ben, "bound")
    page = go(visit(asha, viewport=PHONE), match)
    expect(page.locator(".piece.double")).to_have_count(2)
    expect(page.locator(".piece.double[data-seat='1'] .bricks")).to_be_visible()
    assert violations(page) == []
    page.locator(".piece.double.movable").click()
    expect_version(page, 2)
    expect_still(page)
    assert log(match)[1] == "double 2 from 17"
    expect(page.locator(".piece.double[data-seat='0']")).to_have_count(1)


@pytest.mark.parametrize(("steps", "action"), [("+1", "double 2 from 17"), ("+2", "move 2 from 17")])
def test_a_loose_double_offers_both_of_its_moves(visit, asha, ben, steps, action):
    match = with_a_double(asha, ben, "loose")
    page = go(visit(asha, viewport=PHONE), match)
    page.locator(".piece.double.movable").click()
    page.locator(".target", has_text=steps).click()
    expect_version(page, 2)
    assert log(match)[1] == action


def test_long_dice_are_thrown_and_shown(visit, asha, ben):
    match = load_dice(new_match(asha, ben, game="barakatta", options={"dice": "long"}), "throw 3")
    page = go(visit(asha, viewport=PHONE), match)
    page.locator("#throw").click()
    expect(page.get_by_role("img", name="The dice show 3").locator("use")).to_have_count(2)

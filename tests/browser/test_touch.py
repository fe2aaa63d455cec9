"""Playing on the board itself."""

import re

from playwright.sync_api import expect

from tests.support.browser import FINGER, expect_still, expect_version, go
from tests.support.matches import barakatta, load_dice, log, new_match
from tests.support.services import wait_until


def coin(page, place):
    return page.locator(f"#pieces .piece[data-at='{place}']")


def test_one_tap_moves_where_there_is_no_doubt_and_two_where_there_is(visit, asha, ben):
    match = barakatta(asha, ben, near=[1, 2, 20], far=[0, 0, 0], thrown=[5, 1, 3])
    page = go(visit(asha, **FINGER), match)
    coin(page, 2).tap()
    expect(page.locator(".target")).to_have_text(["+1", "+3", "+5"])
    page.locator(".target", has_text="1").tap()
    expect_version(page, 4)
    coin(page, 20).tap()
    expect_version(page, 5)
    assert log(match)[3:] == ["move 1 from 2", "move 3 from 20"]


def test_pointing_previews_the_path_and_the_kill(visit, asha, ben):
    page = go(visit(asha), barakatta(asha, ben, near=[0, 4], far=[0, 19], thrown=[3]))
    coin(page, 4).hover()
    expect(page.locator(".target.kills")).to_have_count(1)
    assert len(page.get_attribute(".trail", "points").split()) == 4


def test_touching_explains_a_stuck_coin_and_a_special_square(visit, asha, ben):
    page = go(visit(asha, **FINGER), barakatta(asha, ben, near=[0, 4, 22], far=[0, 0, 0], thrown=[3]))
    coin(page, 22).tap()
    expect(page.locator("#caption")).to_have_text("3: It cannot go through the gate until you have killed a coin.")
    go(page, new_match(asha, ben)).tap(".at-maze")
    expect(page.locator("#caption")).to_have_text("The Maze: go back to 39.")


def test_a_doomed_move_warns_and_a_reversal_rewinds_with_its_reason(visit, asha, ben):
    match = barakatta(asha, ben, near=[10, 18], far=[0, 0], thrown=[12, 3])
    page = go(visit(asha, reduced_motion="no-preference"), match)
    coin(page, 10).click()
    page.locator(".target.risky").click()
    expect(page.locator(".ask:visible")).to_contain_text("your coins would go back")
    assert len(log(match)) == 2
    page.get_by_role("button", name="Move anyway").click()
    page.wait_for_function("() => document.querySelector('.rewinding')")
    expect(page.locator("#caption")).to_have_text(
        "No coin can use the 12. The coins go back to where they were before this turn."
    )
    expect_still(page)
    expect(coin(page, 10)).to_be_visible()


def test_an_unplayable_throw_and_resigning_ask_first(visit, asha, ben):
    match = barakatta(asha, ben, near=[13, 20], far=[0, 0], thrown=[12, 2])
    page = go(visit(asha), match)
    page.get_by_role("button", name="Give up").click()
    page.get_by_role("button", name="Keep playing").click()
    page.get_by_role("button", name="No coin can use 12").click()
    page.get_by_role("button", name="Choose it anyway").click()
    expect_version(page, 3)
    page.get_by_role("button", name="Give up").click()
    page.get_by_role("button", name="Yes, give up").click()
    expect(page.locator("#prompt")).to_have_text("ben won! asha gave up.")
    assert log(match)[2:] == ["forfeit 12", "resign 0"]


def test_forced_moves_and_throws_are_played_as_the_account_prefers(visit, asha, ben):
    match = load_dice(barakatta(asha, ben, near=[0, 0], far=[0, 0]), "throw 3")
    page = go(visit(asha), match)
    page.get_by_text("Speed and sound").click()
    page.get_by_label("Throw for me").check()
    expect_version(page, 2)
    assert list(match.actions.values_list("text", "source")) == [
        ("throw 3", "preference"),
        ("move 3 from 0", "preference"),
    ]
    page.get_by_role("button", name="No sound").click()
    wait_until(lambda: type(asha).objects.filter(pk=asha.pk, auto_throw=True, sound=False).exists())


def test_a_piece_hops_square_by_square_with_a_beat_for_each_goose(visit, asha, ben):
    match = load_dice(new_match(asha, ben, start={"squares": [10, 0], "turn": 0}), "roll 1 3")
    page = go(visit(asha, reduced_motion="no-preference"), match)
    page.evaluate("""() => {
        window.seen = [];
        const note = ({ target }) => seen.push(target.id === "caption" ? target.textContent : "hop");
        const observer = new MutationObserver((changes) => changes.forEach(note));
        observer.observe(pieces, { subtree: true, attributeFilter: ["transform"] });
        observer.observe(caption, { childList: true });
    }""")
    page.keyboard.press("Space")
    expect(page.locator("#players")).to_contain_text("on 22")
    assert page.evaluate("seen") == [*["hop"] * 4, "A goose! Move again"] * 2 + ["hop"] * 4


def test_a_turn_shows_in_the_tab_is_announced_once_and_keeps_the_focus(visit, asha, ben):
    match = load_dice(new_match(asha, ben), "roll 1 1")
    mover, waiter = go(visit(asha), match), go(visit(ben), match)
    waiter.evaluate("window.region = announcer")
    expect(waiter).not_to_have_title(re.compile("Your turn"))
    mover.focus("#throw")
    mover.keyboard.press("Enter")
    expect(waiter).to_have_title(re.compile("Your turn"))
    expect(waiter.locator("link[rel=icon]")).to_have_attribute("href", re.compile("turn.svg"))
    said = "asha rolled 1 and 1. The piece goes to 2. Your turn. Roll the dice."
    expect(waiter.locator("#announcer p")).to_have_text([said])
    assert waiter.evaluate("region.isConnected")
    expect_version(mover, 1)
    expect(mover.locator("#throw")).to_be_focused()

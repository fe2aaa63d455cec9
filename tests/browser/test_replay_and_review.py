import json
import re

import pytest
from playwright.sync_api import expect

from accounts.models import User
from games.services.restoring import renew_dice
from tests.support.browser import expect_version, follow, go, open_replay, wait_until_live
from tests.support.matches import append, barakatta, fresh, log, new_match, play_on
from tests.support.server import Server

from .actions import play, tap

ROLLS = ("roll 6 3", "roll 1 1", "roll 1 1", "roll 1 1")


def expect_at(page, version, standing):
    expect(page.locator("#players .seat-0 small")).to_have_text(standing)
    expect(page).to_have_url(re.compile(f"at={version}$" if version is not None else "/$"))


def test_replay_by_buttons_keys_slider_log_and_autoplay(visit, asha, ben):
    page = open_replay(go(visit(), append(new_match(asha, ben), *ROLLS, "resign 1")))
    page.get_by_role("link", name="To the start").click()
    expect_at(page, 0, "at the start")
    page.keyboard.press("ArrowRight")
    expect_at(page, 1, "on 26")
    page.get_by_role("slider").fill("3")
    expect_at(page, 3, "on 28")
    page.get_by_role("link", name="ben rolled 1 and 1. The piece goes to 2.").click()
    expect_at(page, 2, "on 26")
    page.reload()
    page.get_by_role("button", name="Show all the steps").click()
    expect_at(page, None, "on 28")
    expect(page.locator("#prompt")).to_have_text("asha won! ben gave up.")


def test_looking_back_outlasts_a_move_and_a_restart(visit, own_server, asha, ben):
    match = append(new_match(asha, ben), *ROLLS)
    mover, looker = (go(visit(user, server=own_server), match) for user in (asha, ben))
    open_replay(looker).get_by_role("slider").fill("1")
    expect_at(looker, 1, "on 26")
    mover.click("#throw")
    expect_version(looker, 5)
    own_server.restart()
    wait_until_live(looker)
    expect_at(looker, 1, "on 26")
    looker.get_by_role("link", name="Back to now").click()
    expect_at(looker, None, mover.locator("#players .seat-0 small").text_content())
    expect(looker.locator("#throw")).to_be_visible()


@pytest.mark.parametrize("own_server", [Server], indirect=True, ids=["with reviews"])
def test_from_the_report_to_the_worst_move_and_on_from_there(visit, own_server, asha, ben):
    User.objects.update(auto_move=False, auto_earned=False)
    match = append(barakatta(asha, ben, near=[0, 4], far=[0, 19], thrown=[3]), "move 3 from 0", "resign 0")
    page = go(visit(asha, server=own_server), match)
    expect(page.locator("#verdict")).to_contain_text("It ended when asha gave up", timeout=40_000)
    follow(page.get_by_role("link", name="Luck or skill?"))
    follow(page.locator(".chart a").nth(1))
    expect(page.locator("#past")).to_contain_text("asha threw 3")
    page.go_back()
    follow(page.get_by_role("link", name="Learn from 1 mistake"))
    page.click(".movable[data-at='0']")
    expect(page.locator("#prompt")).to_contain_text("That is what was played in the match.")
    follow(page.get_by_role("link", name="Try again"))
    page.click(".movable[data-at='4']")
    expect(page.locator("#prompt")).to_contain_text("You found it!")
    follow(page.get_by_role("link", name="See why"))
    expect(page.locator("#reason")).to_contain_text("A kill was possible")
    follow(page.get_by_role("button", name="Practise from here"))
    wait_until_live(page)
    page.click(".movable[data-at='4']")
    expect(page.locator("#log")).to_contain_text("coin is killed")
    page.click("#throw")
    expect_version(page, 3)
    assert len(log(match)) == 3


def test_the_browser_checks_the_dice_and_a_changed_throw_is_caught(visit, asha, ben, tmp_path):
    User.objects.update(auto_move=False, auto_earned=False)
    match = new_match(asha, ben, game="barakatta")
    pages = [go(visit(user), match) for user in (asha, ben)]
    play(match, pages, tap, actions=1)
    match = append(play_on(fresh(match), 40), "resign 0")
    page = pages[0]
    page.goto(f"{match.get_absolute_url()}dice/")
    expect(page.locator(".finding.holds")).to_have_count(5)
    expect(page.locator("#own-check")).to_contain_text("The salt of asha is the one that this browser sent.")
    assert len(match.seats.get(number=0).salt) == 32

    match.seats.filter(number=0).update(salt="abc")
    with page.expect_download() as download:
        page.reload()
        expect(page.locator("#own-check")).to_contain_text("The salt of asha is not the one")
        match.seats.filter(number=0).update(salt=page.evaluate("JSON.parse(Object.values(localStorage)[0]).salts[0]"))
        page.get_by_role("link", name="Download the record").click()
    record = json.loads(download.value.path().read_text())

    def check(record):
        (file := tmp_path / "record.json").write_text(json.dumps(record))
        page.goto("/records/new/")
        page.set_input_files("[type=file]", file)
        follow(page.get_by_role("button", name="Open it"))
        follow(page.get_by_role("link", name="Check the dice"))

    check(record)
    expect(page.locator(".finding.holds")).to_have_count(3)
    other = "throw 2" if record["actions"][0] != "throw 2" else "throw 3"
    check({**record, "actions": [other]})
    expect(page.locator(".finding.fails")).to_have_text([re.compile("action 1")] * 2)


def test_an_open_page_salts_the_dice_anew_after_a_restore_and_checks_both_periods(visit, asha, ben):
    # With ben in the Prison, the next turn is asha's too.
    match = new_match(asha, ben, start={"squares": [1, 52], "held": [False, True], "turn": 0})
    page = go(visit(asha), match)
    page.click("#throw")
    expect_version(page, 1)
    renew_dice()
    expect(page.locator("#match")).to_have_attribute("data-unsalted", "0")
    page.click("#throw")
    expect_version(page, 2)
    match = fresh(match) if fresh(match).finished else append(match, "resign 1")
    assert len({match.later[0]["salts_before"][0], match.seats.first().salt, "", None}) == 4
    page.goto(f"/matches/{match.pk}/dice/")
    expect(page.locator("#own-check .holds")).to_have_count(6)
    expect(page.locator("#own-check")).to_contain_text("saw the new commitment for action 2 onwards")
    expect(page.locator("#own-check .fails")).to_have_count(0)

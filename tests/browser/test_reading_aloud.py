"""Reading aloud, with a recording stand-in for the browser's voices."""

import json
from pathlib import Path

from playwright.sync_api import expect

from accounts.models import User
from tests.support.browser import FINGER, expect_version, follow, go
from tests.support.matches import append, barakatta, load_dice, new_match
from tests.support.services import wait_until

STAND_IN = Path(__file__).with_name("recording_voice.js").read_text()
LOCAL = {"name": "local", "lang": "en_IN", "localService": True}
REMOTE = {"name": "remote", "lang": "en-US", "localService": False, "default": True}
DUTCH = {"name": "dutch", "lang": "nl-NL", "localService": True}
LESSON = "/learn/barakatta/"


def with_voices(page, voices=(REMOTE, DUTCH, LOCAL), needs_tap=False, is_slow=False):
    page.add_init_script(f"({STAND_IN})({json.dumps({'voices': voices, 'needsTap': needs_tap, 'isSlow': is_slow})})")
    return page


def listener(user, **preferences):
    User.objects.filter(pk=user.pk).update(read_aloud=True, **preferences)
    return user


def said(page, count):
    """Waits for this many lines. None may use another voice, wait in the browser's queue or beat the dice."""
    page.wait_for_function("(count) => speech.said.length >= count", arg=count)
    speech = page.evaluate("({ ...speech, now: null, end: null })")
    assert (set(speech["used"]) - {"local"}, speech["queued"], speech["early"]) == (set(), 0, [])
    return speech["said"]


def play(page, match, *actions):
    """The server does not hear of moves that a test stores, so the page asks for them."""
    append(match, *actions)
    page.evaluate("document.dispatchEvent(new CustomEvent('live:poll', { detail: {} }))")


def headline(page):
    return page.text_content("#prompt b")


def test_a_turn_is_read_in_step_with_its_animation_and_not_announced_as_well(visit, asha, ben):
    match = load_dice(new_match(asha, ben, start={"squares": [11, 0], "turn": 0}), "roll 1 2")
    page = go(with_voices(visit(listener(asha), reduced_motion="no-preference")), match)
    before = headline(page)
    page.click("#throw")
    assert said(page, 4) == [before, "3", page.text_content("#caption"), headline(page)]
    expect(page.locator("#announcer p")).to_have_count(0)


def test_remote_and_foreign_voices_are_refused_and_a_late_one_is_used(visit, asha, ben):
    match = new_match(asha, ben)
    page = go(with_voices(visit(listener(ben)), [REMOTE, DUTCH]), match)
    play(page, match, "roll 1 2")
    expect(page.locator("#no-voice")).to_be_visible()
    expect(page.locator("#announcer p")).to_have_count(1)
    assert said(page, 0) == []
    page.evaluate("(voice) => speech.voices.push(voice)", LOCAL)
    assert said(page, 1) == [headline(page)]
    expect(page.locator("#no-voice")).to_be_hidden()


def test_a_spectator_hears_no_stale_throw(visit, asha, ben, chitra):
    match = new_match(asha, ben)
    page = go(with_voices(visit(listener(chitra)), is_slow=True), match)
    (first,) = said(page, 1)
    play(page, match, "roll 1 2", "roll 2 2")
    expect_version(page, 2)
    assert said(page, 2) == [first, "4"]
    assert page.evaluate("speech.cut") == [first]


def test_catching_up_and_looking_back_give_only_the_turn(visit, asha, ben):
    match = append(new_match(asha, ben), "roll 1 2")
    page = with_voices(visit(listener(asha)))
    # The move is made after the page is drawn, and before its socket opens.
    page.route("**/match.js", lambda route: (append(match, "roll 2 2"), route.continue_()), times=1)
    go(page, match)
    expect_version(page, 2)
    assert said(page, 2)[1:] == [headline(page)]
    page.click("#story summary")
    page.click("#log li:last-child a")
    expect(page.locator(".looking-back")).to_have_count(1)
    play(page, match, "roll 2 2")
    assert said(page, 3)[2:] == [headline(page)]


def test_a_forced_move_waits_for_the_throw_to_be_said(visit, asha, ben):
    match = load_dice(barakatta(asha, ben, near=[0, 0], far=[0, 0]), "throw 3")
    page = go(with_voices(visit(listener(asha, speed="instant")), is_slow=True), match)
    page.click("#throw")
    assert said(page, 2)[1] == "3"
    expect_version(page, 1)
    page.evaluate("speech.end()")
    assert said(page, 3)[2] == headline(page)
    expect_version(page, 2)


def test_a_visitor_on_ios_hears_each_step_of_a_lesson_after_a_tap(visit):
    page = with_voices(visit(**FINGER), needs_tap=True)
    page.goto(LESSON)
    assert said(page, 0) == []
    page.tap("#read-aloud")
    assert page.inner_text("#lesson p") in said(page, 1)[0]
    page.tap("#throw")
    assert said(page, 3)[1].isdigit()
    expect(page.locator("#prompt")).to_have_attribute("aria-live", "off")
    expect(page.locator("#onward")).to_be_visible()
    page.wait_for_function("(text) => speech.said.includes(text)", arg=page.text_content("#prompt p > span").strip())
    follow(page.locator("#onward"))
    expect(page.locator("#read-aloud")).to_have_attribute("aria-pressed", "true")
    assert said(page, 0) == []
    page.tap("#lesson h1")
    (task,) = said(page, 1)
    assert page.inner_text("#lesson p") in task


def test_a_visitors_choice_follows_them_from_the_lesson_into_a_match(visit):
    page = with_voices(visit())
    page.goto(LESSON)
    page.click("#read-aloud")
    follow(page.locator("#skip"))
    follow(page.locator("main button.primary"))
    assert said(page, 1)
    wait_until(User.objects.filter(read_aloud=True).exists)


def test_the_switch_is_off_at_first_and_is_kept_on_the_account(visit, asha, ben):
    page = go(with_voices(visit(asha), []), new_match(asha, ben))
    expect(page.locator("#read-aloud")).to_have_attribute("aria-pressed", "false")
    page.click("#read-aloud")
    wait_until(User.objects.filter(pk=asha.pk, read_aloud=True, sound=True, auto_move=True).exists)
    page.goto("/settings/")
    expect(page.locator("[name=read_aloud]")).to_be_checked()
    expect(page.locator("#no-voice")).to_be_visible()
    page.goto(LESSON)
    page.click("#read-aloud[aria-pressed=true]")
    wait_until(User.objects.filter(pk=asha.pk, read_aloud=False).exists)

"""One whole match of each game. Every other browser test starts from a set position."""

import os
import re
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from accounts.models import User
from games.models import Match
from tests.support.browser import (
    PHONE,
    follow,
    go,
    start,
    wait_for_match,
    wait_until_live,
)
from tests.support.languages import said
from tests.support.matches import begin_again, fresh, numbered_seed
from tests.support.server import ROOT, Server

from .actions import check_the_dice, play, reopen, sign_up, tap

SHORT_SEEDS = {"goose": 976, "barakatta": 1918, "ashta_chamma": 2382}
"""With these, seat 0 begins, and players who `tap` finish soon."""


def with_short_dice(match, pages):
    User.objects.update(auto_move=False, auto_earned=False)
    return reopen(begin_again(match, numbered_seed(SHORT_SEEDS[match.game])), pages)


def challenge_ben(asha, ben, game):
    start(asha, game, "Family or friends")
    asha.get_by_label("Who do you want to play?").fill("ben")
    if game == "Barakatta":
        asha.get_by_role("radio", name="Short").check()
        asha.locator("summary:visible", has_text="own rules").click()
        asha.locator("[name=barakatta-coins]").select_option("two")
    follow(asha.get_by_role("button", name="Make the challenge"))
    ben.get_by_role("button", name="Accept").click()
    for page in (asha, ben):
        wait_for_match(page)
    return with_short_dice(Match.objects.get(), [asha, ben])


def test_goose_from_sign_up_to_history_through_a_reload_and_a_restart(visit, own_server):
    asha, ben = pages = [visit(server=own_server), visit(server=own_server, viewport=PHONE)]
    sign_up(asha, "Asha")
    sign_up(ben, "Ben")
    match = challenge_ben(asha, go(ben, "/rules/goose/"), "Goose")
    play(match, pages, tap, actions=1)
    asha.reload()
    own_server.kill()
    for page in pages:
        expect(page.locator("#connection")).to_have_text("Reconnecting…")
    own_server.start()
    for page in pages:
        wait_until_live(page)
        expect(page.locator("#connection")).to_be_empty()
    play(match, pages, tap)

    record = check_the_dice(asha, match)
    for page, rival in [(asha, "Ben"), (ben, "Asha")]:
        page.click(".menu summary")
        follow(page.get_by_role("link", name="My history"))
        follow(page.get_by_role("link", name=f"Goose with {rival}"))
        expect(page.locator("#log li")).to_have_count(len(record.actions))


def test_barakatta_from_the_challenge_to_the_end(visit, asha, ben):
    pages = [go(visit(asha), "/"), go(visit(ben, viewport=PHONE), "/")]
    play(match := challenge_ben(*pages, "Barakatta"), pages, tap)
    expect(pages[fresh(match).winner].locator("#prompt")).to_contain_text("You won!")
    assert check_the_dice(pages[0], match).rules.name == "barakatta"


@pytest.fixture
def from_a_wheel(tmp_path, transactional_db):
    """A server of the installed package, which was built where there is no gettext."""
    bare = {"PATH": "", "HOME": str(tmp_path)}
    python, site = [sys.executable, "-m"], tmp_path / "site"
    subprocess.run([*python, "build", "--wheel", "--no-isolation", "--outdir", tmp_path, ROOT], env=bare, check=True)
    install = ["pip", "install", "--quiet", "--no-deps", "--no-index", "--no-compile", "--target", site]
    subprocess.run([*python, *install, *tmp_path.glob("*.whl")], env=bare, check=True)
    server = Server(PYTHONPATH=os.pathsep.join([str(site), str(ROOT)]), PATH="")
    server.program = [sys.executable, site / "bin/thinnai"]
    assert not list(site.rglob("*.po"))
    with server:
        yield server
    assert list(site.glob("config/__pycache__/settings.*"))


def test_ashta_chamma_in_telugu_and_dutch_from_an_installed_wheel(visit, from_a_wheel, asha):
    member, guest = visit(asha, from_a_wheel, locale="nl-NL"), visit(server=from_a_wheel, viewport=PHONE)
    member.goto("/challenges/new/?ashta_chamma-coins=2")
    member.get_by_role("radio", name=re.compile("^Ashta Chamma")).check()
    follow(member.get_by_role("button", name=said("nl", "Make the challenge")))
    guest.goto(member.url)
    follow(guest.get_by_role("link", name="తెలుగు"))
    guest.get_by_label(said("te", "What is your name?")).fill("అమ్మమ్మ")
    follow(guest.get_by_role("button", name=said("te", "Accept"), exact=True))
    pages, match = [member, guest], Match.objects.get()
    wait_for_match(member)
    play(with_short_dice(match, pages), pages, tap)

    winner = fresh(match).winner
    for seat, (page, language) in enumerate(zip(pages, ["nl", "te"], strict=True)):
        ending = "You won!" if seat == winner else "Well played! Maybe you will win next time."
        expect(page.locator("#prompt")).to_contain_text(said(language, ending))
        expect(page.locator("#announcer")).to_contain_text(said(language, ending))
        expect(page.locator("#log")).to_contain_text(
            said(language, "%(name)s’s gate opens.") % {"name": match.seats.get(number=winner).name}
        )
        expect(page.locator("#log")).not_to_contain_text("threw")
    assert check_the_dice(visit(server=from_a_wheel), match).rules.name == "ashta_chamma"

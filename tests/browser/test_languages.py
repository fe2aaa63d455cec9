"""Two languages at one table, and every language on a small phone."""

import os
import subprocess
import sys

import pytest
from django.conf import settings
from playwright.sync_api import expect

from accounts.models import User
from games.models import Match
from tests.accounts.i18n.test_languages import said
from tests.support.browser import PHONE, follow, go, wait_for_match
from tests.support.matches import barakatta, fresh, new_match
from tests.support.server import ROOT, Server
from tests.support.tour import pages_to_see

from .test_whole_matches import play, tap

CLIPPED = r"""[...document.querySelectorAll("body :not(svg *, .brand, .brand *, select, option, input, textarea)")]
    .filter((each) => each.checkVisibility() && !each.closest(".unseen, .shapes, .skip"))
    .filter((each) => each.textContent.trim() && !/WWW|MMM/.test(each.textContent))
    .filter((each) => {
        const box = each.getBoundingClientRect();
        const isCut = each.clientWidth && each.scrollWidth > each.clientWidth + 1;
        return box.right > innerWidth + 1 || box.left < -1 || isCut;
    })
    .map((each) => each.textContent.trim().replace(/\s+/g, " ").slice(0, 50))"""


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
    assert list(site.glob("config/__pycache__/settings.*")) or os.environ.get("PYTHONDONTWRITEBYTECODE")


# The dice are real, so a match may be long.
@pytest.mark.timeout(900)
def test_a_telugu_guest_and_a_dutch_member_play_one_match_from_an_installed_wheel(visit, from_a_wheel, asha):
    member, guest = visit(asha, from_a_wheel, locale="nl-NL"), visit(server=from_a_wheel, viewport=PHONE)
    member.goto("/challenges/new/?game=ashta_chamma&ashta_chamma-coins=2")
    follow(member.get_by_role("button", name=said("nl", "Make the challenge")))
    guest.goto(member.url)
    follow(guest.get_by_role("link", name="తెలుగు"))
    guest.get_by_label(said("te", "What shall we call you?")).fill("అమ్మమ్మ")
    User.objects.update(auto_move=False, auto_earned=False)
    follow(guest.get_by_role("button", name=said("te", "Accept"), exact=True))
    User.objects.update(auto_move=False, auto_earned=False)
    pages, match = [member, guest], Match.objects.get()
    wait_for_match(member)
    play(match, [member, go(guest, match)], tap)

    winner = fresh(match).winner
    for seat, (page, language) in enumerate(zip(pages, ["nl", "te"], strict=True)):
        ending = "You won!" if seat == winner else "Well played, and better luck next time."
        expect(page.locator("#prompt")).to_contain_text(said(language, ending))
        expect(page.locator("#announcer")).to_contain_text(said(language, ending))
        expect(page.locator("#log")).to_contain_text(
            said(language, "%(name)s’s gate opens.") % {"name": match.seats.get(number=winner).name}
        )
        expect(page.locator("#log")).not_to_contain_text("threw")


@pytest.mark.parametrize("language", [code for code, _ in settings.LANGUAGES if code != "en"])
def test_nothing_is_clipped_on_a_phone(visit, asha, ben, chitra, dev, language):
    User.objects.update(auto_earned=False)
    clipped = {}
    for user, paths in pages_to_see(asha, ben, chitra, dev).items():
        page = visit(user, viewport=PHONE, locale=language, java_script_enabled=False)
        for path in set(paths) - {"/host/"}:
            page.goto(path)
            page.evaluate("document.querySelectorAll('main details').forEach((each) => (each.open = true))")
            clipped |= dict.fromkeys(page.evaluate(CLIPPED), path)
    assert not clipped, "\n".join(f"{path}: {text}" for text, path in clipped.items())
    page = visit(asha, viewport=PHONE, locale=language)
    for match in (new_match(asha, ben, chitra, dev), barakatta(asha, ben, near=[0, 4], far=[0, 0], thrown=[5, 1])):
        go(page, match)
        for part in (".stage", "#throw"):
            expect(page.locator(part)).to_be_in_viewport(ratio=1)

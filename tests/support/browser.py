"""Real Chromium, and the things that a person does in it."""

import os
import re
import shutil
from contextlib import contextmanager
from tempfile import TemporaryDirectory

from django.conf import settings
from playwright.sync_api import expect, sync_playwright

from .sockets import session_of

PHONE, DESKTOP = {"width": 360, "height": 640}, {"width": 1280, "height": 800}
FINGER = {"viewport": PHONE, "has_touch": True, "is_mobile": True}
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
expect.set_options(timeout=15_000)


def find_chromium():
    """The headless shell opens a page with a third of the work, because it draws no window."""
    names = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome"]
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium(*flags):
    """Its home is in memory. A home's first HTTPS page waits for a certificate store to be made, with 12 fsyncs,
    which on a disk that is busy with a new machine's installs can outlast a test's patience."""
    memory = "/dev/shm" if os.path.isdir("/dev/shm") else None
    with TemporaryDirectory(dir=memory, ignore_cleanup_errors=True) as home, sync_playwright() as playwright:
        variables = {**os.environ, "HOME": home, "XDG_DATA_HOME": home}
        browser = playwright.chromium.launch(
            executable_path=find_chromium(), args=[*QUIET, "--no-first-run", *flags], env=variables
        )
        yield browser
        browser.close()


def new_page(browser, server, user=None, **options):
    """A browser of its own, with no animation unless `reduced_motion` says otherwise."""
    defaults = {
        "viewport": DESKTOP,
        "reduced_motion": "reduce",
        "service_workers": "block",
        "base_url": server.url,
    }
    context = browser.new_context(**{**defaults, **options})
    context.set_default_timeout(20_000)
    if user:
        context.add_cookies([{"name": settings.SESSION_COOKIE_NAME, "value": session_of(user), "url": server.url}])
    return context.new_page()


def go(page, where):
    """Open a path, a match or a challenge, and wait for its socket."""
    page.goto(where if isinstance(where, str) else where.get_absolute_url())
    wait_until_live(page)
    return page


def follow(control):
    """Click a link or a button that leaves the page, and wait for the next one to load.

    A bare click returns sooner: the new page's scripts have not run, and Chromium may refuse a reload.
    """
    with control.page.expect_navigation():
        control.click()


def wait_until_live(page):
    page.wait_for_selector("body[data-live]", state="attached")


def wait_for_match(page):
    """For a page that goes to its match by itself. `wait_for_url` would fail if one navigation replaced another."""
    page.wait_for_selector("body[data-live] #match", state="attached")


def start(page, game, with_whom):
    """From the header, as far as the form that starts a match."""
    follow(page.get_by_role("link", name="Play", exact=True))
    page.get_by_role("radio", name=re.compile(f"^{game}")).check()
    follow(page.get_by_role("button", name=with_whom))


def open_replay(page):
    page.click("#story summary")
    return page


def version_on(page):
    return int(page.get_attribute("#match", "data-version"))


def expect_version(page, version):
    expect(page.locator("#match")).to_have_attribute("data-version", str(version))


def expect_still(page):
    expect(page.locator("#match.animating")).to_have_count(0)

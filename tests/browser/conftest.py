import os

import pytest

from tests.support.browser import chromium, find_chromium, new_page


@pytest.fixture(scope="session")
def _browser():
    if not find_chromium():
        pytest.skip("Needs Chromium on PATH: `apt install chromium-headless-shell`, or your system's equivalent.")
    # Playwright keeps an event loop on this thread, which Django mistakes for async code.
    os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"
    with chromium() as browser:
        yield browser


@pytest.fixture
def visit(_browser, request, transactional_db):
    """Gives a page in a new browser. A script error, a CSP breach or another host fails the test."""
    faults = []

    def visit(user=None, server=None, **options):
        server = server or request.getfixturevalue("server")
        page = new_page(_browser, server, user, **options)
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        page.on("request", lambda sent: f":{server.port}/" in sent.url or faults.append(sent.url))
        return page

    yield visit
    for context in _browser.contexts:
        context.close()
    assert faults == []

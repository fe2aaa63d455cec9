import os

import pytest

from tests.support.browser import chromium, find_chromium, new_page

FLAGS = [
    # A test's page is too short-lived to gain from V8's optimising compilers, whose threads would take the other core.
    "--js-flags=--max-opt=1 --single-threaded-gc",
    # A request to another host fails, so `visit` need not be told of every request.
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
]


@pytest.fixture(scope="package")
def _browser():
    """It is closed after the browser tests, because its event loop would break other tests' `async_to_sync`."""
    if not find_chromium():
        pytest.skip("Needs Chromium on PATH: `apt install chromium-headless-shell`, or your system's equivalent.")
    # Playwright keeps an event loop on this thread, which Django mistakes for async code.
    os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"
    with chromium(*FLAGS) as browser:
        yield browser
    del os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"]


@pytest.fixture
def visit(_browser, request, transactional_db):
    """Gives a page in a new browser. A script error, a CSP breach or another host fails the test."""
    faults = []

    def visit(user=None, server=None, **options):
        server = server or request.getfixturevalue("server")
        page = new_page(_browser, server, user, **options)
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        page.on("requestfailed", lambda sent: f":{server.port}/" in sent.url or faults.append(sent.url))
        return page

    yield visit
    for context in _browser.contexts:
        context.close()
    assert faults == []

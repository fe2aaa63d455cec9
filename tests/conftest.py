"""The cast: asha and ben play, chitra and dev join larger tables, and sam is a stranger."""

import os

import pytest
from django.conf import settings
from django.core.cache import cache
from django.core.management import call_command
from django.utils import translation

from accounts.models import User
from tests.settings import services
from tests.support.server import Server, ServerWithoutReviews, migrated_site
from tests.support.services import Postgres, Redis, unused_port

PASSWORD = "six cowrie shells"


def _member(name):
    @pytest.fixture(name=name)
    def member(db):
        return User.objects.create_user(name, password=PASSWORD)

    return member


asha, ben, chitra, dev, sam = map(_member, ["asha", "ben", "chitra", "dev", "sam"])


@pytest.fixture(autouse=True)
def _no_rate_is_used_up():
    cache.clear()


@pytest.fixture(autouse=True)
def _no_language_is_left_active():
    """A request through the test client leaves its language active on this thread."""
    translation.deactivate()


def may_use_the_shared_server(test):
    return not {"server", "visit"}.isdisjoint(test.fixturenames)


@pytest.fixture(scope="session")
def _shared_servers():
    """A list of one while it runs."""
    running = []
    yield running
    for server in running:
        server.__exit__()


@pytest.fixture(autouse=True)
def _no_server_is_left_running(request, _shared_servers, django_db_blocker):
    """A server notes the time in the database every second, which would confuse a test that sets the clock."""
    if _shared_servers and not may_use_the_shared_server(request):
        _shared_servers.pop().__exit__()
        # It went on writing after the last test had emptied the database.
        with django_db_blocker.unblock():
            call_command("flush", interactive=False)


@pytest.fixture
def server(transactional_db, _shared_servers):
    """Tests that follow each other share it. A test fails if the server logs a traceback during it."""
    if not _shared_servers:
        _shared_servers.append(Server().start())
    (server,) = _shared_servers
    before = len(server.log())
    yield server
    assert "Traceback" not in server.log()[before:]


@pytest.fixture
def own_server(request, transactional_db):
    """For a test that stops it, or that needs clocks and the like to run by themselves."""
    with getattr(request, "param", ServerWithoutReviews)(THINNAI_WORKER="yes") as server:
        yield server


def _started(kind, package):
    if not kind.is_installed():
        pytest.skip(f"Needs {kind.needs}: `apt install {package}`, or your system's equivalent.")
    with kind() as service:
        yield service


@pytest.fixture
def postgres():
    yield from _started(Postgres, "postgresql")


@pytest.fixture
def redis():
    yield from _started(Redis, "redis-server")


@pytest.fixture(scope="session")
def django_db_keepdb():
    """The database is a scratch one already, and goes with its folder."""
    return True


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if {"_browser", "server", "own_server", "postgres", "redis"} & set(item.fixturenames):
            item.add_marker(pytest.mark.slow)
    yield
    # Those of the shared server come together, so that it starts once. The fast ones come last, so that all the
    # workers finish at the same time.
    items.sort(key=lambda test: (may_use_the_shared_server(test), bool(test.get_closest_marker("slow"))), reverse=True)


def pytest_runtest_setup(item):
    if os.environ.get("TEST_ON") == "postgres" and not settings.REDIS_URL:
        pytest.skip("Needs PostgreSQL and Redis: `apt install postgresql redis-server`.")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"A skipped test fails in CI: {report.longrepr}"
    return report


@pytest.fixture
def free_port():
    return unused_port()


@pytest.fixture(scope="session")
def django_db_modify_db_settings():
    """Each worker has a database of its own, under the name that its servers use. It starts with its tables made."""
    migrated_site(settings.DATA_DIR, services.get("DATABASE_URL"))

"""The site's own settings, with a scratch data folder and a quick password hash.

With TEST_ON=postgres, the tests start a PostgreSQL and a Redis of their own, and use those.
`make test` does that for the tests that are marked `both_databases`.
"""

import atexit
import gc
import os
import shutil
import tempfile

from tests.support.services import Postgres, Redis

# At its usual pace, the garbage collector takes about a seventh of the tests' time.
gc.set_threshold(50_000)
# NumPy's extra threads gain nothing on such small arrays, and they spin.
os.environ["OPENBLAS_NUM_THREADS"] = "1"
services = {}
# A server that a test starts is handed the test's database. Each pytest worker has its own.
if "THINNAI_TEST_SERVER" not in os.environ:
    for name in [name for name in os.environ if name.startswith("THINNAI_") or name in ("DATABASE_URL", "REDIS_URL")]:
        del os.environ[name]
    os.environ["THINNAI_DATA_DIR"] = tempfile.mkdtemp(prefix="thinnai-test-")
    atexit.register(shutil.rmtree, os.environ["THINNAI_DATA_DIR"], ignore_errors=True)
    if os.environ.get("TEST_ON") == "postgres" and Postgres.is_installed() and Redis.is_installed():
        services = {"DATABASE_URL": Postgres().start(), "REDIS_URL": Redis().start()}
        for name, service in services.items():
            os.environ[name] = service.url
            atexit.register(service.__exit__)

from config.settings import *  # noqa: F403
from config.settings import DATABASES

DATABASES["default"]["TEST"] = {"NAME": DATABASES["default"]["NAME"]}
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # A test stops only the server and never the machine, so nothing is lost without waiting for the disk.
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# On a busy machine, a request may outlast the usual wait.
DRAIN_SECONDS = 45

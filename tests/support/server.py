"""A real `thinnai serve`, on the test's own database."""

import hashlib
import os
import re
import shutil
import subprocess
import sys
import tempfile
from contextlib import nullcontext
from functools import cache
from pathlib import Path

import psutil
from django.conf import settings
from django.core.files import locks

from config import assets

from .services import Postgres

ROOT = Path(__file__).parents[2]
THINNAI = [sys.executable, str(ROOT / "manage.py")]


def environment(**extra):
    shared = {"DJANGO_SETTINGS_MODULE": "tests.settings", "THINNAI_TEST_SERVER": "1", "THINNAI_WORKER": "no"}
    # Without stored bytecode, each process would compile the whole site again.
    unwanted = ("DJANGO_ALLOW_ASYNC_UNSAFE", "PYTHONDONTWRITEBYTECODE")
    inherited = {name: value for name, value in os.environ.items() if name not in unwanted}
    return {**inherited, **shared, "THINNAI_DATA_DIR": str(settings.DATA_DIR), **extra}


class Server:
    program = THINNAI

    def __init__(self, *arguments, port=0, **variables):
        self.arguments, self.port, self.variables = arguments, port, variables
        self.errors = tempfile.TemporaryFile("a+")  # noqa: SIM115
        self.process = None

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def command(self):
        return ["serve", "--port", str(self.port), *self.arguments]

    def start(self):
        """Returns once it listens. After a restart that is on the same port."""
        command = [*self.program, *self.command()]
        self.process = subprocess.Popen(
            command, env=environment(**self.variables), stdout=subprocess.PIPE, stderr=self.errors, text=True
        )
        self.greeting = ""
        while "Ctrl+C" not in self.greeting:
            line = self.process.stdout.readline()
            assert line, f"The server did not start:\n{self.log()}"
            self.greeting += line
        if address := re.search(r"http://\S+:(\d+)/", self.greeting):
            self.port = int(address[1])
        return self

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def restart(self):
        self.kill()
        self.start()

    def children(self):
        return psutil.Process(self.process.pid).children()

    def log(self):
        self.errors.seek(0)
        return self.errors.read()

    def __enter__(self):
        return self.start()

    def __exit__(self, *exception):
        self.kill()
        print(self.log())
        self.errors.close()


class ServerWithoutReviews(Server):
    """A review of each match that ends would take seconds of another core."""

    program = (
        sys.executable,
        "-c",
        "import django; django.setup(); from config.ops import cli, worker; del worker.JOBS['reviews']; cli.main()",
    )


class Worker(Server):
    def command(self):
        return ["worker"]


def thinnai(*arguments, **variables):
    """Run a command to its end. It may fail, but never with a traceback."""
    command = [*THINNAI, *map(str, arguments)]
    run = subprocess.run(command, env=environment(**variables), capture_output=True, text=True, timeout=120)
    assert "Traceback" not in run.stderr, run.stderr
    return run


def fails(*arguments, **variables):
    run = thinnai(*arguments, **variables)
    assert run.returncode != 0
    return run.stderr


def own_site(folder, postgres=None, redis=None):
    """The variables for a site apart from the test's database. It is empty, as at a first start."""
    return {
        "THINNAI_DATA_DIR": str(folder),
        "DATABASE_URL": postgres.url if postgres else "",
        "REDIS_URL": redis.url if redis else "",
    }


@cache
def _migrated(kind):
    """A SQLite file, or a dump of PostgreSQL. It is kept until a migration or a pinned library changes."""
    sources = [*sorted(ROOT.glob("*/migrations/*.py")), ROOT / "requirements.txt"]
    name = hashlib.sha256(b"".join(source.read_bytes() for source in sources)).hexdigest()[:16]
    (kept := ROOT / ".pytest_cache/migrated" / kind).mkdir(parents=True, exist_ok=True)
    with (kept / "lock").open("a") as lock, tempfile.TemporaryDirectory(dir=kept) as scratch:
        locks.lock(lock, locks.LOCK_EX)
        if not (kept / name).exists():
            with Postgres() if kind == "postgres" else nullcontext() as postgres:
                assert thinnai("migrate", **own_site(scratch, postgres)).returncode == 0
                made = postgres.dump(Path(scratch, "dump")) if postgres else Path(scratch, "thinnai.sqlite3")
            made.replace(kept / name)
    return kept / name


def migrated_site(folder, postgres=None, redis=None):
    """As `own_site`, but its tables and static files are made already. That saves seconds."""
    folder.mkdir(exist_ok=True)
    if postgres:
        postgres.load(_migrated("postgres"))
    else:
        shutil.copy(_migrated("sqlite"), folder / "thinnai.sqlite3")
    if folder != settings.DATA_DIR:
        assets.collect()
        shutil.copytree(settings.DATA_DIR / "static", folder / "static")
    return own_site(folder, postgres, redis)

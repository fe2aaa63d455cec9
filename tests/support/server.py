"""A real `thinnai serve`, on the test's own database."""

import os
import re
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

from django.conf import settings

ROOT = Path(__file__).parents[2]
THINNAI = [sys.executable, str(ROOT / "manage.py")]


def environment(**extra):
    shared = {"DJANGO_SETTINGS_MODULE": "tests.settings", "THINNAI_TEST_SERVER": "1", "THINNAI_WORKER": "no"}
    inherited = {name: value for name, value in os.environ.items() if name != "DJANGO_ALLOW_ASYNC_UNSAFE"}
    return {**inherited, **shared, "THINNAI_DATA_DIR": str(settings.DATA_DIR), **extra}


class Server:
    def __init__(self, *arguments, port=0, **variables):
        self.arguments, self.port, self.variables = arguments, port, variables
        self.errors = tempfile.TemporaryFile("a+")  # noqa: SIM115
        self.process = None

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def start(self):
        """Returns once it listens. After a restart that is on the same port."""
        command = [*THINNAI, "serve", "--port", str(self.port), *self.arguments]
        self.process = subprocess.Popen(
            command, env=environment(**self.variables), stdout=subprocess.PIPE, stderr=self.errors, text=True
        )
        self.greeting = ""
        while "Ctrl+C" not in self.greeting:
            line = self.process.stdout.readline()
            assert line, f"The server did not start:\n{self.log()}"
            self.greeting += line
        self.port = int(re.search(r":(\d+)/", self.greeting)[1])
        return self

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def restart(self):
        self.kill()
        self.start()

    def log(self):
        self.errors.seek(0)
        return self.errors.read()

    def __enter__(self):
        return self.start()

    def __exit__(self, *exception):
        self.kill()
        print(self.log())
        self.errors.close()


def unused_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]

"""Real PostgreSQL and Redis servers of the tests' own, on free ports of loopback. No Django is needed."""

import glob
import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from pathlib import Path

PATIENCE = 30


def unused_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_until(condition, patience=PATIENCE):
    """For what another process does in its own time. Gives the condition's value."""
    deadline = time.monotonic() + patience
    while not (value := condition()):
        assert time.monotonic() < deadline, "The condition never came true."
        time.sleep(0.02)
    return value


def program(name):
    """Debian keeps some servers off PATH."""
    folders = [os.environ["PATH"], "/usr/sbin", *sorted(glob.glob("/usr/lib/postgresql/*/bin"), reverse=True)]
    return shutil.which(name, path=os.pathsep.join(folders))


class Service:
    owner = variables = None
    errors = subprocess.DEVNULL
    to_stop = signal.SIGTERM

    def __init__(self):
        self.folder, self.port, self.process = (
            Path(tempfile.mkdtemp(prefix="thinnai-service-")),
            unused_port(),
            None,
        )
        if self.owner:
            shutil.chown(self.folder, self.owner)

    @classmethod
    def is_installed(cls):
        return bool(program(cls.needs))

    def start(self):
        self.process = subprocess.Popen(
            self.command(),
            cwd=self.folder,
            env=self.variables,
            user=self.owner,
            stdout=subprocess.DEVNULL,
            stderr=self.errors,
        )
        wait_until(self.is_ready)
        return self

    def is_ready(self):
        assert self.process.poll() is None, f"{self.needs} stopped as it started"
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def stop(self):
        """With no time to tidy up."""
        self.process.send_signal(self.to_stop)
        self.process.wait()

    def __enter__(self):
        return self.start()

    def __exit__(self, *exception):
        self.stop()
        shutil.rmtree(self.folder)


class Redis(Service):
    needs, to_stop = "redis-server", signal.SIGKILL

    @property
    def url(self):
        return f"redis://127.0.0.1:{self.port}"

    def command(self):
        return [program(self.needs), "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]


class Postgres(Service):
    # SIGQUIT is its "immediate" stop, after which it recovers as from a crash. It will not run as root.
    needs, to_stop = "initdb", signal.SIGQUIT
    owner = "postgres" if os.geteuid() == 0 else None

    def __init__(self, fsync=False):
        """A test stops only the server and never the machine, so nothing is lost without `fsync`."""
        super().__init__()
        self.fsync = fsync
        self.bin = Path(program(self.needs)).resolve().parent
        command = [
            self.bin / "initdb",
            "-D",
            "data",
            "-U",
            "thinnai",
            "-A",
            "trust",
            "-E",
            "UTF8",
            "--no-locale",
            "--no-sync",
        ]
        subprocess.run(command, cwd=self.folder, user=self.owner, check=True, capture_output=True)

    @property
    def url(self):
        return f"postgres://thinnai@127.0.0.1:{self.port}/postgres"

    def command(self):
        address = ["-h", "127.0.0.1", "-p", str(self.port), "-k", ""]
        return [self.bin / "postgres", "-D", "data", *address, "-c", f"fsync={self.fsync}"]

    def dump(self, file):
        subprocess.run([self.bin / "pg_dump", "--format=custom", "--file", file, self.url], check=True)
        return file

    def load(self, file):
        subprocess.run([self.bin / "pg_restore", "--single-transaction", "--dbname", self.url, file], check=True)

    def is_ready(self):
        probe = [self.bin / "pg_isready", "-q", "-h", "127.0.0.1", "-p", str(self.port)]
        return super().is_ready() and subprocess.run(probe, check=False).returncode == 0


class PgBouncer(Service):
    """In transaction mode, with few enough connections that clients really share them."""

    needs, owner, url = "pgbouncer", Postgres.owner, Postgres.url

    def __init__(self, postgres):
        super().__init__()
        (self.folder / "users").write_text('"thinnai" ""')
        (self.folder / "settings.ini").write_text(
            f"[databases]\npostgres = host=127.0.0.1 port={postgres.port}\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {self.port}\nunix_socket_dir =\nauth_type = trust\n"
            "auth_file = users\npool_mode = transaction\ndefault_pool_size = 4\nserver_round_robin = 1\n"
        )

    def command(self):
        return [program(self.needs), "settings.ini"]

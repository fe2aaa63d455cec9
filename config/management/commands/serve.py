import gc
import sys
import threading
from argparse import ArgumentParser, ArgumentTypeError
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connection

from accounts.models import User
from config import backups, daily_backups, network, work

STACK_BYTES = 2 * 1024 * 1024
"""Each request has a thread. At the usual 8 MB, a burst of a hundred uses up a 1 GB cap on memory."""


def port_number(text: str) -> int:
    if not text.strip().isdecimal() or int(text) > 65535:
        raise ArgumentTypeError(f"{text!r} is not a port: give a number up to 65535")
    return int(text)


class Command(BaseCommand):
    help = "Bring the database up to date and serve the site."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets in phones on the same network")
        parser.add_argument("--port", type=port_number, default=8000, help="0 takes any free port")
        parser.add_argument("--url", help="the public address, behind a tunnel or a proxy. It sets THINNAI_URL.")

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        # daphne installs its reactor as it is imported, which `thinnai help` has no use for.
        from config.asgi import application
        from config.server import SiteServer

        host = host.strip().lower()
        host = "127.0.0.1" if host == "localhost" else host
        lanes = work.WORKER if settings.RUNS_WORKER else {}
        network.allow_many_sockets()
        threading.stack_size(STACK_BYTES)
        with work.at_work(lanes, self.stdout.write, serves=True) as self.crew:
            self.has_admin = User.objects.filter(is_staff=True, is_active=True).exists()
            self.is_emptied = not backups.has_site() and len(daily_backups.found()) > 1
            connection.close()
            server = SiteServer(application, host, port, lambda bound: self.announce(host, bound))
            # What is loaded by now lives for ever, so the collector need not go through it again and again.
            gc.freeze()
            gc.set_threshold(10_000)
            server.run()
        if server.failure:
            raise CommandError(
                f"Cannot listen on {host}, port {port}: {server.failure}. Choose another --host or --port."
            )

    def announce(self, host: str, port: int) -> None:
        hosts = network.hosts_for(host)
        settings.ALLOWED_HOSTS += hosts
        shared = f"http://{hosts[0]}:{port}"
        settings.SITE_URL = settings.SITE_URL or shared
        self.crew.start()
        if host not in network.EVERYWHERE:
            self.stdout.write(f"Thinnai is at {shared}/")
        else:
            self.stdout.write(f"Thinnai is at http://127.0.0.1:{port}/")
            on_a_network = hosts[0] != "127.0.0.1"
            self.stdout.write(
                f"On a phone on the same network, open {shared}/"
                if on_a_network
                else "This machine is on no network, so no phone can reach it."
            )
        self.advise()
        self.stdout.write(f"Its data is in {settings.DATA_DIR}. Ctrl+C stops it.")
        self.stdout.flush()

    def advise(self) -> None:
        if settings.PUBLIC_URL:
            self.stdout.write(f"Its public address is {settings.PUBLIC_URL}/")
        program = "python manage.py" if sys.argv[0].endswith(".py") else sys.argv[0]
        if self.is_emptied:
            self.stdout.write(f"It is empty, but {settings.BACKUP_DIR} has backups. `{program} restore` loads one.")
        if not self.has_admin:
            self.stdout.write(
                f"It has no admin yet. In another terminal, run `{program} createsuperuser`. "
                "Then log in and open /host/, which checks how the site is set up."
            )

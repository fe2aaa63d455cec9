import gc
import threading
from argparse import ArgumentParser, ArgumentTypeError
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.core.checks import Tags
from django.core.management import BaseCommand, CommandError
from django.db import connection

from accounts.models import User
from config.ops import cli, home_address, network, worker
from config.ops.backups import backup_file, lost_sites
from lobby.links import is_only_here

STACK_BYTES = 2 * 1024 * 1024
"""Each request has a thread. At the usual 8 MB, a burst of a hundred uses up a 1 GB cap on memory."""


def port_number(text: str) -> int:
    if not text.strip().isdecimal() or int(text) > 65535:
        raise ArgumentTypeError(f"{text!r} is not a port: give a number up to 65535")
    return int(text)


class Command(BaseCommand):
    help = "Bring the database up to date and serve the site."
    # This check loads the views before the first request. `thinnai check` runs the others.
    requires_system_checks = (Tags.urls,)

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets in phones on the same network")
        parser.add_argument("--port", type=port_number, default=8000, help="0 takes any free port")
        parser.add_argument("--url", help="the public address, behind a tunnel or a proxy. It sets THINNAI_URL.")

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        # daphne installs its reactor as it is imported, which `thinnai help` has no use for.
        from config.asgi import application
        from config.ops.server import SiteServer

        host = host.strip().lower()
        host = "127.0.0.1" if host == "localhost" else host
        jobs = worker.JOBS if settings.RUNS_WORKER else {}
        network.raise_open_file_limit()
        threading.stack_size(STACK_BYTES)
        with worker.running_site(jobs, self.stdout.write, serves=True) as self.scheduler:
            self.has_admin = User.objects.filter(is_staff=True, is_active=True).exists()
            self.has_people, self.offers = backup_file.has_site(), lost_sites.offers_to_restore()
            connection.close()
            server = SiteServer(application, host, port, lambda bound: self.announce(host, bound))
            # Objects loaded so far are never freed, so the garbage collector can skip them.
            gc.freeze()
            server.run()
        if server.failure:
            raise CommandError(
                f"Cannot listen on {host}, port {port}: {server.failure}. Choose another --host or --port."
            )

    def announce(self, host: str, port: int) -> None:
        """Called once the server listens.

        Chooses the address for links, starts the scheduler and prints the greeting.
        """
        hosts = network.hosts_for(host)
        settings.ALLOWED_HOSTS += hosts
        is_on_all_interfaces = host in network.ALL_INTERFACES
        is_on_a_network = is_on_all_interfaces and hosts[0] != "127.0.0.1"
        name = home_address.resolvable_local_name(hosts) if is_on_a_network else ""
        best = (
            home_address.choose(hosts, name, home_address.previous(), self.has_people) if is_on_a_network else hosts[0]
        )
        shared = f"http://{best}:{port}"
        settings.SITE_URL = settings.SITE_URL or shared
        self.scheduler.start()
        self.stdout.write(
            f"Thinnai is at http://127.0.0.1:{port}/" if is_on_all_interfaces else f"Thinnai is at {shared}/"
        )
        if is_on_a_network:
            self.stdout.write(f"On a phone on the same network, open {shared}/")
            if best != hosts[0]:
                self.stdout.write(f"A phone that cannot find that can use http://{hosts[0]}:{port}/")
            elif name:
                self.stdout.write(f"That number can change. New people should use http://{name}:{port}/, which lasts.")
        elif is_on_all_interfaces:
            self.stdout.write("This machine is on no network, so no phone can reach it.")
        self.warn_if_address_changed()
        self.print_advice()
        self.stdout.write(f"Its data is in {settings.DATA_DIR}. Ctrl+C stops it.")
        self.stdout.flush()

    def warn_if_address_changed(self) -> None:
        if is_only_here(settings.SITE_URL):
            return
        before, now = home_address.previous(), urlsplit(settings.SITE_URL).hostname or ""
        if before and before != now:
            self.stdout.write(
                f"The address has changed from {before} to {now}. Members must log in again there. "
                "Each guest needs a one-time link, which an admin makes at /host/links/."
            )
        home_address.remember(now)

    def print_advice(self) -> None:
        if settings.PUBLIC_URL:
            self.stdout.write(f"Its public address is {settings.PUBLIC_URL}/")
        for finding, remedy in self.offers:
            self.stdout.write(f"{finding}\n{remedy}")
        if not self.has_admin:
            self.stdout.write(
                f"It has no admin yet. In another terminal, run `{cli.program()} createsuperuser`. "
                "Then log in and open /host/, which checks how the site is set up."
            )

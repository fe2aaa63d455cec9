"""The address that a server gives to phones. A browser's login belongs to it, so it should not change."""

import socket
import threading
from contextlib import suppress

from django.conf import settings

from . import atomic_files, network

PATIENCE = 1
"""Seconds, for a network that does not answer to `.local` names."""


def lasting_name(hosts: list[str]) -> str:
    """This machine's `.local` name, if it leads to one of these addresses on the network. Otherwise ""."""
    name, answers = network.local_name(), list[str]()

    def look_up() -> None:
        with suppress(OSError, UnicodeError):
            answers.extend(socket.gethostbyname_ex(name)[2])

    lookup = threading.Thread(target=look_up, daemon=True)
    lookup.start()
    lookup.join(PATIENCE)
    return name if set(answers) & set(hosts) - {"127.0.0.1"} else ""


def choose(hosts: list[str], name: str, previous: str, has_people: bool) -> str:
    """The address that people are logged in at, for as long as it works. After that a name comes before a number."""
    if previous in hosts:
        return previous
    return hosts[0] if has_people and not previous else name or hosts[0]


def previous() -> str:
    file = settings.DATA_DIR / "last-address"
    return file.read_text("utf-8") if file.exists() else ""


def remember(host: str) -> None:
    if host != previous():
        with suppress(OSError), atomic_files.atomic_write(settings.DATA_DIR / "last-address") as output:
            output.write(host.encode())

"""Chooses the address for phones on the home network. Cookies belong to an address, so it should not change."""

import socket
import threading
from contextlib import suppress

from django.conf import settings

from . import atomic_files, network

LOOKUP_TIMEOUT = 1
"""Seconds. Some networks never answer a lookup of a `.local` name."""


def resolvable_local_name(hosts: list[str]) -> str:
    """Returns this machine's `.local` name if it resolves to one of these network addresses, and "" otherwise."""
    name, answers = network.local_name(), list[str]()

    def look_up() -> None:
        with suppress(OSError, UnicodeError):
            answers.extend(socket.gethostbyname_ex(name)[2])

    lookup = threading.Thread(target=look_up, daemon=True)
    lookup.start()
    lookup.join(LOOKUP_TIMEOUT)
    return name if set(answers) & set(hosts) - {"127.0.0.1"} else ""


def choose(hosts: list[str], name: str, previous: str, has_people: bool) -> str:
    """Returns the address at which people are logged in, if it still works. Otherwise prefers the name to a number."""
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

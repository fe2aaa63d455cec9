"""Collects the static files into a compressed copy, under a URL prefix that changes when they do."""

import hashlib
from importlib.metadata import version
from pathlib import Path

from django.conf import settings
from django.core.files import locks
from django.core.management import call_command


def fingerprint(folder: Path) -> str:
    """Returns a hash of the static files. It is part of STATIC_URL, so browsers can cache them for ever.

    Django's manifest storage hashes each file's name instead. That needs `collectstatic` before any template can be
    rendered, and its support for `import` in JavaScript is experimental.
    """
    digest = hashlib.sha256(f"{version('django')} {version('django-htmx')}".encode())
    for file in sorted(folder.rglob("*.*")):
        digest.update(file.name.encode() + file.read_bytes())
    return digest.hexdigest()[:10]


def collect() -> None:
    """Runs `collectstatic` once for each fingerprint. If a start is killed halfway, the next one begins again."""
    complete = settings.STATIC_ROOT / ".complete"
    with (settings.DATA_DIR / "static.lock").open("a") as lock:
        locks.lock(lock, locks.LOCK_EX)
        if not complete.exists():
            call_command("collectstatic", interactive=False, verbosity=0, clear=True, ignore_patterns=["admin"])
            # The admin's files are not compressed, which would nearly double the time that this takes.
            call_command("collectstatic", interactive=False, verbosity=0, post_process=False)
            complete.touch()

"""All that the site writes is private to its user."""

import stat
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from django.conf import settings

OTHERS = 0o077
# By name, because a host may choose a folder that holds other things too.
IN_DATA_FOLDER = (
    "thinnai.sqlite3*",
    "before-*-*",
    "before-upgrade.part",
    "damaged-*.sqlite3*",
    "secret-key*",
    "running.lock",
    "migrating.lock",
    "static.lock",
    "last-backup",
    "static",
    "backups",
)


def _written() -> Iterator[Path]:
    for pattern in IN_DATA_FOLDER:
        yield from settings.DATA_DIR.glob(pattern)
    for pattern in ("thinnai[-_]*.backup", ".lock"):
        yield from settings.BACKUP_DIR.glob(pattern)
    for copy in settings.DATA_DIR.glob("static/" + "[0-9a-f]" * 10):
        if copy.stat().st_mode & OTHERS:
            yield from (*copy.rglob("*"), copy)


def make_private() -> None:
    """For files that are there already. Some drives have no permissions, and another user's file is left to them."""
    with suppress(OSError):
        for path in _written():
            with suppress(OSError):
                if (mode := stat.S_IMODE(path.stat().st_mode)) & OTHERS:
                    path.chmod(mode & ~OTHERS)

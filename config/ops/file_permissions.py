"""Makes the site's files readable only by the site's user."""

import stat
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from django.conf import settings

OTHERS = 0o077
# Listed by name, because the host may keep other files in the same folder.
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


def _site_files() -> Iterator[Path]:
    for pattern in IN_DATA_FOLDER:
        yield from settings.DATA_DIR.glob(pattern)
    for pattern in ("thinnai[-_]*.backup", ".lock"):
        yield from settings.BACKUP_DIR.glob(pattern)
    for copy in settings.DATA_DIR.glob("static/" + "[0-9a-f]" * 10):
        if copy.stat().st_mode & OTHERS:
            yield from (*copy.rglob("*"), copy)


def make_private() -> None:
    """Removes group and other permissions from existing files.

    Errors are ignored, because some drives have no permissions, and a file may belong to another user.
    """
    with suppress(OSError):
        for path in _site_files():
            with suppress(OSError):
                if (mode := stat.S_IMODE(path.stat().st_mode)) & OTHERS:
                    path.chmod(mode & ~OTHERS)

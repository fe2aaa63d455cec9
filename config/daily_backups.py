"""A backup every day, kept for a week. The files are the only record of when one was made."""

import logging
from datetime import UTC, datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.core.files import locks
from django.core.management import CommandError
from django.utils import timezone

from live import troubles

from . import backups

logger = logging.getLogger(__name__)
EVERY, KEPT = timedelta(days=1), 7
NAME = "thinnai-[0-9]*-[0-9]*.backup"


def made_at(file: Path) -> datetime:
    return datetime.fromtimestamp(file.stat().st_mtime, UTC)


def found() -> list[Path]:
    """Newest first. One that is dated in the future, by a clock that was wrong, counts as the oldest."""
    soon = timezone.now() + timedelta(minutes=5)
    return sorted(settings.BACKUP_DIR.glob(NAME), key=lambda file: (made_at(file) < soon, made_at(file)), reverse=True)


def note_one_by_hand(file: Path) -> None:
    (settings.DATA_DIR / "last-backup").write_text(str(file.absolute()), "utf-8")


def last() -> datetime | None:
    """When the newest was made, daily or by hand."""
    return max(map(made_at, [*found()[:1], *settings.DATA_DIR.glob("last-backup")]), default=None)


def make_if_due() -> None:
    try:
        if settings.BACKS_UP_DAILY and _is_due():
            _make()
            troubles.clear("backup")
    except (OSError, CommandError) as error:
        if troubles.note("backup", str(error)):
            logger.error("The daily backup failed. Check THINNAI_BACKUP_DIR: %s", error)


def _is_due() -> bool:
    if not (files := found()):
        return True
    # A site that has lost its data must not push the backups that have it out of the folder.
    return abs(timezone.now() - made_at(files[0])) >= EVERY and backups.has_site()


def _make() -> None:
    # Its parent is not made: that may be a drive that is not plugged in.
    (folder := settings.BACKUP_DIR).mkdir(mode=0o700, exist_ok=True)
    with (folder / ".lock").open("a") as lock:
        if locks.lock(lock, locks.LOCK_EX | locks.LOCK_NB) and _is_due():
            for unfinished in folder.glob(f".{NAME}.*.part"):
                unfinished.unlink()
            backups.write(folder / f"thinnai-{timezone.now():%Y%m%d-%H%M%S}.backup")
            for old in found()[KEPT:]:
                old.unlink()

"""Makes a backup every day, and deletes old ones. Ages are measured with config.ops.trusted_time."""

import logging
from datetime import UTC, datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.core.files import locks
from django.core.management import CommandError
from django.utils import timezone

from config.ops import trusted_time
from live import failures

from . import backup_file, backup_folder
from .backup_folder import Backup

logger = logging.getLogger(__name__)
EVERY = timedelta(days=1)
KEEP_DAILY_FOR, KEEP_WEEKLY_FOR, KEEP_MONTHLY_FOR = timedelta(days=7), timedelta(days=35), timedelta(days=90)
"""How long it keeps every backup, the first of each week, and the first of each month."""
NEWEST_KEPT = 7
"""This many of the newest are kept for up to KEEP_MONTHLY_FOR. That matters on a site that runs only now and then."""


def record_manual_backup(file: Path) -> None:
    (settings.DATA_DIR / "last-backup").write_text(str(file.absolute()), "utf-8")


def last() -> datetime | None:
    """Returns the time of the newest backup, daily or manual, or None."""
    by_hand = (datetime.fromtimestamp(file.stat().st_mtime, UTC) for file in settings.DATA_DIR.glob("last-backup"))
    daily = (each.made for each in backup_folder.own() + backup_folder.inherited())
    now = timezone.now()
    return max((made for made in (*by_hand, *daily) if made <= now), default=None)


def make_if_due() -> None:
    try:
        # A site that has lost its data must not replace the backups that have it.
        if settings.BACKS_UP_DAILY and backup_file.has_site() and _is_due():
            _make_and_prune()
            failures.clear("backup")
    except (OSError, CommandError) as error:
        if failures.record("backup", str(error)):
            logger.error("The daily backup failed. Check THINNAI_BACKUP_DIR: %s", error)


def _is_due() -> bool:
    now = trusted_time.latest()
    return all(abs(now - each.made) >= EVERY for each in backup_folder.own())


def _make_and_prune() -> None:
    # The parent folder is not created, because it may be a drive that is not plugged in.
    (folder := settings.BACKUP_DIR).mkdir(mode=0o700, exist_ok=True)
    site = backup_folder.site_identity()
    with (folder / f".{site}.lock").open("a") as lock:
        if locks.lock(lock, locks.LOCK_EX | locks.LOCK_NB) and _is_due():
            for pattern in (f".thinnai_*_{site}_*.part", ".thinnai-*.backup.*.part"):
                for unfinished in folder.glob(pattern):
                    unfinished.unlink()
            backup_file.write(backup_folder.file_for(trusted_time.latest()))
            _prune()


def _prune() -> None:
    """Deletes old backups. Call it only after a new one has been made."""
    now, own = trusted_time.earliest(), backup_folder.own()
    thinned = set(own[NEWEST_KEPT:]) - _worth_keeping(own, now)
    for backup in own + backup_folder.inherited():
        if backup in thinned or now - backup.made > KEEP_MONTHLY_FOR:
            backup.file.unlink()
    _redate_future_backups(own)


def _worth_keeping(newest_first: list[Backup], now: datetime) -> set[Backup]:
    first_of_week = {each.made.isocalendar()[:2]: each for each in newest_first}
    first_of_month = {(each.made.year, each.made.month): each for each in newest_first}
    return {
        *(each for each in newest_first if now - each.made < KEEP_DAILY_FOR),
        *(each for each in first_of_week.values() if now - each.made < KEEP_WEEKLY_FOR),
        *first_of_month.values(),
    }


def _redate_future_backups(own: list[Backup]) -> None:
    """Gives today's date to backups that are dated far in the future. They would otherwise be kept for too long."""
    if trusted_time.latest() - (now := timezone.now()) > EVERY:
        return
    for seconds, backup in enumerate((each for each in own if each.made > now + KEEP_WEEKLY_FOR), 1):
        if not (name := backup_folder.file_for(now - timedelta(seconds=seconds))).exists():
            backup.file.rename(name)

"""Detects a new or emptied database next to the backups of an earlier site."""

import shlex
from functools import lru_cache
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import connection

from accounts.models import User
from config.ops import trusted_time
from config.ops.cli import program

from . import backup_file
from .backup_folder import Backup, all_backups, site_identity


@lru_cache(1000)
def _accounts_in(file: Path, size: int) -> int:
    """Returns the number of accounts in a backup, or 0 if it cannot be restored.

    `size` is only part of the cache's key.
    """
    try:
        return backup_file.check(file).rows["accounts.user"]
    except CommandError:
        return 0


def _lost_sites() -> list[tuple[Backup, int]]:
    """Returns the newest good backup of each lost site, with its number of accounts. The largest comes first.

    A site is lost if its backups stopped before anyone joined this one. Another site that shares the folder is not
    lost, because it goes on making backups.
    """
    first_joined = User.objects.order_by("date_joined").values_list("date_joined", flat=True).first()
    now, everything = trusted_time.latest(), all_backups()
    sites = {each.site for each in everything} - ({site_identity()} if first_joined else set())
    lost = []
    for site in sites:
        theirs = [each for each in everything if each.site == site]
        if first_joined and any(first_joined < each.made <= now for each in theirs):
            continue
        for backup in sorted(theirs, key=lambda each: each.made > now):
            if accounts := _accounts_in(backup.file, backup.file.stat().st_size):
                lost.append((backup, accounts))
                break
    return sorted(lost, key=lambda each: (each[1], each[0]), reverse=True)


def offers_to_restore() -> list[tuple[str, str]]:
    """Returns two messages for each lost site: what was found, and how to restore it."""
    # DATABASE_URL is not printed, because it may hold a password.
    how = "run" if settings.COMMAND or connection.vendor == "sqlite" else "run, with the same DATABASE_URL"
    return [
        (
            f"This site is new or was emptied, and {settings.BACKUP_DIR} has backups of an earlier one. "
            f"The newest good one is from {backup.made:%Y-%m-%d %H:%M} UTC (accounts: {accounts}). "
            "If you do not want that site, move its backups away.",
            f"To bring it back, stop this site and {how}: "
            f"`{program()} restore --overwrite {shlex.quote(str(backup.file))}`",
        )
        for backup, accounts in _lost_sites()
    ]

"""Lists the daily backups in the backup folder, and tells which site made each.

A file's name holds its time, its site and the installation of that site. Modification times are never used, because
copying a file changes them.
"""

import re
from contextlib import suppress
from datetime import UTC, datetime
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.core.management import CommandError
from django.db import connection

from config.models import Installation
from config.ops import trusted_time
from live.digests import digest
from lobby.notifications import push

from . import backup_file

NAME = re.compile(r"thinnai[-_](?P<made>\d{8}-\d{6})(_(?P<site>[0-9a-f]{16})_(?P<installation>[0-9a-f]{8}))?\.backup")


class Backup(NamedTuple):
    made: datetime
    file: Path
    site: str
    """Empty if it is unknown."""
    installation: str


def site_identity() -> str:
    """Returns a digest of the site's push key, which is made once with the database and is in every backup."""
    return digest(push.keys().public)


def installation() -> Installation:
    address = digest("{HOST}:{PORT}/{NAME}".format_map(connection.settings_dict))
    return Installation.objects.get_or_create(database=address, defaults={"began": trusted_time.latest()})[0]


def file_for(made: datetime) -> Path:
    return settings.BACKUP_DIR / f"thinnai_{made:%Y%m%d-%H%M%S}_{site_identity()}_{installation().token}.backup"


def all_backups() -> list[Backup]:
    """Returns the backups of all sites, newest first."""
    result = []
    for file in settings.BACKUP_DIR.glob("thinnai*.backup"):
        with suppress(OSError, ValueError):
            if name := NAME.fullmatch(file.name):
                made = datetime.strptime(name["made"], "%Y%m%d-%H%M%S").replace(tzinfo=UTC)
                site = name["site"] or _read_site_identity(file, file.stat().st_size)
                result.append(Backup(made, file, site, name["installation"] or ""))
    return sorted(result, reverse=True)


def own() -> list[Backup]:
    """Returns the backups that this installation made, newest first."""
    mark = site_identity(), installation().token
    return [each for each in all_backups() if (each.site, each.installation) == mark]


def inherited() -> list[Backup]:
    """Returns this site's backups from before it was restored, moved or upgraded.

    Those of another installation that has made a backup since then are left out, because it is still running.
    """
    site, here = site_identity(), installation()
    others = [each for each in all_backups() if each.site == site and each.installation != here.token]
    alive = {each.installation for each in others if each.made > here.began}
    return [each for each in others if each.installation not in alive]


@lru_cache(1000)
def _read_site_identity(file: Path, size: int) -> str:
    """Reads the site's identity from a backup's content. `size` is only part of the cache's key."""
    with suppress(CommandError):
        if keys := backup_file.first_row(file, "lobby.pushkeys"):
            return digest(keys["public"])
    return ""

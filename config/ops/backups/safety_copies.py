"""Deleting the copies that an upgrade or a restore leaves in the data folder."""

import shutil
from datetime import timedelta

from django.conf import settings

from config.ops import trusted_time

from . import backup_file, backup_folder

KEPT = timedelta(days=30)
NAMES = (
    "before-upgrade-*.sqlite3*",
    "before-restore-*.backup",
    "damaged-*.sqlite3*",
    # Left by a command that was killed.
    "before-upgrade.part",
    ".before-restore-*.part",
    "restoring-????????",
)


def prune() -> None:
    """Deletes copies that this site first saw more than KEPT ago. A file's own date may come from a wrong clock."""
    if not backup_file.has_site():
        return
    here, now = backup_folder.installation(), trusted_time.latest().timestamp()
    too_old = (trusted_time.earliest() - KEPT).timestamp()
    for path in (path for pattern in NAMES for path in settings.DATA_DIR.glob(pattern)):
        here.safety_copies[path.name] = min(here.safety_copies.get(path.name, now), now)
        if here.safety_copies[path.name] < too_old:
            if path.is_dir():
                shutil.rmtree(path)
            else:
                path.unlink(missing_ok=True)
            del here.safety_copies[path.name]
    here.save(update_fields=["safety_copies"])

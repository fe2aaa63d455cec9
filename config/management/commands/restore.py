from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from config import backups, database, environment


class Command(BaseCommand):
    help = "Load a backup into this database, of either kind. The site must be stopped."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--overwrite", action="store_true", help="replace the site that is here")

    def handle(self, *args: Any, file: Path, overwrite: bool, **options: Any) -> None:
        header = backups.check(file)
        with database.stopped():
            if backups.has_site():
                if not overwrite:
                    raise CommandError("This database already holds a site. Add --overwrite to replace it.")
                backups.write(kept := database.stamped("before-restore", ".backup"))
                self.stdout.write(f"The site that was here is kept in {kept}.")
            backups.load(file, header)
            # Logins are signed with the key.
            if not environment.text("THINNAI_SECRET_KEY"):
                (settings.DATA_DIR / "secret-key").write_text(header["secret_key"])
            elif header["secret_key"] != settings.SECRET_KEY:
                self.stdout.write(
                    "THINNAI_SECRET_KEY is not the old site's, so members must log in again and guests cannot."
                )
        self.stdout.write(f"Restored {header['rows']:,} rows.")

import os
import shutil
import subprocess
import sys
import tempfile
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError, DataError, IntegrityError, connection

from config import backups, database, environment, files


class Command(BaseCommand):
    help = "Load a backup into this database, of either kind. The site must be stopped."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--overwrite", action="store_true", help="replace the site that is here")

    def handle(self, *args: Any, file: Path, overwrite: bool, **options: Any) -> None:
        header = backups.check(file)
        with database.stopped():
            is_damaged = database.is_damaged()
            if is_damaged or backups.has_site():
                if not overwrite:
                    state = "is damaged" if is_damaged else "already holds a site"
                    raise CommandError(f"This database {state}. Add --overwrite to replace it.")
                is_damaged = is_damaged or not self.keep_what_is_here()
            with self.taking_the_key(header["secret_key"]):
                if is_damaged and connection.vendor == "sqlite":
                    self.replace_the_file(file)
                else:
                    self.load(file, header)
        self.stdout.write(f"Restored {header['rows']:,} rows. Unfinished matches go on with new dice.")

    def keep_what_is_here(self) -> bool:
        try:
            backups.write(kept := database.stamped("before-restore", ".backup"))
        except (DatabaseError, ValueError) as error:
            self.stdout.write(f"The site that is here is too damaged to be backed up: {error}")
            return False
        self.stdout.write(f"The site that was here is kept in {kept}.")
        return True

    def load(self, file: Path, header: dict[str, Any]) -> None:
        try:
            backups.load(file, header)
        except (DataError, IntegrityError, LookupError, ValidationError, ValueError) as error:
            raise CommandError(f"{file} has rows that cannot be loaded, so nothing was changed: {error}") from None

    def replace_the_file(self, file: Path) -> None:
        """A damaged file can hold no transaction. So the site is restored to a new folder, and its file moved here."""
        connection.close()
        damaged, kept = Path(connection.settings_dict["NAME"]), database.stamped("damaged", ".sqlite3")
        with tempfile.TemporaryDirectory(dir=damaged.parent, prefix="restoring-") as folder:
            command = [sys.executable, "-m", "django", "restore", str(file)]
            variables = {**os.environ, "THINNAI_DATA_DIR": folder, "PYTHONPATH": os.pathsep.join(sys.path)}
            if subprocess.run(command, env=variables, stdout=subprocess.DEVNULL, check=False).returncode:
                raise CommandError("Nothing was changed.")
            shutil.copy(damaged, kept)
            # Left here, the old log would be played into the new file.
            for log in damaged.parent.glob(f"{damaged.name}-*"):
                log.replace(f"{kept}{log.name.removeprefix(damaged.name)}")
            Path(folder, damaged.name).replace(damaged)
        self.stdout.write(f"The damaged database is kept in {kept}.")

    @contextmanager
    def taking_the_key(self, key: str) -> Iterator[None]:
        """Logins are signed with it. Until the restore is done, the settings accept both this and the old one."""
        if environment.text("THINNAI_SECRET_KEY"):
            yield
            if key != settings.SECRET_KEY:
                self.stdout.write(
                    "THINNAI_SECRET_KEY is not the old site's, so members must log in again and guests cannot."
                )
            return
        with files.replacing(waiting := settings.DATA_DIR / "secret-key.restored") as output:
            output.write(key.encode())
        try:
            yield
        except CommandError:
            waiting.unlink()
            raise
        waiting.replace(settings.DATA_DIR / "secret-key")

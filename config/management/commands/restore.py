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

from config import environment
from config.ops import atomic_files, database, secret_keys
from config.ops.backups import backup_file, safety_copies
from live.digests import digest


class Command(BaseCommand):
    help = "Load a backup into this database, of either kind. The site must be stopped."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="- is standard input")
        parser.add_argument("--overwrite", action="store_true", help="replace the site that is here")

    def handle(self, *args: Any, file: Path, overwrite: bool, **options: Any) -> None:
        if file != Path("-"):
            self.restore(file, overwrite)
            return
        # Standard input is copied to a file, because it is read twice: to check it, and to load it.
        with tempfile.TemporaryDirectory(dir=settings.DATA_DIR, prefix="restoring-") as folder:
            with atomic_files.atomic_write(copy := Path(folder, "input")) as output:
                shutil.copyfileobj(sys.stdin.buffer, output)
            try:
                self.restore(copy, overwrite)
            except CommandError as error:
                raise CommandError(str(error).replace(str(copy), "The file")) from None

    def restore(self, file: Path, overwrite: bool) -> None:
        header = backup_file.check(file).header
        with database.stopped():
            is_damaged = database.is_damaged()
            if is_used := is_damaged or backup_file.has_site():
                if not overwrite:
                    state = "is damaged" if is_damaged else "already holds a site"
                    raise CommandError(f"This database {state}. Add --overwrite to replace it.")
                is_damaged = is_damaged or not self.back_up_current_site()
            with self.importing_keys(header, is_used):
                if is_damaged and connection.vendor == "sqlite":
                    self.replace_damaged_file(file)
                else:
                    self.load(file, header)
        where = connection.settings_dict["NAME"]
        self.stdout.write(f"Restored {header['rows']:,} rows into {where}. Unfinished matches go on with new dice.")

    def back_up_current_site(self) -> bool:
        """Backs up the site that is about to be replaced. Returns False if it is too damaged for that."""
        try:
            backup_file.write(kept := database.timestamped_path("before-restore", ".backup"))
        except (DatabaseError, ValueError) as error:
            self.stdout.write(f"The site that is here is too damaged to be backed up: {error}")
            return False
        self.stdout.write(f"The site that was here is kept in {kept}, for {safety_copies.KEPT.days} days.")
        return True

    def load(self, file: Path, header: dict[str, Any]) -> None:
        try:
            backup_file.load(file, header)
        except (DataError, IntegrityError, LookupError, ValidationError, ValueError) as error:
            raise CommandError(f"{file} has rows that cannot be loaded, so nothing was changed: {error}") from None

    def replace_damaged_file(self, file: Path) -> None:
        """Restores into a temporary folder, and moves the new file here.

        A damaged SQLite file cannot run a transaction.
        """
        connection.close()
        damaged, kept = Path(connection.settings_dict["NAME"]), database.timestamped_path("damaged", ".sqlite3")
        with tempfile.TemporaryDirectory(dir=damaged.parent, prefix="restoring-") as folder:
            command = [sys.executable, "-m", "django", "restore", str(file)]
            variables = {**os.environ, "THINNAI_DATA_DIR": folder, "PYTHONPATH": os.pathsep.join(sys.path)}
            if subprocess.run(command, env=variables, stdout=subprocess.DEVNULL, check=False).returncode:
                raise CommandError("Nothing was changed.")
            shutil.copy(damaged, kept)
            # If the old write-ahead log stayed here, SQLite would apply it to the new file.
            for log in damaged.parent.glob(f"{damaged.name}-*"):
                log.replace(f"{kept}{log.name.removeprefix(damaged.name)}")
            Path(folder, damaged.name).replace(damaged)
        self.stdout.write(f"The damaged database is kept in {kept}, for {safety_copies.KEPT.days} days.")

    @contextmanager
    def importing_keys(self, header: dict[str, Any], keep_own: bool) -> Iterator[None]:
        """Adds the backup's secret keys, which sign its sessions.

        They are stored before the block runs, in case the restore is killed as it commits, and removed if it fails.
        """
        folder, key = settings.DATA_DIR, header["secret_key"]
        new = secret_keys.remember(folder, [key, *header.get("old_secret_keys", []), *[settings.SECRET_KEY] * keep_own])
        try:
            yield
        except CommandError:
            for file in new:
                file.unlink()
            raise
        secret_keys.retire(folder, header.get("retired_keys", []))
        if digest(key) in secret_keys.retired(folder):
            self.stdout.write("The backup's secret key is retired, so everyone must log in again. See /host/links/.")
        elif not environment.text("THINNAI_SECRET_KEY"):
            secret_keys.use(folder, key)

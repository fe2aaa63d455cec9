import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from config.ops.backups import backup_file, daily_backups


class Command(BaseCommand):
    help = "Write the whole site to one file. The site may be running."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="- is standard output")
        parser.add_argument("--overwrite", action="store_true", help="replace the file if it exists")

    def handle(self, *args: Any, file: Path, overwrite: bool, **options: Any) -> None:
        if file == Path("-"):
            backup_file.write_to(sys.stdout.buffer)
            daily_backups.record_manual_backup(file)
            return
        if file.exists() and not overwrite:
            raise CommandError(f"{file} exists. Choose another name, or add --overwrite.")
        backup_file.write(file)
        daily_backups.record_manual_backup(file)
        self.stdout.write(f"Wrote {file}. Keep it private: it holds the seeds of unfinished matches.")

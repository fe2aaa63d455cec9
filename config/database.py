"""Getting the database ready to serve, and knowing whether a site is running on it."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from django.conf import settings
from django.core.files import locks
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

MIGRATING = 0x7417_0001
"""The key of a PostgreSQL advisory lock."""
OWN_APPS = ("accounts", "games", "lobby")


@contextmanager
def _file_lock(name: str, flags: int) -> Iterator[bool]:
    with (settings.DATA_DIR / name).open("a") as file:
        yield bool(locks.lock(file, flags))


@contextmanager
def _alone() -> Iterator[None]:
    with ExitStack() as stack:
        if connection.vendor == "postgresql":
            cursor = stack.enter_context(connection.cursor())
            cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATING])
            stack.callback(cursor.execute, "SELECT pg_advisory_unlock(%s)", [MIGRATING])
        else:
            stack.enter_context(_file_lock("migrating.lock", locks.LOCK_EX))
        yield


def stamped(name: str, suffix: str) -> Path:
    return settings.DATA_DIR / f"{name}-{timezone.now():%Y%m%d-%H%M%S-%f}{suffix}"


def bring_up_to_date() -> Path | None:
    """Servers that start together take turns. Gives the copy that was made of a SQLite database, if any."""
    with _alone():
        executor = MigrationExecutor(connection)
        applied, copy = executor.loader.applied_migrations, None
        if unknown := [
            ".".join(key) for key in applied if key[0] in OWN_APPS and key not in executor.loader.disk_migrations
        ]:
            raise CommandError(
                f"The database is from a newer release of Thinnai (it has {unknown[0]}). Upgrade Thinnai."
            )
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            if applied and connection.vendor == "sqlite":
                with closing(sqlite3.connect(copy := stamped("before-upgrade", ".sqlite3"))) as target:
                    connection.connection.backup(target)
            call_command("migrate", interactive=False, verbosity=0)
        return copy


@contextmanager
def running() -> Iterator[None]:
    with _file_lock("running.lock", locks.LOCK_SH):
        yield


@contextmanager
def stopped() -> Iterator[None]:
    """Refuses while a server or worker is up: here, or anywhere on the same PostgreSQL."""
    with _file_lock("running.lock", locks.LOCK_EX | locks.LOCK_NB) as is_free:
        if is_free and connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute(
                    "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database()"
                    " AND application_name LIKE 'thinnai %' AND application_name <> current_setting('application_name')"
                )
                is_free = not cursor.fetchone()[0]
        if not is_free:
            raise CommandError("The site is running. Stop every `thinnai serve` and `thinnai worker` first.")
        yield

"""Migrates the database, and detects whether a site is running on it."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.conf import settings
from django.core.files import locks
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

MIGRATING = 0x7417_0001
"""The key of a PostgreSQL advisory lock."""
OWN_APPS = ("accounts", "config", "games", "lobby")


@contextmanager
def _file_lock(name: str, flags: int) -> Iterator[bool]:
    with (settings.DATA_DIR / name).open("a") as file:
        yield bool(locks.lock(file, flags))


@contextmanager
def schema_transaction() -> Iterator[None]:
    """Runs schema changes in one transaction, so that a killed process leaves the tables as they were.

    Without it, Django can be killed after it creates a migration's tables and before it records the migration.
    """
    # SQLite's schema editor needs foreign key checks off, and they cannot be switched inside a transaction.
    with connection.constraint_checks_disabled(), transaction.atomic():
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                # This lock ends with the transaction, so it works behind PgBouncer too.
                cursor.execute("SELECT pg_advisory_xact_lock(%s)", [MIGRATING])
        yield


def migrate() -> None:
    """Applies all migrations. Call it inside `schema_transaction`."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            # A table cannot be altered while it has deferred constraint checks.
            cursor.execute("SET CONSTRAINTS ALL IMMEDIATE")
    call_command("migrate", interactive=False, verbosity=0)


def timestamped_path(name: str, suffix: str) -> Path:
    return settings.DATA_DIR / f"{name}-{timezone.now():%Y%m%d-%H%M%S-%f}{suffix}"


def upgrade() -> Path | None:
    """Applies pending migrations, one process at a time. Returns the path of the SQLite copy made first, or None.

    Raises CommandError if the database is from a newer release.
    """
    with _file_lock("migrating.lock", locks.LOCK_EX):
        executor = MigrationExecutor(connection)
        applied, copy = executor.loader.applied_migrations, None
        known = executor.loader.disk_migrations
        if unknown := [".".join(key) for key in applied if key[0] in OWN_APPS and key not in known]:
            raise CommandError(
                f"The database is from a newer release of Thinnai (it has {unknown[0]}). Upgrade Thinnai."
            )
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            if applied and connection.vendor == "sqlite":
                copy = _copy_to(timestamped_path("before-upgrade", ".sqlite3"))
            with schema_transaction():
                migrate()
        return copy


def _copy_to(file: Path) -> Path:
    draft = file.with_name("before-upgrade.part")
    draft.unlink(missing_ok=True)
    with closing(sqlite3.connect(draft)) as target:
        connection.connection.backup(target)
    return draft.replace(file)


def is_damaged() -> bool:
    """Returns whether the SQLite file fails its integrity check. Always False on PostgreSQL."""
    if connection.vendor != "sqlite":
        return False
    try:
        with connection.cursor() as cursor:
            return bool(cursor.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",))
    except DatabaseError:
        return True


@contextmanager
def running() -> Iterator[None]:
    """Holds a shared lock that marks the site as running."""
    with _file_lock("running.lock", locks.LOCK_SH):
        yield


@contextmanager
def stopped() -> Iterator[None]:
    """Raises CommandError if a server or worker is running, on this data folder or on the same PostgreSQL database."""
    with _file_lock("running.lock", locks.LOCK_EX | locks.LOCK_NB) as is_free:
        if not is_free or (connection.vendor == "postgresql" and _is_used_by_others()):
            raise CommandError("The site is running. Stop every `thinnai serve` and `thinnai worker` first.")
        yield


def _is_used_by_others() -> bool:
    """Returns whether another Thinnai process runs a query within 3 seconds.

    A running one does every second. An open connection is no proof, because a pooler keeps those of a stopped process.
    """
    others = (
        "SELECT max(CASE state WHEN 'idle' THEN state_change ELSE clock_timestamp() END) FROM pg_stat_activity"
        " WHERE datname = current_database() AND application_name LIKE 'thinnai %'"
        " AND application_name <> current_setting('application_name')"
    )
    with connection.cursor() as cursor:
        if (last_use := cursor.execute(others).fetchone()[0]) is None:
            return False
        time.sleep(3)
        return cursor.execute(others).fetchone()[0] not in (last_use, None)

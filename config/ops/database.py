"""Getting the database ready to serve, and knowing whether a site is running on it."""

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
    """One transaction around changes to tables, so that a process that is killed leaves them as they were.

    Django alone can create a migration's tables and be killed before it has noted that it did.
    """
    # SQLite's schema editor needs the checks off, and they cannot be switched inside a transaction.
    with connection.constraint_checks_disabled(), transaction.atomic():
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                # It ends with the transaction, so it works behind PgBouncer too.
                cursor.execute("SELECT pg_advisory_xact_lock(%s)", [MIGRATING])
        yield


def migrate() -> None:
    """Inside `schema_transaction`."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            # A table cannot be altered while checks on its rows are still put off.
            cursor.execute("SET CONSTRAINTS ALL IMMEDIATE")
    call_command("migrate", interactive=False, verbosity=0)


def timestamped_path(name: str, suffix: str) -> Path:
    return settings.DATA_DIR / f"{name}-{timezone.now():%Y%m%d-%H%M%S-%f}{suffix}"


def upgrade() -> Path | None:
    """Servers that start together take turns. Gives the copy that was made of a SQLite database, if any."""
    with _file_lock("migrating.lock", locks.LOCK_EX):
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
    """Whether SQLite's file is."""
    if connection.vendor != "sqlite":
        return False
    try:
        with connection.cursor() as cursor:
            return bool(cursor.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",))
    except DatabaseError:
        return True


@contextmanager
def running() -> Iterator[None]:
    with _file_lock("running.lock", locks.LOCK_SH):
        yield


@contextmanager
def stopped() -> Iterator[None]:
    """Refuses while a server or worker is up: here, or anywhere on the same PostgreSQL."""
    with _file_lock("running.lock", locks.LOCK_EX | locks.LOCK_NB) as is_free:
        if not is_free or (connection.vendor == "postgresql" and _is_used_by_others()):
            raise CommandError("The site is running. Stop every `thinnai serve` and `thinnai worker` first.")
        yield


def _is_used_by_others() -> bool:
    """A running process asks something every second. A pooler keeps the connections of one that has stopped."""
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

"""Writes and loads backup files, which work with both SQLite and PostgreSQL.

A file is gzipped JSON Lines: a header, then for each table an object followed by a list for each row, then an end mark.
The header lists the applied migrations, so a later release can load the tables and then migrate them.
"""

import gzip
import json
import zlib
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

from django.conf import settings
from django.core.management import CommandError
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from tqdm import tqdm

from config.models import Installation
from config.ops import atomic_files, database, secret_keys
from games.services.restoring import renew_dice

FORMAT = 1
BATCH = 2000


def _models(loader: MigrationLoader, migrations: list[tuple[str, str]]) -> dict[str, Any]:
    """Returns the models, by label, as they were after these migrations."""
    apps = loader.project_state(migrations).apps
    return {model._meta.label_lower: model for model in apps.get_models(include_auto_created=True)}


@contextmanager
def _snapshot() -> Iterator[None]:
    """A read-only transaction, which sees the database at one moment and does not block moves."""
    with connection.cursor() as cursor:
        # atomic() would take SQLite's write lock, and hold up every move.
        if connection.vendor == "sqlite":
            cursor.execute("BEGIN DEFERRED")
            try:
                yield
            finally:
                cursor.execute("ROLLBACK")
        else:
            with transaction.atomic():
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
                yield


def _rows(model: Any, fields: list[str]) -> Iterator[Any]:
    """Yields rows, read in batches. Server-side cursors are off, so `iterator()` would fetch a whole table at once."""
    rows = rest = model._base_manager.order_by("pk").values_list(*fields)
    while batch := list(rest[:BATCH]):
        yield from batch
        rest = rows.filter(pk__gt=batch[-1][fields.index(model._meta.pk.attname)])


def _contents() -> Iterator[Any]:
    loader = MigrationLoader(connection)
    migrations = sorted(key for key in loader.applied_migrations if key in loader.graph.nodes)
    if not migrations:
        raise CommandError("There is no site here to back up. Check THINNAI_DATA_DIR and DATABASE_URL.")
    models = _models(loader, migrations)
    total = sum(model._base_manager.count() for model in models.values())
    yield {
        "thinnai_backup": FORMAT,
        "migrations": migrations,
        "secret_key": settings.SECRET_KEY,
        "old_secret_keys": settings.SECRET_KEY_FALLBACKS,
        "retired_keys": secret_keys.retired(settings.DATA_DIR),
        "rows": total,
    }
    with tqdm(total=total, unit=" rows", desc="Backing up", delay=1, disable=None) as progress:
        for label, model in models.items():
            fields = [field.attname for field in model._meta.concrete_fields]
            yield {"table": label, "fields": fields}
            for row in _rows(model, fields):
                yield row
                progress.update()
    yield {"end": True}


def write_to(stream: BinaryIO) -> None:
    with gzip.open(stream, "wt", compresslevel=5) as output, _snapshot():
        for item in _contents():
            output.write(json.dumps(item, default=str) + "\n")


def write(file: Path) -> None:
    """Writes a backup atomically. Only its owner can read it, because it holds seeds and password hashes."""
    try:
        with atomic_files.atomic_write(file) as stream:
            write_to(stream)
    except OSError as error:
        raise CommandError(f"{file} cannot be written: {error.strerror}.") from None


def _items(file: Path) -> Iterator[Any]:
    try:
        with gzip.open(file, "rt") as lines:
            yield from map(json.loads, lines)
    except (gzip.BadGzipFile, EOFError, zlib.error, ValueError):
        raise CommandError(f"{file} is not a Thinnai backup, or is damaged or cut short.") from None
    except OSError as error:
        raise CommandError(f"{file} cannot be read: {error.strerror}.") from None


def first_row(file: Path, table: str) -> dict[str, Any] | None:
    items = _items(file)
    for item in items:
        if isinstance(item, dict) and item.get("table") == table:
            row = next(items, None)
            return dict(zip(item["fields"], row, strict=True)) if isinstance(row, list) else None
    return None


class Checked(NamedTuple):
    header: dict[str, Any]
    rows: Counter[str]
    """The number of rows in each table."""


def check(file: Path) -> Checked:
    """Reads the whole file, and changes nothing. Raises CommandError if it is damaged or from a newer release."""
    items = _items(file)
    header = next(items, None)
    if not isinstance(header, dict) or "thinnai_backup" not in header:
        raise CommandError(f"{file} is not a Thinnai backup.")
    known = MigrationLoader(None).graph.nodes
    if header["thinnai_backup"] > FORMAT or any(tuple(key) not in known for key in header["migrations"]):
        raise CommandError(f"{file} is from a newer release of Thinnai. Upgrade Thinnai.")
    rows, table, last = Counter[str](), "", None
    for last in items:
        if isinstance(last, dict):
            table = last.get("table", "")
        rows[table] += isinstance(last, list)
    if last != {"end": True} or rows.total() != header["rows"]:
        raise CommandError(f"{file} is cut short.")
    return Checked(header, rows)


def has_site() -> bool:
    """Returns whether the database has any user, match or upload."""
    with connection.cursor() as cursor:
        for table in {"accounts_user", "games_match", "games_upload"} & set(connection.introspection.table_names()):
            cursor.execute(f"SELECT 1 FROM {table} LIMIT 1")
            if cursor.fetchone():
                return True
    return False


def _drop_tables(loader: MigrationLoader) -> None:
    own = tuple(f"{app}_" for app in (*loader.migrated_apps, "django"))
    with connection.schema_editor() as editor:
        for table in connection.introspection.table_names():
            if table.startswith(own):
                editor.execute(editor.sql_delete_table % {"table": editor.quote_name(table)})


def load(file: Path, header: dict[str, Any]) -> None:
    """Replaces the database's content with the backup, in one transaction."""
    with database.schema_transaction():
        _load_tables(file, header)
        connection.check_constraints()
        database.migrate()
        renew_dice()
        # The site that made the backup may still be running. This copy must not delete that site's daily backups.
        Installation.objects.all().delete()


def _load_tables(file: Path, header: dict[str, Any]) -> None:
    migrations = [(app, name) for app, name in header["migrations"]]
    loader = MigrationLoader(None)
    _drop_tables(loader)
    executor = MigrationExecutor(connection)
    whole_plan = executor.migration_plan(loader.graph.leaf_nodes())
    executor.migrate(migrations, [step for step in whole_plan if (step[0].app_label, step[0].name) in migrations])
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            # A migration that adds a foreign key makes its check immediate, but a row may refer to a table that is
            # loaded later.
            cursor.execute("SET CONSTRAINTS ALL DEFERRED")
    models = _models(loader, migrations)
    with tqdm(total=header["rows"], unit=" rows", desc="Restoring", delay=1) as progress:
        model: Any = None
        fields, batch = list[Any](), list[Any]()
        for item in islice(_items(file), 1, None):
            if isinstance(item, list):
                batch.append(
                    model(**{field.attname: field.to_python(value) for field, value in zip(fields, item, strict=True)})
                )
            if model and (isinstance(item, dict) or len(batch) == BATCH):
                model._base_manager.bulk_create(batch)
                progress.update(len(batch))
                batch = []
            if isinstance(item, dict) and "table" in item:
                model = models[item["table"]]
                fields = [model._meta.get_field(name) for name in item["fields"]]
        with connection.cursor() as cursor:
            for statement in connection.ops.sequence_reset_sql(no_style(), list(models.values())):
                cursor.execute(statement)

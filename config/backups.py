"""A whole site in one file, which either database can read.

The file is gzipped JSON Lines: a header, then for each table an object followed by a list for each row, then an
end mark. The header names the migrations that the tables had, so a later release can load them and then migrate.
"""

import gzip
import json
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from tqdm import tqdm

from games.services.restoring import begin_new_periods

from . import database, files

FORMAT = 1
BATCH = 2000


def _models(loader: MigrationLoader, migrations: list[tuple[str, str]]) -> dict[str, Any]:
    """As they were after these migrations."""
    apps = loader.project_state(migrations).apps
    return {model._meta.label_lower: model for model in apps.get_models(include_auto_created=True)}


@contextmanager
def _snapshot() -> Iterator[None]:
    """One moment's view of the database, while play goes on."""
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
        "rows": total,
    }
    with tqdm(total=total, unit=" rows", desc="Backing up", delay=1, disable=None) as progress:
        for label, model in models.items():
            fields = [field.attname for field in model._meta.concrete_fields]
            yield {"table": label, "fields": fields}
            for row in model._base_manager.order_by("pk").values_list(*fields).iterator(BATCH):
                yield row
                progress.update()
    yield {"end": True}


def write(file: Path) -> None:
    """The file appears whole or not at all, and only its owner can read it: it has the seeds and password hashes."""
    try:
        with files.replacing(file) as raw, gzip.open(raw, "wt", compresslevel=5) as output, _snapshot():
            for item in _contents():
                output.write(json.dumps(item, default=str) + "\n")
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


def check(file: Path) -> dict[str, Any]:
    """Read the whole file before anything is touched, and give its header."""
    items = _items(file)
    header = next(items, None)
    if not isinstance(header, dict) or "thinnai_backup" not in header:
        raise CommandError(f"{file} is not a Thinnai backup.")
    known = MigrationLoader(None).graph.nodes
    if header["thinnai_backup"] > FORMAT or any(tuple(key) not in known for key in header["migrations"]):
        raise CommandError(f"{file} is from a newer release of Thinnai. Upgrade Thinnai.")
    rows, last = 0, None
    for last in items:
        rows += isinstance(last, list)
    if last != {"end": True} or rows != header["rows"]:
        raise CommandError(f"{file} is cut short.")
    return header


def has_site() -> bool:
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
    """In place of whatever is there, which stays if this fails or is killed."""
    with database.all_or_nothing():
        _load_tables(file, header)
        connection.check_constraints()
        database.migrate()
        begin_new_periods()


def _load_tables(file: Path, header: dict[str, Any]) -> None:
    migrations = [(app, name) for app, name in header["migrations"]]
    loader = MigrationLoader(None)
    _drop_tables(loader)
    executor = MigrationExecutor(connection)
    executor.migrate(
        migrations,
        plan=[
            step
            for step in executor.migration_plan(loader.graph.leaf_nodes())
            if (step[0].app_label, step[0].name) in migrations
        ],
    )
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

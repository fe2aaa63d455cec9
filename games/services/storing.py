"""The site's only plain SQL. Through the ORM, writing a match's row would be a tenth of the cost of a move."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model


def update_rows(changes: Iterable[tuple[Model, Collection[str]]]) -> None:
    """Each is a row, and the fields to write. Those that are alike share a statement. No signal is sent."""
    connection, alike = connections[DEFAULT_DB_ALIAS], defaultdict(list)
    for row, names in changes:
        alike[type(row), frozenset(names)].append(row)
    for (model, names), rows in alike.items():
        fields = [field for field in model._meta.fields if field.name in names]
        columns = ", ".join(f'"{field.column}" = %s' for field in fields)
        values = [
            [*(field.get_db_prep_save(field.value_from_object(row), connection) for field in fields), row.pk]
            for row in rows
        ]
        statement = f'UPDATE "{model._meta.db_table}" SET {columns} WHERE id = %s'
        with connection.cursor() as cursor:
            if len(values) == 1:
                cursor.execute(statement, values[0])
            else:
                cursor.executemany(statement, values)

"""The plain SQL of a move. Building these four statements with the ORM would be a quarter of the cost of a move."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Field, Model

from games.models import Action, Match, Seat

_MATCH = ", ".join(
    f'"{field.column}"' for field in Match._meta.fields if field.name not in ("start", "commitment", "created", "moved")
)

# Columns are named, because a pooler may keep a prepared statement through an upgrade that adds a column.
_SEAT = ", ".join(f'seat."{field.column}"' for field in Seat._meta.fields)


def _in_clause(values: Collection[str]) -> str:
    return f"IN ({', '.join(['%s'] * len(values)) or 'NULL'})"


def locked_matches(ids: Collection[str], wait: bool) -> list[Match]:
    """Works like `select_for_update(no_key=True, skip_locked=not wait)`.

    On SQLite, the transaction itself is the lock.
    """
    statement = f"SELECT {_MATCH} FROM games_match WHERE id {_in_clause(ids)} ORDER BY id"
    if connections[DEFAULT_DB_ALIAS].features.has_select_for_update:
        statement += " FOR NO KEY UPDATE" if wait else " FOR NO KEY UPDATE SKIP LOCKED"
    return list(Match.objects.raw(statement, list(ids)))


def seats_with_preferences(match_ids: Collection[str]) -> list[Seat]:
    """Returns the seats, with details of their users.

    These are `speed`, `read_aloud` and `language`, and of the account of their phone, `phone_id`, `by_email` and
    `by_push`.
    """
    statement = (
        f"SELECT {_SEAT}, person.speed, person.read_aloud, person.language,"
        " account.id AS phone_id, account.notify_by_email AS by_email, account.notify_by_push AS by_push"
        " FROM games_seat seat LEFT JOIN accounts_user person ON person.id = seat.user_id"
        " LEFT JOIN accounts_user account ON account.id = COALESCE(person.added_by_id, person.id)"
        f" WHERE seat.match_id {_in_clause(match_ids)} ORDER BY seat.number"
    )
    return list(Seat.objects.raw(statement, list(match_ids)))


def insert_actions(actions: Sequence[Action]) -> None:
    """Works like `bulk_create`, but does not set their ids."""
    fields = [field for field in Action._meta.fields if not field.primary_key]
    columns, marks = ", ".join(f'"{field.column}"' for field in fields), ", ".join(["%s"] * len(fields))
    _run_for_each(f"INSERT INTO games_action ({columns}) VALUES ({marks})", actions, fields)


def update_rows(changes: Iterable[tuple[Model, Collection[str]]]) -> None:
    """Saves the named fields of each row. Rows with the same model and fields share a statement. No signal is sent."""
    alike = defaultdict(list)
    for row, names in changes:
        alike[type(row), frozenset(names)].append(row)
    for (model, names), rows in alike.items():
        fields = [field for field in model._meta.fields if field.name in names]
        columns = ", ".join(f'"{field.column}" = %s' for field in fields)
        _run_for_each(f'UPDATE "{model._meta.db_table}" SET {columns} WHERE id = %s', rows, [*fields, model._meta.pk])


def _run_for_each(statement: str, rows: Sequence[Model], fields: Sequence["Field[Any, Any]"]) -> None:
    """The statement's parameters are the values of these fields."""
    connection = connections[DEFAULT_DB_ALIAS]
    values = [[field.get_db_prep_save(field.value_from_object(row), connection) for field in fields] for row in rows]
    with connection.cursor() as cursor:
        if len(values) == 1:
            cursor.execute(statement, values[0])
        elif values:
            cursor.executemany(statement, values)

"""Statements that are built once and run often. The ORM spends most of a simple query's time writing its SQL."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cache
from typing import Any, Generic, NamedTuple, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model, QuerySet
from django.db.models.base import ModelState

M = TypeVar("M", bound=Model)
# Stands for the first argument while the SQL is written. It passes for a number and for a text.
MARK = 987_654_321


class _Compiled(NamedTuple):
    model: Any
    sql: str
    parameters: list[tuple[int | None, Any]]
    """Each is the number of an argument, or else a constant."""
    converters: Any
    names: list[str]


class Select(Generic[M]):
    """A queryset of one model, perhaps with annotations, as a function of its values."""

    def __init__(self, build: Callable[..., QuerySet[M]]) -> None:
        self._build = build
        self._compiled = cache(self._compile)

    def _compile(self, count: int) -> _Compiled:
        rows = self._build(*range(MARK, MARK + count))
        compiler: Any = rows.query.get_compiler(DEFAULT_DB_ALIAS)
        sql, values = compiler.as_sql()
        marks = {str(MARK + number): number for number in range(count)}
        expressions = [expression for expression, _, _ in compiler.select]
        columns = [expressions[index].target.attname for index in compiler.klass_info["select_fields"]]
        return _Compiled(
            rows.model,
            sql,
            [(marks.get(str(value)), value) for value in values],
            [(index, *pair) for index, pair in compiler.get_converters(expressions).items()],
            [*columns, *compiler.annotation_col_map],
        )

    def __call__(self, *values: int | str) -> list[M]:
        model, sql, parameters, converters, names = self._compiled(len(values))
        connection = connections[DEFAULT_DB_ALIAS]
        with connection.cursor() as cursor:
            cursor.execute(sql, [constant if number is None else values[number] for number, constant in parameters])
            rows = list(map(list, cursor.fetchall()))
        for index, functions, expression in converters:
            for convert in functions:
                for row in rows:
                    row[index] = convert(row[index], expression, connection)
        return [_stored(model, zip(names, row, strict=True)) for row in rows]

    def get(self, value: int | str) -> M:
        if found := self(value):
            return found[0]
        raise self._compiled(1).model.DoesNotExist

    def among(self, values: Collection[int | str]) -> list[M]:
        """For a queryset that takes any number. They are padded to a power of two, so that few statements serve."""
        padded = list(values)
        return self(*padded, *padded[:1] * (2 ** (len(padded) - 1).bit_length() - len(padded))) if padded else []


def _stored(model: Any, values: Iterable[tuple[str, Any]]) -> Any:
    """As unpickling makes one, without __init__ and its signals."""
    row = model.__new__(model)
    vars(row).update(values, _state=ModelState())
    row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS
    return row


@cache
def _insert(model: Any) -> tuple[str, tuple[Any, ...]]:
    fields = tuple(field for field in model._meta.concrete_fields if field is not model._meta.auto_field)
    columns, marks = ", ".join(f'"{field.column}"' for field in fields), ", ".join(["%s"] * len(fields))
    return f'INSERT INTO "{model._meta.db_table}" ({columns}) VALUES ({marks})', fields


@cache
def _update(model: Any, names: frozenset[str]) -> tuple[str, tuple[Any, ...]]:
    fields = [model._meta.get_field(name) for name in sorted(names)]
    columns, key = ", ".join(f'"{field.column}" = %s' for field in fields), model._meta.pk
    return f'UPDATE "{model._meta.db_table}" SET {columns} WHERE "{key.column}" = %s', (*fields, key)


def _run(sql: str, fields: Sequence[Any], rows: Sequence[Model]) -> None:
    connection = connections[DEFAULT_DB_ALIAS]
    values = [[field.get_db_prep_save(getattr(row, field.attname), connection) for field in fields] for row in rows]
    with connection.cursor() as cursor:
        if len(values) == 1:
            cursor.execute(sql, values[0])
        else:
            cursor.executemany(sql, values)


def insert(*rows: Model) -> None:
    """Rows of one model. Sends no signal, and does not read back an automatic id."""
    if rows:
        _run(*_insert(type(rows[0])), rows)
    for row in rows:
        row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS


def update(row: Model, fields: Collection[str]) -> None:
    update_each([(row, fields)])


def update_each(changes: Iterable[tuple[Model, Collection[str]]]) -> None:
    """Each is a row and the fields to write. Those that are alike go in one statement. Sends no signal."""
    alike = defaultdict(list)
    for row, fields in changes:
        alike[type(row), frozenset(fields)].append(row)
    for (model, names), rows in alike.items():
        _run(*_update(model, names), rows)

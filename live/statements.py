"""Statements that are built once and run often. The ORM spends most of a simple query's time writing its SQL."""

from collections.abc import Callable, Collection, Sequence
from functools import cache
from typing import Any, Generic, NamedTuple, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model, QuerySet

M = TypeVar("M", bound=Model)
# Stands for the argument while the SQL is written. It passes for a number and for a text.
MARK = 987_654_321


class _Compiled(NamedTuple):
    model: Any
    sql: str
    parameters: Sequence[Any]
    converters: Any
    columns: list[str]
    annotations: list[str]


class Select(Generic[M]):
    """A queryset of one model, perhaps with annotations, that depends on at most one value."""

    def __init__(self, build: Callable[[Any], QuerySet[M]]) -> None:
        self._build = build
        self._compiled: _Compiled | None = None

    def _compile(self) -> _Compiled:
        rows = self._build(MARK)
        compiler: Any = rows.query.get_compiler(DEFAULT_DB_ALIAS)
        sql, parameters = compiler.as_sql()
        expressions = [expression for expression, _, _ in compiler.select]
        columns = [expressions[index].target.attname for index in compiler.klass_info["select_fields"]]
        converters = [(index, *pair) for index, pair in compiler.get_converters(expressions).items()]
        return _Compiled(rows.model, sql, parameters, converters, columns, list(compiler.annotation_col_map))

    def __call__(self, value: int | str = "") -> list[M]:
        self._compiled = self._compiled or self._compile()
        model, sql, parameters, converters, columns, annotations = self._compiled
        connection, found = connections[DEFAULT_DB_ALIAS], []
        with connection.cursor() as cursor:
            cursor.execute(sql, [value if each in (MARK, str(MARK)) else each for each in parameters])
            rows = cursor.fetchall()
        for row in map(list, rows):
            for index, functions, expression in converters:
                for convert in functions:
                    row[index] = convert(row[index], expression, connection)
            found.append(instance := model.from_db(DEFAULT_DB_ALIAS, columns, row[: len(columns)]))
            vars(instance).update(zip(annotations, row[len(columns) :], strict=True))
        return found

    def get(self, value: int | str) -> M:
        if found := self(value):
            return found[0]
        assert self._compiled
        raise self._compiled.model.DoesNotExist


@cache
def _insert(model: Any) -> tuple[str, list[Any]]:
    fields = [field for field in model._meta.concrete_fields if field is not model._meta.auto_field]
    columns, marks = ", ".join(f'"{field.column}"' for field in fields), ", ".join(["%s"] * len(fields))
    return f'INSERT INTO "{model._meta.db_table}" ({columns}) VALUES ({marks})', fields


@cache
def _update(model: Any, names: frozenset[str]) -> tuple[str, list[Any]]:
    fields = [model._meta.get_field(name) for name in sorted(names)]
    columns, key = ", ".join(f'"{field.column}" = %s' for field in fields), model._meta.pk
    return f'UPDATE "{model._meta.db_table}" SET {columns} WHERE "{key.column}" = %s', [*fields, key]


def _run(sql: str, fields: list[Any], row: Model) -> None:
    connection = connections[DEFAULT_DB_ALIAS]
    with connection.cursor() as cursor:
        cursor.execute(sql, [field.get_db_prep_save(getattr(row, field.attname), connection) for field in fields])


def insert(row: Model) -> None:
    """Sends no signal, and does not read back an automatic id."""
    _run(*_insert(type(row)), row)
    row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS


def update(row: Model, fields: Collection[str]) -> None:
    """Sends no signal."""
    _run(*_update(type(row), frozenset(fields)), row)

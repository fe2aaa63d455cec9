"""Shorthands for the ORM that other programs may use. The site itself writes its queries out."""

from collections.abc import Callable, Collection, Iterable
from typing import Generic, TypeVar

from django.db.models import Model, QuerySet

M = TypeVar("M", bound=Model)
MARK = 987_654_321


class Select(Generic[M]):
    """A queryset as a function of its values."""

    def __init__(self, build: Callable[..., QuerySet[M]]) -> None:
        self._build = build

    def __call__(self, *values: int | str) -> list[M]:
        return list(self._build(*values))

    def get(self, value: int | str) -> M:
        return self._build(value)[:1].get()

    def among(self, values: Collection[int | str]) -> list[M]:
        return self(*values) if values else []


def insert(*rows: Model) -> None:
    """Rows of one model. Sends no signal."""
    if rows:
        type(rows[0])._default_manager.bulk_create(rows)


def update(row: Model, fields: Collection[str]) -> None:
    """Sends no signal."""
    type(row)._default_manager.bulk_update([row], list(fields))


def update_each(changes: Iterable[tuple[Model, Collection[str]]]) -> None:
    for row, fields in changes:
        update(row, fields)

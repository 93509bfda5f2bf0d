"""Statements that the ORM writes once, for the few that every move or tick runs.

Building a query costs several times as much as running it. Everywhere else, use the ORM.
"""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections, models
from django.utils import timezone

M = TypeVar("M", bound=models.Model)


class Query(Generic[M]):
    """`build` gives a query set with a stand-in for each argument, one `filter` each, in order.

    Arguments are strings and integers.
    """

    def __init__(self, build: Callable[[], models.QuerySet[M, Any]]) -> None:
        self._build = build

    @cached_property
    def _compiled(self) -> tuple[type[M], str, list[str], list[tuple[int, Any, Any]]]:
        query_set = self._build()
        compiler: Any = query_set.query.get_compiler(DEFAULT_DB_ALIAS)
        sql, _stand_ins = compiler.as_sql()
        columns = [column for column, _sql, _alias in compiler.select]
        converters = [
            (index, convert, column)
            for index, (chain, column) in compiler.get_converters(columns).items()
            for convert in chain
        ]
        return query_set.model, sql, [column.target.attname for column in columns], converters

    def rows(self, *arguments: str | int) -> list[list[Any]]:
        _model, sql, _names, converters = self._compiled
        connection = connections[DEFAULT_DB_ALIAS]
        with connection.cursor() as cursor, connection.wrap_database_errors:
            cursor.execute(sql, arguments)
            rows = [list(row) for row in cursor.cursor.fetchall()]
        for row in rows:
            for index, convert, column in converters:
                if row[index] is not None:
                    row[index] = convert(row[index], column, connection)
        return rows

    def all(self, *arguments: str | int) -> list[M]:
        model, _sql, names, _converters = self._compiled
        return [model.from_db(DEFAULT_DB_ALIAS, names, row) for row in self.rows(*arguments)]

    def first(self, *arguments: str | int) -> M | None:
        return next(iter(self.all(*arguments)), None)


class Soonest:
    """Whether a column of times holds one that has come. Most ticks need ask nothing more."""

    def __init__(self, model: type[models.Model], name: str) -> None:
        rows = model._default_manager.filter(**{f"{name}__isnull": False})
        self._query = Query(lambda: rows.order_by(name).values_list(name)[:1])

    def has_come(self) -> bool:
        return any(time <= timezone.now() for [time] in self._query.rows())


class Insert:
    """Adds a row, without reading back its id."""

    def __init__(self, model: type[models.Model]) -> None:
        self._fields = [field for field in model._meta.concrete_fields if not field.primary_key]
        columns = ", ".join(f'"{field.column}"' for field in self._fields)
        places = ", ".join(["%s"] * len(self._fields))
        self._sql = f'INSERT INTO "{model._meta.db_table}" ({columns}) VALUES ({places})'

    def __call__(self, **values: Any) -> None:
        """Takes every field, and a foreign key by its id."""
        _write(self._sql, self._fields, [values[field.attname] for field in self._fields])


class Update:
    """Does what `save(update_fields=names)` does."""

    def __init__(self, model: type[models.Model], names: Sequence[str]) -> None:
        changed = [field for field in model._meta.concrete_fields if field.name in names]
        assert len(changed) == len(names)
        key = model._meta.pk
        self._fields = [*changed, key]
        changes = ", ".join(f'"{field.column}" = %s' for field in changed)
        self._sql = f'UPDATE "{model._meta.db_table}" SET {changes} WHERE "{key.column}" = %s'

    def __call__(self, row: models.Model) -> None:
        _write(self._sql, self._fields, [getattr(row, field.attname) for field in self._fields])


def _write(sql: str, fields: Sequence[Any], values: Sequence[Any]) -> None:
    connection = connections[DEFAULT_DB_ALIAS]
    prepared = [
        None if value is None else field.get_db_prep_save(value, connection)
        for field, value in zip(fields, values, strict=True)
    ]
    with connection.cursor() as cursor:
        cursor.execute(sql, prepared)

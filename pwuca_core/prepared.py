"""Statements that the ORM writes once, for the few that every move or tick runs.

Building a query costs several times as much as running it. Everywhere else, use the ORM.
"""

import inspect
from collections.abc import Callable, Mapping, Sequence, Set
from functools import cached_property
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections, models
from django.utils import timezone

M = TypeVar("M", bound=models.Model)


class _Argument(models.Expression):
    """Marks the place of a named argument among a statement's parameters."""

    def __init__(self, name: str) -> None:
        super().__init__(output_field=models.Field())
        self.name = name

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        return "%s", [self]


class Query(Generic[M]):
    """`build` gives a query set. Its arguments, strings and integers, are passed by name."""

    def __init__(self, build: Callable[..., models.QuerySet[M, Any]]) -> None:
        self.build = build
        self.names = set(inspect.signature(build).parameters)

    @cached_property
    def _compiled(self) -> tuple[type[M], str, list[Any], list[str], list[tuple[int, Any, Any]]]:
        query_set = self.build(**{name: _Argument(name) for name in self.names})
        compiler: Any = query_set.query.get_compiler(DEFAULT_DB_ALIAS)
        sql, places = compiler.as_sql()
        _check_names({each.name for each in places if isinstance(each, _Argument)}, self.names)
        columns = [column for column, _sql, _alias in compiler.select]
        converters = [
            (index, convert, column)
            for index, (chain, column) in compiler.get_converters(columns).items()
            for convert in chain
        ]
        return query_set.model, sql, places, [each.target.attname for each in columns], converters

    def rows(self, **arguments: str | int) -> list[list[Any]]:
        _check_names(arguments.keys(), self.names)
        _model, sql, places, _names, converters = self._compiled
        values = [arguments[each.name] if type(each) is _Argument else each for each in places]
        connection = connections[DEFAULT_DB_ALIAS]
        with connection.cursor() as cursor, connection.wrap_database_errors:
            cursor.execute(sql, values)
            rows = [list(row) for row in cursor.cursor.fetchall()]
        for row in rows:
            for index, convert, column in converters:
                if row[index] is not None:
                    row[index] = convert(row[index], column, connection)
        return rows

    def all(self, **arguments: str | int) -> list[M]:
        model, _sql, _places, names, _converters = self._compiled
        return [model.from_db(DEFAULT_DB_ALIAS, names, row) for row in self.rows(**arguments)]

    def first(self, **arguments: str | int) -> M | None:
        return next(iter(self.all(**arguments)), None)


class Soonest(Query[Any]):
    """Whether a column of times holds one that has come. Most ticks need ask nothing more."""

    def __init__(self, model: type[models.Model], name: str) -> None:
        rows = model._default_manager.filter(**{f"{name}__isnull": False})
        super().__init__(lambda: rows.order_by(name).values_list(name)[:1])

    def has_come(self) -> bool:
        return any(time <= timezone.now() for [time] in self.rows())


class Insert:
    """Adds a row, without reading back its id."""

    def __init__(self, model: type[models.Model]) -> None:
        self.model = model
        self._fields = [field for field in model._meta.concrete_fields if not field.primary_key]
        self._names = {field.attname for field in self._fields}
        columns = ", ".join(f'"{field.column}"' for field in self._fields)
        self.into = f'INSERT INTO "{model._meta.db_table}" ({columns})'
        self.places = ", ".join(["%s"] * len(self._fields))

    def values(self, values: Mapping[str, Any]) -> list[Any]:
        _check_names(values.keys(), self._names)
        return _prepared(self._fields, [values[field.attname] for field in self._fields])

    def __call__(self, **values: Any) -> None:
        """Takes every field, and a foreign key by its id."""
        _write(f"{self.into} VALUES ({self.places})", self.values(values))


class Update:
    """Saves the named fields in one statement, and any other that has changed by the ORM."""

    def __init__(self, model: type[models.Model], names: Sequence[str]) -> None:
        changed = [field for field in model._meta.concrete_fields if field.name in names]
        assert len(changed) == len(names)
        self.model, key = model, model._meta.pk
        self._fields = [*changed, key]
        self._others = [f.attname for f in model._meta.concrete_fields if f not in self._fields]
        changes = ", ".join(f'"{field.column}" = %s' for field in changed)
        self.sql = f'UPDATE "{model._meta.db_table}" SET {changes} WHERE "{key.column}" = %s'

    def values(self, row: models.Model) -> list[Any]:
        return _prepared(self._fields, [getattr(row, field.attname) for field in self._fields])

    def others(self, row: models.Model) -> dict[str, str]:
        """The loaded fields that are not named. As text, so that a change inside JSON shows."""
        loaded = vars(row)
        return {name: repr(loaded[name]) for name in self._others if name in loaded}

    def __call__(self, row: models.Model, before: dict[str, str]) -> None:
        """`before` is what `others` gave when the row was read. It is kept up to date."""
        _write(self.sql, self.values(row))
        if (now := self.others(row)) != before:
            row.save(update_fields=[name for name in now if now[name] != before.get(name)])
            before.update(now)


def _check_names(given: Set[str], wanted: Set[str]) -> None:
    if given != wanted:
        raise TypeError(f"The statement takes {sorted(wanted)}, not {sorted(given)}.")


def _prepared(fields: Sequence[Any], values: Sequence[Any]) -> list[Any]:
    connection = connections[DEFAULT_DB_ALIAS]
    return [
        None if value is None else field.get_db_prep_save(value, connection)
        for field, value in zip(fields, values, strict=True)
    ]


def _write(sql: str, values: Sequence[Any]) -> None:
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(sql, values)

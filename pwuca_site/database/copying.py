"""Copying every row from one database to another that has the same migrations."""

from typing import Any

from django.apps import apps
from django.core.management import CommandError
from django.core.management.color import no_style
from django.db import connections, models, transaction

from games import left_behind

_BATCH = 2000
"""A model whose rows are large sets `ROWS_A_COPY`."""


def copy_rows(source: str, target: str) -> None:
    """Replaces all that `target` holds, in one transaction, with one moment of `source`."""
    every_model = [m for m in apps.get_models(include_auto_created=True) if not m._meta.proxy]
    reader, writer = connections[source], connections[target]
    with transaction.atomic(source), transaction.atomic(target), writer.cursor() as cursor:
        if reader.vendor == "postgresql":
            reader.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
        _refuse_left_behind_rows(source)
        tables = [model._meta.db_table for model in every_model] + left_behind.tables(target)
        for statement in writer.ops.sql_flush(no_style(), tables):
            cursor.execute(statement)
        for model in every_model:
            _copy_table(model, source, target)
        for statement in writer.ops.sequence_reset_sql(no_style(), every_model):
            cursor.execute(statement)


def _refuse_left_behind_rows(source: str) -> None:
    """Only a game's own migrations can make its tables in another kind of database."""
    for table in left_behind.tables(source):
        with connections[source].cursor() as cursor:
            cursor.execute(f"SELECT 1 FROM {connections[source].ops.quote_name(table)} LIMIT 1")
            if cursor.fetchone():
                raise CommandError(
                    f"The table {table} is of an uninstalled game, and cannot be copied to or "
                    "from PostgreSQL without it. Install that game for this, or use pg_dump."
                )


def _copy_table(model: type[models.Model], source: str, target: str) -> None:
    # Plain SQL, since saving a model could stamp it with the present time.
    writer, fields = connections[target], model._meta.concrete_fields
    quote = writer.ops.quote_name
    columns = ", ".join(quote(str(field.column)) for field in fields)
    places = ", ".join(["%s"] * len(fields))
    insert = f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({places})"
    rows = model._base_manager.using(source).order_by("pk")
    rows = rows.values_list(*(field.attname for field in fields))
    key_at = list(fields).index(model._meta.pk)
    count = getattr(model, "ROWS_A_COPY", _BATCH)
    batch: list[Any] = list(rows[:count])
    with writer.cursor() as cursor:
        while batch:
            values = [
                [_prepare(field, value, writer) for field, value in zip(fields, row, strict=True)]
                for row in batch
            ]
            cursor.executemany(insert, values)
            batch = list(rows.filter(pk__gt=batch[-1][key_at])[:count])


def _prepare(field: Any, value: Any, writer: Any) -> Any:
    if value is None and not field.null:
        return "null"  # Only JSON can hold a null there.
    return field.get_db_prep_save(value, writer)

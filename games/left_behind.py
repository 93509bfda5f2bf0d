"""The tables of uninstalled games. No model knows them, but their rows still point at people."""

from collections.abc import Iterator
from contextlib import suppress

from django.db import DEFAULT_DB_ALIAS, IntegrityError, connection, connections, transaction

from accounts.models import User
from pwuca_core.game_packages import PREFIX


def tables(alias: str = DEFAULT_DB_ALIAS) -> list[str]:
    database = connections[alias].introspection
    unknown = set(database.table_names()) - set(database.django_table_names())
    return sorted(name for name in unknown if name.startswith(PREFIX))


def merge_guest(guest: User, user: User) -> None:
    """A row that would clash with one of the user's stays, and goes with the guest."""
    quote = connection.ops.quote_name
    with connection.cursor() as cursor:
        for table, column, target, _key, _is_optional in _foreign_keys():
            if target != User._meta.db_table:
                continue
            key = quote(str(connection.introspection.get_primary_key_column(cursor, table)))
            table, column = quote(table), quote(column)
            cursor.execute(f"SELECT {key} FROM {table} WHERE {column} = %s", [guest.pk])
            move = f"UPDATE {table} SET {column} = %s WHERE {key} = %s"
            for (row,) in cursor.fetchall():
                with suppress(IntegrityError), transaction.atomic():
                    cursor.execute(move, [user.pk, row])


def drop_dangling_rows(**_signal: object) -> None:
    """Carries on a person's deletion, before its commit checks the foreign keys."""
    statements = []
    for *names, is_optional in _foreign_keys():
        table, column, target, key = map(connection.ops.quote_name, names)
        change = f"UPDATE {table} SET {column} = NULL" if is_optional else f"DELETE FROM {table}"
        parent = f"SELECT 1 FROM {target} AS parent WHERE parent.{key} = {table}.{column}"
        statements.append(f"{change} WHERE {column} IS NOT NULL AND NOT EXISTS ({parent})")
    # Again and again, since these tables may point at each other.
    while sum(map(_rows_changed, statements)):
        pass


def _rows_changed(statement: str) -> int:
    with connection.cursor() as cursor:
        cursor.execute(statement)
        return int(cursor.rowcount)


def _foreign_keys() -> Iterator[tuple[str, str, str, str, bool]]:
    """Each one's table and column, the table and column it points at, and if it may be null."""
    for table in tables():
        with connection.cursor() as cursor:
            columns = connection.introspection.get_table_description(cursor, table)
            relations = connection.introspection.get_relations(cursor, table)
        for column in columns:
            if column.name in relations:
                key, target = relations[column.name]
                yield table, column.name, target, key, bool(column.null_ok)

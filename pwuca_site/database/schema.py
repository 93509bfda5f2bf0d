"""Whether a database's schema fits this release, and migrating it one process at a time."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from django.core.management import CommandError, call_command
from django.db import DEFAULT_DB_ALIAS, DatabaseError, connection, connections
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock

from pwuca_core.game_packages import is_uninstalled

_ADVISORY_LOCK = int.from_bytes(b"pwuca")


def database_name() -> str:
    """Which database this is, without its password."""
    given = connection.settings_dict
    if connection.vendor == "sqlite":
        return str(Path(given["NAME"]).resolve())
    place = ":".join(str(part) for part in (given["HOST"], given["PORT"]) if part)
    return f"{given['NAME']} on PostgreSQL at {place or 'this machine'}"


def is_file_missing() -> bool:
    """Ask before any query, which would make the file."""
    return connection.vendor == "sqlite" and not Path(database_name()).exists()


@contextmanager
def plain_errors() -> Iterator[None]:
    """Turn database and file errors into a command's one-line message."""
    driver: Any = connection
    try:
        yield
    except (DatabaseError, driver.Database.Error, sqlite3.Error) as error:
        raise CommandError(f"Cannot use the database: {str(error).splitlines()[0]}") from None
    except OSError as error:
        raise CommandError(f"Cannot use {error.filename or 'a file'}: {error.strerror}") from None


def explain_failure(error: DatabaseError, has_connected: bool) -> str:
    """One line for a command that the database refused, as it does in mid-upgrade."""
    cause = str(error).partition("\n")[0]
    text = f"Cannot use the database {database_name()} ({cause})."
    with suppress(DatabaseError):
        if has_connected and SchemaState().is_behind:
            text += " It has pending migrations. Start the server, which applies them."
    return text


@contextmanager
def alone() -> Iterator[None]:
    """Waits until no other process is migrating or restoring."""
    if connection.vendor == "sqlite":
        with FileLock(f"{connection.settings_dict['NAME']}.lock"):
            yield
        return
    # Outside the pool, which would hide why a connection fails.
    wrapper: Any = connection
    with wrapper.Database.connect(**wrapper.get_connection_params()) as holder:
        # A transaction's lock, since PgBouncer gives a session's to whoever comes next.
        holder.execute("SELECT pg_advisory_xact_lock(%s)", [_ADVISORY_LOCK])
        yield


class SchemaState:
    def __init__(self, alias: str = DEFAULT_DB_ALIAS) -> None:
        self._alias = alias
        executor = MigrationExecutor(connections[alias])
        loader = executor.loader
        applied = set(loader.applied_migrations)
        squashed = {key for each in loader.disk_migrations.values() for key in each.replaces}
        self.is_empty = not applied
        unknown = applied - set(loader.disk_migrations) - squashed
        self.unknown = sorted(key for key in unknown if not is_uninstalled(key[0]))
        self.is_behind = bool(executor.migration_plan(loader.graph.leaf_nodes()))

    def refuse_if_newer(self, what: str) -> None:
        if self.unknown:
            migration = ".".join(self.unknown[0])
            raise CommandError(
                f"{what} is from a newer release (it has the migration {migration}). "
                "Install that release, or restore a backup from before it."
            )

    def migrate(self) -> None:
        if self.is_behind:
            call_command("migrate", database=self._alias, interactive=False, verbosity=0)

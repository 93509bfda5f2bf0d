"""A backup is one SQLite file, whichever database it came from. It holds the stored secret key."""

import os
import sqlite3
import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.utils import timezone

from pwuca_site.database.copying import copy_rows
from pwuca_site.database.schema import SchemaState
from pwuca_site.settings.environment import DATA_DIR, GIVEN_SECRET_KEY

FOLDER = DATA_DIR / "backups"
KEY_TABLE = "pwuca_backup_key"


def new_path(occasion: str) -> Path:
    FOLDER.mkdir(mode=0o700, exist_ok=True)
    stem = f"{timezone.now():%Y-%m-%d-%H%M%S}-{occasion}"
    return FOLDER / f"{stem}{len(list(FOLDER.glob(stem + '*'))) or ''}.sqlite3"


def back_up(path: Path, check: Callable[[Path], None] | None = None) -> Path:
    """Write a backup. Nothing is at `path` until it is whole."""
    if path.exists():
        raise CommandError(f"{path} is there already. Name a new file.")
    with draft_in(path.parent) as draft:
        if connection.vendor == "sqlite":
            copy_file(Path(connection.settings_dict["NAME"]), draft)
        else:
            _copy_postgresql(draft)
        with closing(sqlite3.connect(draft, isolation_level=None)) as file:
            file.execute("PRAGMA journal_mode=DELETE")
            if not GIVEN_SECRET_KEY:
                file.execute(f"CREATE TABLE {KEY_TABLE} AS SELECT ? AS key", [settings.SECRET_KEY])
        with draft.open("r+b") as whole:
            os.fsync(whole.fileno())
        if check:
            check(draft)
        draft.replace(path)
    return path


def check_whole(file: sqlite3.Connection, pragma: str = "quick_check") -> set[str]:
    """Gives the names of its tables."""
    if (verdict := file.execute(f"PRAGMA {pragma}").fetchone()[0]) != "ok":
        raise sqlite3.DatabaseError(verdict.splitlines()[-1])
    tables = {name for (name,) in file.execute("SELECT name FROM sqlite_master")}
    if not {"games_move", "django_migrations"} <= tables:
        raise sqlite3.DatabaseError("it holds no PWUCA tables")
    return tables


def _copy_postgresql(draft: Path) -> None:
    state = SchemaState()
    if state.unknown or state.is_behind:
        raise CommandError(
            "The database is from another release. Back it up with that one, or with pg_dump."
        )
    with opened(draft, "copy"):
        SchemaState("copy").migrate()
        copy_rows(DEFAULT_DB_ALIAS, "copy")


def copy_file(source: Path, target: Path) -> None:
    """Copy a database with SQLite's own backup, which reads one moment and writes atomically."""
    with (
        closing(sqlite3.connect(source, timeout=60)) as reader,
        closing(sqlite3.connect(target, timeout=60)) as writer,
    ):
        reader.backup(writer)


@contextmanager
def draft_in(folder: Path) -> Iterator[Path]:
    """A file that only its owner can read."""
    handle, name = tempfile.mkstemp(".part", "backup-", folder)
    os.close(handle)
    try:
        yield Path(name)
    finally:
        for part in ("", "-journal", "-wal", "-shm"):
            Path(name + part).unlink(missing_ok=True)


@contextmanager
def opened(path: Path, alias: str) -> Iterator[None]:
    database = {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": path,
        "OPTIONS": {"init_command": "PRAGMA synchronous=OFF"},
    }
    connections.settings[alias] = connections.configure_settings({"default": database})["default"]
    try:
        yield
    finally:
        connections[alias].close()
        del connections[alias], connections.settings[alias]

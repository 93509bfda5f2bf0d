"""A backup is one SQLite file, whichever database it came from. It holds the stored secret key."""

import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import DEFAULT_DB_ALIAS, OperationalError, connection, connections
from django.utils import timezone

from pwuca_site.database.copying import copy_rows
from pwuca_site.database.schema import Standing, alone
from pwuca_site.models import Process
from pwuca_site.settings.environment import DATA_DIR, env, store_secret_key

FOLDER = DATA_DIR / "backups"
_KEY_TABLE = "pwuca_backup_key"
_FILE = "backup"
"""The alias under which Django opens a backup."""
_DEADLOCK_TRIES = 10


@dataclass(frozen=True)
class Restored:
    set_aside: Path | None
    """Where what the database held before was saved."""
    has_new_key: bool


def new_path(occasion: str) -> Path:
    FOLDER.mkdir(mode=0o700, exist_ok=True)
    stem = f"{timezone.now():%Y-%m-%d-%H%M%S}-{occasion}"
    return FOLDER / f"{stem}{len(list(FOLDER.glob(stem + '*'))) or ''}.sqlite3"


def back_up(path: Path) -> Path:
    """Nothing is at `path` until the backup is whole."""
    if path.exists():
        raise CommandError(f"{path} is there already. Name a new file.")
    with _draft(path.parent) as draft:
        if connection.vendor == "sqlite":
            _copy_file(Path(connection.settings_dict["NAME"]), draft)
        else:
            _copy_postgresql(draft)
        with closing(sqlite3.connect(draft, isolation_level=None)) as file:
            file.execute("PRAGMA journal_mode=DELETE")
            if not env.str("PWUCA_SECRET_KEY", ""):
                file.execute(f"CREATE TABLE {_KEY_TABLE} AS SELECT ? AS key", [settings.SECRET_KEY])
        with draft.open("r+b") as whole:
            os.fsync(whole.fileno())
        draft.replace(path)
    return path


def restore(path: Path) -> Restored:
    """All or nothing, and `path` is left as it is."""
    if not path.is_file():
        raise CommandError(f"There is no file {path}.")
    with _draft(DATA_DIR) as draft, alone():
        key = _read(path, draft)
        with _opened(draft):
            standing = Standing(_FILE)
            standing.refuse_if_newer(str(path))
            standing.migrate()
            # Running servers miss their rows, and so learn of the restore.
            Process.objects.using(_FILE).all().delete()
            set_aside = _replace_sqlite(draft) if connection.vendor == "sqlite" else _replace_rows()
    has_new_key = bool(key and key != settings.SECRET_KEY and not env.str("PWUCA_SECRET_KEY", ""))
    if has_new_key:
        store_secret_key(key)
    return Restored(set_aside, has_new_key)


def _read(path: Path, draft: Path) -> str:
    """Copy and check a backup, or a site's own database file. Gives its secret key, if any."""
    try:
        _copy_file(path, draft)
        with closing(sqlite3.connect(draft, isolation_level=None)) as file:
            file.execute("PRAGMA journal_mode=DELETE")
            if (verdict := file.execute("PRAGMA quick_check").fetchone()[0]) != "ok":
                raise sqlite3.DatabaseError(verdict.splitlines()[-1])
            tables = {name for (name,) in file.execute("SELECT name FROM sqlite_master")}
            if not {"games_move", "django_migrations"} <= tables:
                raise sqlite3.DatabaseError("it holds no PWUCA tables")
            if _KEY_TABLE not in tables:
                return ""
            [key] = file.execute(f"SELECT key FROM {_KEY_TABLE}").fetchone()
            file.execute(f"DROP TABLE {_KEY_TABLE}")
            return str(key)
    except sqlite3.Error as error:
        raise CommandError(f"{path} is not a whole backup: {error}. Nothing was changed.") from None


def _replace_sqlite(draft: Path) -> Path | None:
    live, set_aside = Path(connection.settings_dict["NAME"]), None
    if live.exists():
        set_aside = new_path("before-restore")
        try:
            back_up(set_aside)
        except sqlite3.OperationalError:
            raise
        except sqlite3.DatabaseError:
            # Too damaged to open, which may be the very reason for restoring.
            for part in ("", "-wal", "-shm"):
                if (damaged := Path(f"{live}{part}")).exists():
                    shutil.move(damaged, f"{set_aside}{part}")
    _copy_file(draft, live)
    return set_aside


def _replace_rows() -> Path | None:
    standing = Standing()
    if standing.unknown:
        raise CommandError("The database is from a newer release. Restore into an empty one.")
    standing.migrate()
    set_aside = None if standing.is_empty else back_up(new_path("before-restore"))
    for tries_left in reversed(range(_DEADLOCK_TRIES)):
        try:
            copy_rows(_FILE, DEFAULT_DB_ALIAS)
            break
        except OperationalError as error:
            # A move may hold one table and want another, as the restore does.
            if not (tries_left and "deadlock" in type(error.__cause__).__name__.lower()):
                raise
    return set_aside


def _copy_postgresql(draft: Path) -> None:
    standing = Standing()
    if standing.unknown or standing.is_behind:
        raise CommandError(
            "The database is from another release. Back it up with that one, or with pg_dump."
        )
    with _opened(draft, "copy"):
        Standing("copy").migrate()
        copy_rows(DEFAULT_DB_ALIAS, "copy")


def _copy_file(source: Path, target: Path) -> None:
    """SQLite's own backup reads one moment, and writes in one transaction."""
    with (
        closing(sqlite3.connect(source, timeout=60)) as reader,
        closing(sqlite3.connect(target, timeout=60)) as writer,
    ):
        reader.backup(writer)


@contextmanager
def _draft(folder: Path) -> Iterator[Path]:
    """A file that only its owner can read."""
    handle, name = tempfile.mkstemp(".part", "backup-", folder)
    os.close(handle)
    try:
        yield Path(name)
    finally:
        Path(name).unlink(missing_ok=True)


@contextmanager
def _opened(path: Path, alias: str = _FILE) -> Iterator[None]:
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

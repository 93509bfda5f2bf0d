"""Putting a backup in the place of the database."""

import shutil
import sqlite3
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import DEFAULT_DB_ALIAS, OperationalError, connection

from pwuca_site.database.backups import (
    KEY_TABLE,
    back_up,
    check_whole,
    copy_file,
    draft_in,
    new_path,
    opened,
)
from pwuca_site.database.copying import copy_rows
from pwuca_site.database.schema import SchemaState, alone
from pwuca_site.models import Process
from pwuca_site.settings.environment import DATA_DIR, GIVEN_SECRET_KEY, store_secret_key

_FILE = "backup"
"""The alias under which Django opens the backup."""
_DEADLOCK_TRIES = 10


@dataclass(frozen=True)
class Restored:
    set_aside: Path | None
    """Where what the database held before was saved."""
    has_new_key: bool


def restore(path: Path) -> Restored:
    """Replace the database with a backup, wholly or not at all. `path` is left as it is."""
    if not path.is_file():
        raise CommandError(f"There is no file {path}.")
    with draft_in(DATA_DIR) as draft, alone():
        key = _read(path, draft)
        with opened(draft, _FILE):
            state = SchemaState(_FILE)
            state.refuse_if_newer(str(path))
            state.migrate()
            # Running servers miss their rows, and so learn of the restore.
            Process.objects.using(_FILE).all().delete()
            set_aside = _replace_sqlite(draft) if connection.vendor == "sqlite" else _replace_rows()
    has_new_key = bool(key and key != settings.SECRET_KEY and not GIVEN_SECRET_KEY)
    if has_new_key:
        store_secret_key(key)
    return Restored(set_aside, has_new_key)


def _read(path: Path, draft: Path) -> str:
    """Copy and check a backup, or a site's own database file. Gives its secret key, if any."""
    try:
        copy_file(path, draft)
        with closing(sqlite3.connect(draft, isolation_level=None)) as file:
            file.execute("PRAGMA journal_mode=DELETE")
            if KEY_TABLE not in check_whole(file):
                return ""
            [key] = file.execute(f"SELECT key FROM {KEY_TABLE}").fetchone()
            file.execute(f"DROP TABLE {KEY_TABLE}")
            return str(key)
    except sqlite3.OperationalError as error:
        # A full disk, a lock or a permission, none of which says anything about the contents.
        size, free = path.stat().st_size / 1e6, shutil.disk_usage(draft.parent).free / 1e6
        raise CommandError(
            f"Cannot copy {path} ({size:.1f} MB) into {draft.parent} ({free:.1f} MB free): "
            f"{error}. Nothing was changed."
        ) from None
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
    copy_file(draft, live)
    return set_aside


def _replace_rows() -> Path | None:
    state = SchemaState()
    if state.unknown:
        raise CommandError("The database is from a newer release. Restore into an empty one.")
    state.migrate()
    set_aside = None if state.is_empty else back_up(new_path("before-restore"))
    for tries_left in reversed(range(_DEADLOCK_TRIES)):
        try:
            copy_rows(_FILE, DEFAULT_DB_ALIAS)
            break
        except OperationalError as error:
            # A move may hold one table and want another, as the restore does.
            if not (tries_left and "deadlock" in type(error.__cause__).__name__.lower()):
                raise
    return set_aside

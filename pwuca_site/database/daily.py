"""The backups that a running site makes by itself, and the only ones that it ever deletes."""

import logging
import os
import re
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.utils import timezone
from filelock import FileLock

from pwuca_site.database import backups, schema

logger = logging.getLogger(__name__)

FOLDER = backups.FOLDER / "daily"
TICK_SECONDS = 30
_NAME = re.compile(r"\d{4}-\d\d-\d\d-\d{6}-daily\.sqlite3")
_DAY = 24 * 3600
_RETRY_SECONDS = 3600
_SPARE_BYTES = 100_000_000


def is_daily(path: Path) -> bool:
    return path.parent == FOLDER and bool(_NAME.fullmatch(path.name))


def made() -> list[Path]:
    """Oldest first."""
    return sorted(filter(is_daily, FOLDER.glob("*")))


def is_due() -> bool:
    return not any(abs(time.time() - path.stat().st_mtime) < _DAY for path in made())


def room_needed() -> int:
    """For one more backup, with some left for moves."""
    likes = [Path(schema.database_name())] if connection.vendor == "sqlite" else made()[-1:]
    return _SPARE_BYTES + sum(path.stat().st_size for path in likes if path.exists())


def make_if_due() -> Path:
    """Gives the latest. Older ones go only once a new one has been read back whole."""
    backups.FOLDER.mkdir(mode=0o700, exist_ok=True)
    FOLDER.mkdir(mode=0o700, exist_ok=True)
    with FileLock(backups.FOLDER.with_name("backups.lock")):
        if not is_due():
            return made()[-1]
        for cut_short in FOLDER.glob("backup-*.part*"):
            cut_short.unlink()
        if shutil.disk_usage(FOLDER).free < room_needed():
            raise CommandError(f"A backup would fill the disk of {FOLDER}. Make room.")
        older = made()
        path = backups.back_up(FOLDER / f"{timezone.now():%Y-%m-%d-%H%M%S}-daily.sqlite3", _check)
        if keep := settings.PWUCA_KEEP_BACKUPS:
            for surplus in older[::-1][keep - 1 :]:
                surplus.unlink()
        return path


def _check(path: Path) -> None:
    with closing(sqlite3.connect(path)) as file:
        backups.check_whole(file, "integrity_check")


class _Runner:
    """In a process of its own, since copying from PostgreSQL would slow this one's moves."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._not_before = 0.0

    def tick(self) -> None:
        if self._process:
            if self._process.poll() is None:
                return
            if self._process.returncode:
                logger.error("The daily backup failed. It will be tried again in an hour.")
                self._not_before = time.monotonic() + _RETRY_SECONDS
            self._process = None
        if settings.PWUCA_KEEP_BACKUPS and time.monotonic() >= self._not_before and is_due():
            code = "from pwuca_site.cli import main; main()"
            env = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-c", code, "backup", "--daily"], env=env
            )

    def stop(self) -> None:
        if process := self._process:
            process.kill()
            process.wait()


runner = _Runner()

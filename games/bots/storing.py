"""Tables that are made once and kept in files. Where the disk has no room, bots play on."""

import os
import shutil
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

SPARE_BYTES = 100_000_000
"""No table is written into the last of a disk, which moves need."""
_MAX_UNSAVED = 8
_ABANDONED_SECONDS = 600

_unsaved: dict[Path, NDArray[Any]] = {}
"""The tables that found no room, with the last used last."""


def kept_array(path: Path, make: Callable[[], NDArray[Any]]) -> NDArray[Any]:
    """Map the array at `path`, making it if need be. Racing processes write the same bytes."""
    if (array := _unsaved.pop(path, None)) is None:
        with suppress(OSError, ValueError, EOFError):  # Not made yet, or cut short by a crash.
            return _mapped(path)
        array = made = make()
        if write_whole(path, made.nbytes, lambda file: np.save(file, made)):
            return _mapped(path)
    _unsaved[path] = array
    if len(_unsaved) > _MAX_UNSAVED:
        del _unsaved[next(iter(_unsaved))]
    return array


def write_whole(path: Path, size: int, write: Callable[[IO[bytes]], object]) -> bool:
    """Write a file atomically. False if that failed, and then nothing of it is left."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        _remove_abandoned(path.parent)
        if shutil.disk_usage(path.parent).free < size + SPARE_BYTES:
            return False
        handle, aside = tempfile.mkstemp(".part", dir=path.parent)
        try:
            with os.fdopen(handle, "wb") as file:
                write(file)
            Path(aside).replace(path)
        finally:
            Path(aside).unlink(missing_ok=True)
    except OSError:
        return False
    return True


def _remove_abandoned(folder: Path) -> None:
    """Delete the files that a worker was writing when it was killed."""
    for part in folder.glob("*.part*"):
        with suppress(OSError):
            if part.stat().st_mtime < time.time() - _ABANDONED_SECONDS:
                part.unlink()


def _mapped(path: Path) -> NDArray[Any]:
    return np.asarray(np.load(path, mmap_mode="r"))

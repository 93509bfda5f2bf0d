"""The environment, the data folder, and the secret key kept in it."""

import os
import secrets
import tempfile
from pathlib import Path

import environ
import platformdirs
from django.core.exceptions import ImproperlyConfigured

env = environ.Env()


def _writable_folder(folder: Path) -> Path:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot write to the data folder {folder} ({error.strerror}). "
            "Set PWUCA_DATA_DIR to one that you can write to."
        ) from None
    return folder


DATA_DIR = _writable_folder(
    Path(env.str("PWUCA_DATA_DIR", "") or platformdirs.user_data_dir("pwuca"))
    .expanduser()
    .resolve()
)
DEBUG: bool = env.bool("PWUCA_DEBUG", False)


def stored_secret_key() -> str:
    path = DATA_DIR / "secret_key"
    if not path.exists():
        # Written aside first, so that a crash cannot leave half a key.
        handle, name = tempfile.mkstemp(dir=DATA_DIR)
        with os.fdopen(handle, "w") as draft:
            draft.write(secrets.token_urlsafe(50))
        Path(name).replace(path)
    return path.read_text().strip()

"""The settings file, the data folder, and the secret key kept in it."""

import os
import secrets
import tempfile
from pathlib import Path

import platformdirs
from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock

from pwuca_site.settings import file, reading

SETTINGS_FILE = file.load()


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
    Path(reading.text("PWUCA_DATA_DIR") or platformdirs.user_data_dir("pwuca"))
    .expanduser()
    .resolve()
)
DEBUG = reading.flag("PWUCA_DEBUG", False)
# With any quotes: another key would sign everyone out.
GIVEN_SECRET_KEY = reading.exact("PWUCA_SECRET_KEY")
SECRET_KEY_FILE = DATA_DIR / "secret_key"


def stored_secret_key() -> str:
    if not SECRET_KEY_FILE.exists():
        # Processes that start together must end up with one key.
        with FileLock(DATA_DIR / "secret_key.lock"):
            if not SECRET_KEY_FILE.exists():
                store_secret_key(secrets.token_urlsafe(50))
    return SECRET_KEY_FILE.read_text().strip()


def store_secret_key(key: str) -> None:
    # Written aside first, so that a crash cannot leave half a key.
    handle, name = tempfile.mkstemp(dir=DATA_DIR)
    with os.fdopen(handle, "w") as draft:
        draft.write(key)
    Path(name).replace(SECRET_KEY_FILE)

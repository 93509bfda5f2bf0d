"""The settings file, which the service and the commands both read. The environment comes first."""

import os
import re
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured

from pwuca_site.settings.reading import text, unquoted

SYSTEM_FILE = Path("/etc/pwuca/env")
SYSTEM_DATA_DIR = Path("/var/lib/pwuca")


def load() -> Path | None:
    """Put the file's settings into the environment, where workers find them. Gives the file."""
    named, own_folder = text("PWUCA_SETTINGS_FILE"), text("PWUCA_DATA_DIR")
    path = Path(named).expanduser().resolve() if named else SYSTEM_FILE
    if not named and "PWUCA_SETTINGS_FILE" in os.environ:
        return None
    try:
        values = _parse(path)
    except OSError as error:
        # A unit that names the data folder itself may pass on a file that only root can read.
        if not named and (own_folder or isinstance(error, FileNotFoundError)):
            return None
        raise ImproperlyConfigured(
            f"Cannot read the settings file {path} ({error.strerror}). "
            "The site's user must be able to, and commands are run as that user."
        ) from None
    if path == SYSTEM_FILE and SYSTEM_DATA_DIR.is_dir():
        values.setdefault("PWUCA_DATA_DIR", str(SYSTEM_DATA_DIR))
    if folder := values.get("PWUCA_DATA_DIR"):
        values["PWUCA_DATA_DIR"] = folder = str((path.parent / Path(folder).expanduser()).resolve())
    if not named and own_folder and str(Path(own_folder).resolve()) != folder:
        return None  # Another site on this machine, which must not get that one's database.
    if folder and not own_folder:
        _refuse_root(Path(folder))
        os.environ["PWUCA_DATA_DIR"] = folder
    for name, value in values.items():
        os.environ.setdefault(name, value)
    return path


def _parse(path: Path) -> dict[str, str]:
    try:
        lines = path.read_text("utf-8-sig").split("\n")
    except UnicodeError:
        raise ImproperlyConfigured(f"Save the settings file {path} as UTF-8.") from None
    values = {}
    for number, line in enumerate(map(str.strip, lines), 1):
        if not line or line.startswith(("#", ";")):
            continue
        match = re.fullmatch(r"(?:export\s+)?(\w+)\s*=([^\0]*)", line, re.ASCII)
        if not match:
            raise ImproperlyConfigured(f"Line {number} of {path} must look like NAME=value.")
        name, value = match[1], unquoted(match[2])
        is_bare = value == match[2].strip()
        if is_bare and name not in os.environ and re.search(r"""\s#|^\s*["']""", match[2]):
            raise ImproperlyConfigured(
                f"Line {number} of {path} ({name}) is unclear. Put a comment on a line of its own, "
                "or the whole value in quotes."
            )
        values[name] = value
    return values


def _refuse_root(folder: Path) -> None:
    """Root would leave files there that the service cannot open."""
    if os.name == "posix" and os.geteuid() == 0 and folder.exists() and folder.stat().st_uid:
        raise ImproperlyConfigured(
            f"Run this as the owner of {folder} and not as root, such as with: sudo -u pwuca"
        )

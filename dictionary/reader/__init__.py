"""The one reader of word lists, whether pasted, uploaded or named on the command line."""

from pathlib import Path

from django.utils.translation import gettext as _

from dictionary.reader import spreadsheet, text
from dictionary.reader.reading import MAX_BYTES, Reading, Unreadable

__all__ = ["MAX_BYTES", "Reading", "read_bytes", "read_path"]


def read_bytes(data: bytes) -> Reading:
    """The whole list, or a `Refusal` that names the cause."""
    if len(data) > MAX_BYTES:
        message = _("A list can be at most %(count)s MB.")
        raise Unreadable(message % {"count": MAX_BYTES // 2**20})
    reading = spreadsheet.read(data) if data.startswith(b"PK\3\4") else text.read(data)
    if not reading.clues:
        message = _("No words were found.")
        if reading.skipped:
            first = reading.skipped[0]
            detail = _("Line %(line)s, “%(text)s”, was skipped: %(reason)s.")
            message += " " + detail % vars(first)
        raise Unreadable(message)
    return reading


def read_path(path: Path) -> Reading:
    try:
        with path.open("rb") as file:
            return read_bytes(file.read(MAX_BYTES + 1))
    except OSError as error:
        message = _("Cannot read %(path)s (%(cause)s).")
        raise Unreadable(message % {"path": path, "cause": error.strerror}) from None

"""The one reader of word lists, whether pasted, uploaded or named on the command line.

A file becomes text (`files`), its first lines show its layout (`recognising`), and `table` reads
every line in that layout.
"""

from pathlib import Path

from django.utils.translation import gettext as _

from dictionary.reader import files, table
from dictionary.reader.layout import Choice, Unclear
from dictionary.reader.reading import MAX_BYTES, Reading, Unreadable
from dictionary.reader.recognising import recognise
from dictionary.reader.rows import split_lines

__all__ = ["MAX_BYTES", "Choice", "Reading", "Unclear", "read_bytes", "read_path"]


def read_bytes(data: bytes, choice: Choice | None = None) -> Reading:
    """The whole list, or a `Refusal` that names the cause. `choice` answers an `Unclear` one."""
    lines = split_lines(files.to_text(data))
    layout = recognise(lines).following(choice or Choice())
    reading = table.read(lines, layout)
    if layout.doubt:
        raise Unclear(layout)
    return reading


def read_path(path: Path, choice: Choice | None = None) -> Reading:
    try:
        with path.open("rb") as file:
            return read_bytes(file.read(MAX_BYTES + 1), choice)
    except OSError as error:
        message = _("Cannot read %(path)s (%(cause)s).")
        raise Unreadable(message % {"path": path, "cause": error.strerror}) from None

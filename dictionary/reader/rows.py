"""Text as lines, and lines as rows of cells. Each is bounded before any work is done on it."""

import csv
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice

from django.utils.translation import gettext as _

from dictionary.reader.reading import (
    MAX_BYTES,
    MAX_ENTRIES,
    Unreadable,
    too_large,
    too_many_entries,
)

MAX_COLUMNS = 200
MAX_ROW_LENGTH = 100_000
"""For rows of a table only, since a plain list may be all on one line."""
TOP_ROWS = 200
"""How many filled lines show a file's layout."""
_MAX_LINES = 1_100_000  # The most entries, double-spaced, or a whole spreadsheet.
_MAX_QUOTED_LINES = 30
_TOP_ROW_LENGTH = 4_000

_LINE_ENDS = ["\r\n", "\r", "\v", "\f", "\x85", "\u2028", "\u2029"]
_CONTROL = re.compile("[\0-\x08\x0e-\x1f]")
_PLAIN_CELL = re.compile("[^\t;,，、 ][^\t;,，、]*")

Row = tuple[int, list[str]]
"""A line number and its cells."""
Splitter = Callable[[list[str]], Iterator[Row]]


def split_lines(text: str) -> list[str]:
    if len(text) > MAX_BYTES:
        raise too_large()
    text = text.rstrip("\x1a\0")
    for line_end in _LINE_ENDS:
        text = text.replace(line_end, "\n")
    if found := _CONTROL.search(text):
        message = _("Line %(line)s has a control character, as binary files do. Save it as text.")
        raise Unreadable(message % {"line": text.count("\n", 0, found.start()) + 1})
    if text.count("\n") > _MAX_LINES:
        raise too_many_entries()
    lines = text.split("\n")
    if len(lines) > MAX_ENTRIES and sum(1 for _line in numbered(lines)) > MAX_ENTRIES + TOP_ROWS:
        raise too_many_entries()
    return lines


def numbered(lines: list[str]) -> Iterator[tuple[int, str]]:
    """The lines with their numbers, without blank ones and Excel's `sep=` hint."""
    has_hint = bool(re.fullmatch(' *"?sep=."? *', lines[0]))
    for number, line in islice(enumerate(lines, 1), has_hint, None):
        if line.strip(" \t;,"):
            yield number, line


def top_of(lines: list[str]) -> list[tuple[int, str]]:
    return [(number, line[:_TOP_ROW_LENGTH]) for number, line in islice(numbered(lines), TOP_ROWS)]


def filled(cells: list[str]) -> list[str]:
    return [cell for cell in cells if cell.strip()]


def cell_at(cells: list[str], column: int) -> str:
    """Columns count from 1, and column 0 is empty."""
    return cells[column - 1] if 0 < column <= len(cells) else ""


def is_comment(line: str) -> bool:
    return line.lstrip().startswith("#")


def too_wide(line: int) -> Unreadable:
    message = _("Line %(line)s has more than %(count)s columns.")
    return Unreadable(message % {"line": line, "count": MAX_COLUMNS})


def plain_rows(lines: list[str]) -> Iterator[Row]:
    """Split at every comma, semicolon and tab."""
    # Counted first, since reading that many would take seconds.
    if next(islice(_PLAIN_CELL.finditer("\t".join(lines)), MAX_ENTRIES + TOP_ROWS, None), None):
        raise too_many_entries()
    return ((number, _PLAIN_CELL.findall(line)) for number, line in numbered(lines))


def line_by_line(split: Callable[[str], list[str]]) -> Splitter:
    def rows(lines: list[str]) -> Iterator[Row]:
        return ((number, split(_bounded(number, line))) for number, line in numbered(lines))

    return rows


def delimited(separator: str, first_line: int = 1) -> Splitter:
    """As CSV, from `first_line` on. A line above it is one cell, whatever quotes it has."""

    def rows(lines: list[str]) -> Iterator[Row]:
        last = 0
        for number, line in numbered(lines):
            if number < first_line:
                yield number, [line]
            elif number > last:
                last = _last_line_of_row(lines, number, separator)
                row = line if last == number else " ".join(lines[number - 1 : last])
                yield number, split_row(_bounded(number, row), separator)

    return rows


def split_row(row: str, separator: str) -> list[str]:
    if '"' not in row:
        return row.split(separator)
    # Spaces after a quoted cell's separator are stray; in an unquoted clue they belong.
    is_padded = separator != " " and bool(re.search(f'(^|{re.escape(separator)}) +"', row))
    with suppress(csv.Error):
        strict = separator == "\t"  # Flashcard sites write a clue's quotes as they are.
        return next(
            csv.reader([row], delimiter=separator, skipinitialspace=is_padded, strict=strict)
        )
    return row.split(separator)


def _bounded(number: int, row: str) -> str:
    if len(row) > MAX_ROW_LENGTH:
        raise Unreadable(_("Line %(line)s is too long.") % {"line": number})
    return row


def _last_line_of_row(lines: list[str], first: int, separator: str) -> int:
    """A quoted clue may run over a few lines. An unclosed quote must not swallow the next words."""
    line = _bounded(first, lines[first - 1])
    if line.count('"') % 2 == 0:
        return first
    separator, inside = re.escape(separator), '(?:[^"]|"")*+'
    if not re.search(f'(^|{separator} ?)"{inside}$', re.sub(" +", " ", line).lstrip(" ")):
        return first
    for number, later in enumerate(lines[first : first + _MAX_QUOTED_LINES], first + 1):
        if re.match(f'{inside}" *({separator}|$)', _bounded(number, later)):
            return number
        if '"' in later.replace('""', ""):
            break
    raise Unreadable(_("A quote opens on line %(line)s and is never closed.") % {"line": first})

"""Word lists as text: plain, or separated by commas, semicolons or tabs."""

import csv
import re
from collections.abc import Iterator
from itertools import islice

from django.utils.translation import gettext as _

from dictionary.reader import table
from dictionary.reader.encodings import decode
from dictionary.reader.reading import MAX_ENTRIES, Reading, Unreadable, too_many_entries

_SEPARATORS = "\t;,"
_ANY_SEPARATOR = re.compile("[\t;,，、]")


def read(data: bytes) -> Reading:
    lines = decode(data).splitlines()
    if lines and re.fullmatch('"?sep=."?', lines[0].strip(" ")):  # Excel's hint
        lines[0] = ""
    if sum(map(bool, lines)) > MAX_ENTRIES + table.HEADER_ROWS:
        raise too_many_entries()
    numbered = ((number, line) for number, line in enumerate(lines, 1) if line.strip(" \t;,"))
    top = list(islice(numbered, table.HEADER_ROWS))
    headers = {
        separator: header
        for separator in _SEPARATORS
        if (header := table.find_header(_split_each(top, separator)))
    }
    if headers:
        separator = max(headers, key=lambda each: len(headers[each].names))
        if len(table.filled(headers[separator].names)) > 1:
            rows = _csv_rows(lines, separator, headers[separator].line)
            return table.read_columns(rows, headers[separator], separator)
    rows = ((number, _ANY_SEPARATOR.split(line)) for number, line in [*top, *numbered])
    return (
        table.read_columns(rows, headers[separator]) if headers else table.read_every_cell([*rows])
    )


def _split_each(lines: list[tuple[int, str]], separator: str) -> list[table.Row]:
    return [
        (number, next(csv.reader([line[:10_000]], delimiter=separator, skipinitialspace=True)))
        for number, line in lines
    ]


def _csv_rows(lines: list[str], separator: str, header_line: int) -> Iterator[table.Row]:
    for number, title in enumerate(lines[: header_line - 1], 1):
        if title.strip(" \t;,"):
            yield number, [title]
    number = header_line
    while number <= len(lines):
        last = _last_line_of_row(lines, number, separator)
        row = " ".join(lines[number - 1 : last])
        # Spaces after a quoted cell's separator are stray; in an unquoted clue they belong.
        is_quoted = bool(re.search(f'(^|{separator}) +"', row))
        try:
            cells = next(csv.reader([row], delimiter=separator, skipinitialspace=is_quoted))
        except csv.Error:
            raise Unreadable(_("Line %(line)s is too long.") % {"line": number}) from None
        if table.filled(cells):
            yield number, cells
        number = last + 1


def _last_line_of_row(lines: list[str], first: int, separator: str) -> int:
    """A quoted clue may run over a few lines. An unclosed quote must not swallow the next words."""
    line = lines[first - 1]
    if line.count('"') % 2 == 0 or not re.search(f'(^|{separator}) *"([^"]|"")*$', line):
        return first
    for number, later in enumerate(lines[first : first + 10], first + 1):
        if re.match(f'([^"]|"")*" *({separator}|$)', later):
            return number
        if '"' in later.replace('""', ""):
            break
    raise Unreadable(_("A quote opens on line %(line)s and is never closed.") % {"line": first})

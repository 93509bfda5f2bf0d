"""An xlsx workbook's list as tab-separated text, with each row on the line of its number."""

import csv
import io
import warnings
import zipfile
from collections.abc import Iterator
from itertools import islice
from typing import Any

from django.utils.translation import gettext as _

from dictionary.reader.headings import HEADING_ROWS, find_heading
from dictionary.reader.reading import (
    MAX_BYTES,
    MAX_ENTRIES,
    Unreadable,
    too_large,
    too_many_entries,
)
from dictionary.reader.rows import MAX_COLUMNS, MAX_ROW_LENGTH, TOP_ROWS, Row, filled, too_wide

MAX_UNPACKED_BYTES = 150 * 2**20
_MAX_ROWS = 1_048_576
_MAX_CELLS = 20_000_000
"""Empty ones count, since a few bytes can stand for thousands of them."""


def to_text(data: bytes) -> str:
    import openpyxl  # Slow to load, and seldom needed.

    try:
        _check_size(zipfile.ZipFile(io.BytesIO(data)))
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            sheets = [each for each in book.worksheets if each.sheet_state == "visible"]
            return _text_of(_rows(sheet)) if (sheet := _sheet_with_words(sheets)) else ""
    except (Unreadable, MemoryError):
        raise
    except Exception:
        # openpyxl lets through whatever its zip and XML libraries raise.
        message = _("This is not a readable xlsx workbook. Save the list as text, CSV or xlsx.")
        raise Unreadable(message) from None


def _check_size(archive: zipfile.ZipFile) -> None:
    if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
        message = _("This workbook unpacks to more than %(count)s MB. Save the words as CSV.")
        raise Unreadable(message % {"count": MAX_UNPACKED_BYTES // 2**20})
    for name in archive.namelist():
        if name.startswith("xl/worksheets/sheet"):
            with archive.open(name) as part:
                blocks = iter(lambda: part.read(2**20), b"")
                ends = (b"</v></c></row>", b"</is></c></row>")
                rows = sum(block.count(end) for block in blocks for end in ends)
            if rows > MAX_ENTRIES + TOP_ROWS:
                raise too_many_entries()


def _sheet_with_words(sheets: list[Any]) -> Any:
    tops = [(sheet, top) for sheet in sheets if (top := [*islice(_rows(sheet), HEADING_ROWS)])]
    candidates = [(sheet, top) for sheet, top in tops if find_heading(top)] or tops
    if len(candidates) > 1:
        message = _("The sheets %(names)s each hold words. Keep the list on one sheet.")
        names = ", ".join(f"“{sheet.title[:40]}”" for sheet, _top in candidates[:5])
        raise Unreadable(message % {"names": names})
    return candidates[0][0] if candidates else None


def _rows(sheet: Any) -> Iterator[Row]:
    sheet.reset_dimensions()  # Some programs state a wrong size.
    width = cell_count = 0
    for number, values in enumerate(islice(sheet.iter_rows(values_only=True), _MAX_ROWS), 1):
        if (cell_count := cell_count + len(values)) > _MAX_CELLS:
            message = _("This workbook has more than %(count)s cells. Save the words as CSV.")
            raise Unreadable(message % {"count": _MAX_CELLS})
        if any(values[MAX_COLUMNS:]):
            raise too_wide(number)
        cells = ["" if value is None else str(value) for value in values[:MAX_COLUMNS]]
        if sum(map(len, cells)) > MAX_ROW_LENGTH:
            raise Unreadable(_("Line %(line)s is too long.") % {"line": number})
        if used := filled(cells):
            width = max(width, len(cells) - cells[::-1].index(used[-1]))
            yield number, [" ".join(cell.split()) for cell in (cells + [""] * width)[:width]]


def _text_of(rows: Iterator[Row]) -> str:
    text, last = io.StringIO(), 0
    writer = csv.writer(text, delimiter="\t", lineterminator="\n")
    for number, cells in rows:
        text.write("\n" * (number - last - 1))
        writer.writerow(cells)
        last = number
        if text.tell() > MAX_BYTES:
            raise too_large()
    return text.getvalue()

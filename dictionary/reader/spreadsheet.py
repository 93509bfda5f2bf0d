"""Word lists as xlsx workbooks."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from itertools import islice
from typing import Any

from django.utils.translation import gettext as _

from dictionary.reader import table
from dictionary.reader.reading import MAX_ENTRIES, Reading, Unreadable, too_many_entries

MAX_UNPACKED_BYTES = 150 * 2**20
_MAX_COLUMNS = 200
_MAX_ROWS = 1_048_576


def read(data: bytes) -> Reading:
    import openpyxl  # Slow to load, and seldom needed.

    try:
        _check_size(zipfile.ZipFile(io.BytesIO(data)))
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            return _read_book([each for each in book.worksheets if each.sheet_state == "visible"])
    except Unreadable:
        raise
    except Exception:
        # openpyxl lets through whatever its zip and XML libraries raise.
        message = _("This is not a readable xlsx workbook. Save the list as text, CSV or xlsx.")
        raise Unreadable(message) from None


def _check_size(archive: zipfile.ZipFile) -> None:
    if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
        message = _("This workbook unpacks to more than %(count)s MB. Save the words as CSV.")
        raise Unreadable(message % {"count": MAX_UNPACKED_BYTES // 2**20})
    for part in archive.namelist():
        if part.startswith("xl/worksheets/sheet") and archive.read(part).count(
            b"</v></c></row>"
        ) > (MAX_ENTRIES + table.HEADER_ROWS):
            raise too_many_entries()


def _read_book(sheets: list[Any]) -> Reading:
    tops = [(sheet, top) for sheet in sheets if (top := [*islice(_rows(sheet), table.HEADER_ROWS)])]
    headers = [(sheet, table.find_header(top)) for sheet, top in tops]
    candidates = [(sheet, header) for sheet, header in headers if header] or headers
    if len(candidates) > 1:
        message = _("The sheets %(names)s each hold words. Keep the list on one sheet.")
        names = ", ".join(f"“{sheet.title}”" for sheet, _header in candidates[:5])
        raise Unreadable(message % {"names": names})
    if not candidates:
        return Reading()
    sheet, header = candidates[0]
    return (
        table.read_columns(_rows(sheet), header)
        if header
        else table.read_every_cell([*_rows(sheet)])
    )


def _rows(sheet: Any) -> Iterator[table.Row]:
    sheet.reset_dimensions()  # Some programs state a wrong size.
    width = 0
    for number, values in enumerate(islice(sheet.iter_rows(values_only=True), _MAX_ROWS), 1):
        cells = ["" if value is None else str(value) for value in values[:_MAX_COLUMNS]]
        if table.filled(cells):
            width = max(width, len(cells))
            yield number, cells + [""] * (width - len(cells))

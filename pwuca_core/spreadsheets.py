"""Writing CSV files that spreadsheets open safely."""

import csv
import io

MARK = "\ufeff"
"""A file starts with this, or Excel misreads accents."""


def csv_line(*cells: object) -> str:
    text = io.StringIO()
    csv.writer(text).writerow(cells)
    return text.getvalue()


def inert(text: str) -> str:
    """Make people's text safe: spreadsheets run formulas, and in some locales split at ";"."""
    parts = text.split(";")
    return ";".join(
        "'" + part if part.lstrip(' "').startswith(tuple("=+-@")) else part for part in parts
    )

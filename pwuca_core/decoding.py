"""Turning a saved file back into text."""

from charset_normalizer import from_bytes

# Left to choose among every code page, the library misreads short Western European files.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]


def decode(data: bytes) -> str | None:
    """None if it is not text."""
    match = from_bytes(data, cp_isolation=_ENCODINGS).best()
    return None if match is None else str(match)

"""Turning a saved file back into text."""

from charset_normalizer import from_bytes

# Left to choose among every code page, the library misreads short Western European files.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]


def decode(data: bytes) -> str | None:
    """A file's bytes as text, or None if they are not text."""
    # All of it must decode, but only its start is judged for looking like prose. Further on, a
    # board drawn in dots looks so unlike prose that sound UTF-8 would lose to cp1252.
    match = from_bytes(data, steps=1, chunk_size=32, threshold=1, cp_isolation=_ENCODINGS).best()
    return None if match is None else str(match)

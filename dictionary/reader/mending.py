"""Mending a skipped entry from the preview, by replacing its place in the text."""

import re
import zlib
from dataclasses import dataclass

from dictionary.reader.reading import MAX_CLUE_LENGTH, SLACK, Reading, Skipped

MAX_MEND_LENGTH = MAX_CLUE_LENGTH * SLACK
_KEY = re.compile(r"mend-(\d{1,7})-(\d{1,10})-(\d{1,8})-(\d{1,8})", re.ASCII)


@dataclass(frozen=True)
class Fault:
    skipped: Skipped
    key: str
    """The name of its box: the line's number and checksum, and the span. Empty if too long."""
    text: str


def faults_in(lines: list[str], reading: Reading) -> list[Fault]:
    faults = []
    ends: dict[tuple[int, str], int] = {}
    for skipped, cell in reading.faults:
        line = lines[skipped.line - 1]
        start, end = 0, len(line)
        if 0 < len(cell) <= MAX_MEND_LENGTH:
            whole_cell = re.compile(rf"(?<!\w){re.escape(cell)}(?!\w)")
            if found := whole_cell.search(line, ends.get((skipped.line, cell), 0)):
                start, end = found.span()
                ends[skipped.line, cell] = end
        key = f"mend-{skipped.line}-{_checksum(line)}-{start}-{end}"
        fits = end - start <= MAX_MEND_LENGTH
        faults.append(Fault(skipped, key, line[start:end]) if fits else Fault(skipped, "", ""))
    return faults


def mend(lines: list[str], mends: dict[str, str]) -> None:
    """Apply corrections to lines. A line that has moved is found, and an edited one is left."""
    keys = filter(None, map(_KEY.fullmatch, mends))
    places = [([int(part) for part in key.groups()], mends[key[0]]) for key in keys]
    checksums = [_checksum(line) for line in lines] if places else []
    # From the right, so that the spans on one line stay true.
    for (number, checksum, start, end), text in sorted(places, reverse=True):
        if checksum in checksums:
            has_stayed = checksums[number - 1 : number] == [checksum]
            index = number - 1 if has_stayed else checksums.index(checksum)
            lines[index] = lines[index][:start] + text + lines[index][end:]


def _checksum(line: str) -> int:
    return zlib.crc32(line.encode(errors="replace"))

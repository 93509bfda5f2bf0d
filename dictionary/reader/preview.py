"""What a form shows of a list before it is saved. It is made in a worker, so it is kept compact."""

import base64
import hashlib
import zlib
from dataclasses import dataclass, field
from itertools import islice

from django.utils.translation import gettext as _

from dictionary.lexicon.list_index import as_lines
from dictionary.reader import files, mending, table
from dictionary.reader.layout import Choice
from dictionary.reader.reading import MAX_BYTES, Skipped, Unreadable
from dictionary.reader.recognising import recognise
from dictionary.reader.rows import split_lines

SHOWN = 100
MAX_SHOWN_TEXT = 200_000
"""A longer text would make its box slow, so it travels packed and unseen."""


@dataclass
class Preview:
    text: str = ""
    packed: str = ""
    """The mended text is in one of these two, since a browser will not send a file twice."""
    examples: list[str] = field(default_factory=list)
    choice: Choice = field(default_factory=Choice)
    doubt: str = ""
    refusal: str = ""
    """Why it cannot be saved. Another choice of columns may cure that."""
    lines: str = ""
    """A word, a tab and a clue for each entry."""
    digest: str = ""
    count: int = 0
    entries: list[tuple[str, str]] = field(default_factory=list)
    skipped_count: int = 0
    faults: list[mending.Fault] = field(default_factory=list)
    passed_over: list[Skipped] = field(default_factory=list)
    """Repeats, comments and the like, which need no mending."""

    @property
    def has_clues(self) -> bool:
        return any(clue for _word, clue in self.entries)

    @property
    def skipped_shown(self) -> int:
        return len(self.faults) + len(self.passed_over)


def of_file(data: bytes) -> Preview:
    return of_text(files.to_text(data), Choice(), {})


def of_packed(packed: str, choice: Choice, mends: dict[str, str]) -> Preview:
    try:
        text = zlib.decompressobj().decompress(base64.b64decode(packed), MAX_BYTES * 4).decode()
    except (ValueError, zlib.error):
        raise Unreadable(_("The list was damaged on its way. Choose the file again.")) from None
    return of_text(text, choice, mends)


def of_text(text: str, choice: Choice, mends: dict[str, str]) -> Preview:
    lines = split_lines(text)
    if mends:
        mending.mend(lines, mends)
        lines = split_lines("\n".join(lines))
    layout = recognise(lines)
    preview = Preview(examples=layout.examples, choice=layout.choice)
    try:
        layout = layout.following(choice)
        preview.choice = layout.choice
        reading = table.read(lines, layout)
    except Unreadable as refusal:
        preview.refusal = refusal.message
    else:
        preview.doubt = layout.doubt
        preview.lines = as_lines(reading.clues.items())
        preview.count, preview.skipped_count = len(reading.clues), len(reading.skipped)
        outcome = f"{preview.lines}{reading.failures}{reading.faults}"
        preview.digest = hashlib.sha256(outcome.encode()).hexdigest()
        preview.entries = [*islice(reading.clues.items(), SHOWN)]
        preview.faults = mending.faults_in(lines, reading)
        faulty = {skipped for skipped, _cell in reading.faults}
        others = (skipped for skipped in reading.skipped if skipped not in faulty)
        preview.passed_over = [*islice(others, SHOWN - len(faulty))]
    text = "\n".join(lines)
    if len(text) <= MAX_SHOWN_TEXT:
        preview.text = text
    else:
        preview.packed = base64.b64encode(zlib.compress(text.encode(), 1)).decode()
    return preview

"""Rows of cells, with or without a header that names a `word` column."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from dictionary.reader.reading import Reading, Unreadable, bare, is_word

HEADER_ROWS = 20
"""How many filled rows are searched for a header."""
WORD_HEADINGS = {"word", "words"}
_CLUE_HEADINGS = {"clue", "clues"}

Row = tuple[int, Sequence[str]]
"""A line number and its cells."""


@dataclass(frozen=True)
class Header:
    line: int
    names: list[str]
    word: int
    clue: int | None


def filled(cells: Sequence[str]) -> list[str]:
    return [cell for cell in cells if cell.strip()]


def find_header(top: Sequence[Row]) -> Header | None:
    """`top` is the first filled rows. "word" is a word too, so its neighbours must agree."""
    for index, (line, cells) in enumerate(top):
        names = [bare(cell).rstrip(":*") for cell in cells]
        words = [column for column, name in enumerate(names) if name in WORD_HEADINGS]
        clues = [column for column, name in enumerate(names) if name in _CLUE_HEADINGS]
        width = len(filled(names))
        if not words:
            if clues and index == 0 and width == 2 and len(top) > 1:
                raise Unreadable(_("There is a “clue” column, but no column is headed “word”."))
            continue
        above, below = top[:index], top[index + 1 :]
        is_titled = all(_is_title(row, width) for row in above) or above[-1][0] < line - 1
        # A ragged first line such as "word, cat, dog" is a plain list.
        fits = bool(below) and sum(len(row) == len(cells) for _n, row in below) * 2 > len(below)
        if (clues and (width == 2 or below)) or (is_titled and (fits or (width == 1 and below))):
            if len(words) > 1 or len(clues) > 1:
                message = _(
                    "Line %(line)s heads two columns alike. Keep one “word” and one “clue”."
                )
                raise Unreadable(message % {"line": line})
            return Header(line, names, words[0], clues[0] if clues else None)
    return None


def read_columns(rows: Iterable[Row], header: Header, joiner: str = "") -> Reading:
    """`joiner` mends a last-column clue that holds the separator and lacks quotes."""
    reading = Reading()
    for column, name in enumerate(header.names):
        if name and column not in (header.word, header.clue):
            reading.skip(header.line, name, _("only the “word” and “clue” columns are read"))
    is_clue_last = joiner and header.clue == len(header.names) - 1
    for line, cells in rows:
        if line < header.line:
            reading.skip(line, " ".join(cells), _("above the header"))
        elif line > header.line and len(filled(header.names)) == 1:
            for cell in filled(cells):
                reading.add(line, cell)
        elif line > header.line:
            padded = [*cells, *[""] * (len(header.names) - len(cells))]
            clue = "" if header.clue is None else padded[header.clue]
            if is_clue_last:
                clue = joiner.join(filled(padded[header.clue :]))
            word = padded[header.word]
            if bare(word) in WORD_HEADINGS and bare(clue) in _CLUE_HEADINGS:
                reading.skip(line, word, _("the header again"))
            else:
                reading.add(line, word, clue)
    return reading


def read_every_cell(rows: Sequence[Row]) -> Reading:
    _refuse_unheaded_clues([filled(cells) for _line, cells in rows[:HEADER_ROWS]])
    reading = Reading()
    for line, cells in rows:
        if cells[0].lstrip().startswith("#"):
            reading.skip(line, ", ".join(cells), _("a comment"))
            continue
        for cell in filled(cells):
            reading.add(line, cell)
    return reading


def _is_title(row: Row, header_width: int) -> bool:
    cells = filled(row[1])
    if len(cells) < header_width:
        return True
    text = " ".join(cells).strip()
    return not is_word(bare(text)) or (" " in text and text[0].isupper())


def _refuse_unheaded_clues(rows: list[list[str]]) -> None:
    pairs = [row for row in rows if len(row) > 1 and len(row[0].split()) < 3 <= len(row[1].split())]
    if len(pairs) >= 2 and len(pairs) * 2 > len(rows):
        message = _(
            "“%(text)s” could be a clue or a phrase. For clues, head the columns “word” and "
            "“clue”. For phrases, put each on a line of its own."
        )
        raise Unreadable(message % {"text": pairs[0][1].strip()[:80]})

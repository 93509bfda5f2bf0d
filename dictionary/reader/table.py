"""Reads every line in a layout, and refuses a file that is mostly not a list."""

import re
from collections.abc import Iterator

from django.utils.translation import gettext as _

from dictionary.reader.layout import EVERY_CELL, Layout
from dictionary.reader.reading import Reading, Unreadable, bare
from dictionary.reader.rows import Row, cell_at, filled, is_comment, plain_rows, top_of
from dictionary.reader.shapes import most

_HOPELESS = 20_000
"""After this many failures and no word, the rest is not worth the wait."""


def read(lines: list[str], layout: Layout) -> Reading:
    reading = Reading()
    is_plain = layout.word == EVERY_CELL
    rows = (plain_rows if is_plain else layout.split)(lines)
    if layout.has_heading:
        rows = _below_heading(rows, layout, reading)
    has_comments = is_plain or not layout.has_heading  # Under a heading, "#1" numbers a row.
    entries = 0
    for line, cells in rows:
        if has_comments and cells and is_comment(cells[0]) and layout.word < 2:
            reading.skip(line, ", ".join(cells[:20]), _("a comment"))
        elif is_plain:
            entries += len(cells)
            for cell in cells:
                reading.add(line, cell)
        elif line < layout.top[0][0]:
            reading.skip(line, " ".join(cells[:20]), _("a title"))
        elif cells:
            entries += 1
            reading.add(line, cell_at(cells, layout.word), _clue_in(cells, layout))
        if reading.failures > _HOPELESS and not reading.clues:
            break
    if not reading.clues or reading.failures * 2 > entries:
        raise _not_a_list(reading, lines)
    return reading


def _below_heading(rows: Iterator[Row], layout: Layout, reading: Reading) -> Iterator[Row]:
    heading_line, names = layout.top[0]
    is_table = layout.word != EVERY_CELL
    for column, name in enumerate(names, 1):
        if is_table and name.strip() and column not in (layout.word, layout.clue):
            reading.skip(heading_line, name, _("only the “word” and “clue” columns are read"))
    word, clue = (bare(cell_at(names, column)) for column in (layout.word, layout.clue))
    for line, cells in rows:
        if line < heading_line:
            reading.skip(line, " ".join(cells[:20]), _("above the header"))
        elif line == heading_line:
            continue
        elif (
            clue
            and bare(cell_at(cells, layout.word)) == word
            and bare(cell_at(cells, layout.clue)) == clue
        ):
            reading.skip(line, word, _("the header again"))
        else:
            yield line, cells


def _clue_in(cells: list[str], layout: Layout) -> str:
    if layout.joiner and layout.word < layout.clue < len(cells):
        if layout.has_heading:
            runs_on = layout.clue == len(layout.top[0][1])
        else:
            runs_on = layout.joiner != "\t" and cells[layout.clue].startswith(" ")
        if runs_on:
            return layout.joiner.join(filled(cells[layout.clue - 1 :]))
    return cell_at(cells, layout.clue)


def _not_a_list(reading: Reading, lines: list[str]) -> Unreadable:
    parts = [_("Most of this is not words.") if reading.clues else _("No words were found.")]
    if reading.faults:
        parts.append(_looks_like([line.strip() for _number, line in top_of(lines)]))
    if reading.skipped:
        first = reading.faults[0][0] if reading.faults else reading.skipped[0]
        parts.append(_("Line %(line)s, “%(text)s”, was skipped: %(reason)s.") % vars(first))
    return Unreadable(" ".join(filter(None, parts)))


def _looks_like(top: list[str]) -> str:
    if re.match(r'[\[{]\s*(["\[{]|$)', top[0]):
        return _("It looks like JSON.")
    if re.match("<[!?a-zA-Z]", top[0]):
        return _("It looks like a web page or XML.")
    text = "".join(top)
    if sum(map(str.isdigit, text)) > sum(map(str.isalpha, text)):
        return _("It looks like numbers.")
    if most(re.search(r"[=(){}]", line) for line in top):
        return _("It looks like code or settings.")
    if most(len(line.split()) > 5 for line in top):
        return _("It looks like sentences. Put a tab or a dash between each word and its clue.")
    return "" if text.isalpha() else _("It looks like words mixed with digits or symbols.")

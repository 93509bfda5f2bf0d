"""Finds a file's layout from its first lines."""

import re
from dataclasses import replace

from dictionary.reader import exports, headings, shapes
from dictionary.reader.layout import Layout
from dictionary.reader.rows import (
    Row,
    delimited,
    filled,
    is_comment,
    line_by_line,
    split_row,
    top_of,
)

_DASH = r"(?<=\S)(?:\s++[-–]{1,3}|[-–]{1,3}\s+(?!(?:and|or|und|oder)\b)|\s*+[—―])"
_MARK = re.compile(rf"{_DASH}|(?<=\D):(?!//|\s*$)|=|(?<=\w)–(?=\w+ )")
"""Between a word and its clue, where a person typed them."""
_SEPARATORS = ["\t", "mark", "|", ";", ","]


def recognise(lines: list[str]) -> Layout:
    top = top_of(lines)
    if not top:
        return Layout()
    body = [(number, line) for number, line in top if not is_comment(line)] or top
    return (
        exports.anki(top, lines)
        or exports.hunspell(top, lines)
        or _headed(top)
        or exports.lexicon(body)
        or _unheaded(body)
    )


def _split_at_mark(line: str) -> list[str]:
    return _MARK.split(line, maxsplit=1)


def _rows(top: exports.Top, separator: str) -> list[Row]:
    if separator == "mark":
        return [(number, _split_at_mark(line)) for number, line in top]
    return [(number, split_row(line, separator)) for number, line in top]


def _split_by(layout: Layout, separator: str) -> Layout:
    if separator == "mark":
        return replace(layout, split=line_by_line(_split_at_mark))
    return replace(layout, split=delimited(separator, layout.top[0][0]), joiner=separator)


def _headed(top: exports.Top) -> Layout | None:
    found = [
        _split_by(layout, separator)
        for separator in _SEPARATORS
        if (layout := headings.find_heading(_rows(top, separator)))
    ]
    if not found:
        return None
    layout = max(found, key=lambda each: (bool(each.word), len(each.top[0][1])))
    below = [row for row in top if row[0] > layout.top[0][0] and not is_comment(row[1])]
    if not layout.word and below and (table := _unheaded(below)).clue:
        # "Vocabulary" was the title of a table.
        return replace(table, top=layout.top[:1] + table.top, has_heading=True)
    return layout


def _unheaded(top: exports.Top) -> Layout:
    separator = _likeliest_separator(top)
    plain = _split_by(Layout(_rows(top, separator)), separator)
    if separator == "\t" and exports.has_html(top):
        plain = exports.without_html(plain)
    rows = [row for row in plain.top if len(filled(row[1])) > 1]
    columns = shapes.text_columns(rows)
    is_usual = len(rows) * 2 > len(top)
    if len(columns) < 2:
        # Words beside their numbers or counts.
        return replace(plain, word=columns[0]) if columns and is_usual and len(rows) > 1 else plain
    word, clue = columns[:2]
    pairs = shapes.pairs_in(rows, word, clue)
    if len(pairs) > 1 and shapes.are_backwards(pairs) and len(columns) == 2:
        word, clue, pairs = clue, word, [(second, first) for first, second in pairs]
    table = replace(plain, word=word, clue=clue)
    if separator == "mark":
        is_dashed = any(re.search(_DASH, line) for _number, line in top)
        is_json = top[0][1].lstrip().startswith(("{", "["))
        is_sure = (is_usual or is_dashed) and not is_json
        is_likely = False
    elif separator in "\t|":
        is_sure, is_likely = _weigh_cards(pairs, len(columns), is_usual)
    else:
        is_sure, is_likely = _weigh_commas(pairs, rows, clue) if is_usual else (False, False)
    if not (is_sure or is_likely):
        return plain
    table = headings.without_title(replace(table, are_columns_guessed=not is_sure))
    return headings.with_unnamed_heading(table)


def _likeliest_separator(top: exports.Top) -> str:
    """The one on most lines. A clue may hold the others, so a tie goes to a tab, then the first."""

    def score(separator: str) -> tuple[int, bool, int]:
        firsts = [cells[0] for _line, cells in _rows(top, separator) if len(filled(cells)) > 1]
        return len(firsts), separator == "\t", -sum(map(len, firsts))

    return max(_SEPARATORS, key=score)


def _weigh_cards(pairs: shapes.Pairs, width: int, is_usual: bool) -> tuple[bool, bool]:
    """Whether rows with tabs are surely, or else probably, words with clues."""
    are_explained = [shapes.explains(*pair) for pair in pairs]
    are_longer = shapes.most(shapes.is_longer(*pair) for pair in pairs)
    if width > 2:
        is_table = is_usual and len(pairs) > 1
        return is_table and shapes.are_defined(pairs), is_table and are_longer
    if not is_usual:
        return shapes.most(are_explained), False
    # In a plain list, phrases fall on either side.
    shorter = sum(shapes.is_longer(clue, word) for word, clue in pairs)
    return sum(are_explained) > 2 * shorter or (are_longer and len(pairs) > 1), len(pairs) > 1


def _weigh_commas(pairs: shapes.Pairs, rows: list[Row], clue: int) -> tuple[bool, bool]:
    """The same for commas and semicolons, which more often part the words of a plain list."""
    if len(pairs) < 2:
        return False, False
    # "otter,sleek, playful swimmer": only the clue's own commas have a space after them.
    runs_on = shapes.most(
        [cell[:1] == " " for cell in cells[clue - 1 : clue + 1]] == [False, True]
        for _line, cells in rows
    )
    is_paired = all(len(filled(cells[clue:])) == 0 for _line, cells in rows)
    if shapes.are_defined(pairs):
        is_even = len({len(filled(cells)) for _line, cells in rows}) == 1
        return runs_on or (is_even and clue > 1), True
    are_longer = shapes.most((shapes.is_longer(*pair) for pair in pairs), 0.7)
    return False, runs_on or (
        is_paired and len(pairs) > 2 and (are_longer or shapes.are_translations(pairs))
    )

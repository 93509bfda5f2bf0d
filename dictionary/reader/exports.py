"""Files that other programs write: Anki's notes, Hunspell's stems and tile games' lexicons."""

import html
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice, takewhile

from dictionary.reader import headings, shapes
from dictionary.reader.heading_names import name_of
from dictionary.reader.layout import NO_CLUES, Layout
from dictionary.reader.rows import (
    MAX_COLUMNS,
    TOP_ROWS,
    Row,
    Splitter,
    delimited,
    is_comment,
    line_by_line,
    split_row,
)

Top = list[tuple[int, str]]

_ANKI_KEY = re.compile(
    r'"?#(separator|html|columns|if matches|(?:tags|deck|notetype|guid)(?: column)?):(.*)', re.I
)
_ANKI_SEPARATORS = {"comma": ",", "semicolon": ";", "space": " ", "pipe": "|", "colon": ":"}
_BREAK = re.compile(r"</?(?:br|div|p|li|tr|td|hr)\b[^<>]*>", re.I)
_MARKUP = re.compile(r"</?[a-z][^<>]*>|\[sound:[^\[\]]*\]", re.I)
_SIGN_OF_HTML = re.compile(r"<br ?/?>|</(?:b|i|u|div|span|p|font)>|&nbsp;|<img |\[sound:", re.I)

_STEM_END = re.compile(r"(?<!\\)/|\t| [a-z]{2}:")
_FLAGGED_STEM = re.compile(r"[^\s/]+/[A-Z\d,]+(?:\s|$)")

_HEADWORD = re.compile(r"\s*([^\W\d_]+)[#+$*]?(?:\s+(.*))?")
_INFLECTIONS = re.compile(r"\[(?:n|v|adj|adv|interj|prep|pron|conj|article)\b[^\[\]]*\]")
_SEE_ROOT = re.compile(r"<\w+=\w+>")
_SEE_ALSO = re.compile(r"\{(\w+)=\w+\}")


def anki(top: Top, lines: list[str]) -> Layout | None:
    header = [*takewhile(lambda row: is_comment(row[1].lstrip('"')), top)]
    keys = {key[1].lower(): key[2] for _n, line in header if (key := _ANKI_KEY.match(line))}
    body = top[len(header) :]
    if not body or not any(key in ("separator", "html") or "column" in key for key in keys):
        return None
    values = {key: value.strip(' \t,;"').lower() for key, value in keys.items()}
    separator = _ANKI_SEPARATORS.get(values.get("separator", "")) or next(
        (each for each in ",;|:" if each == keys.get("separator")),
        max("\t;|,", key=lambda each: sum(each in line for _n, line in body)),
    )

    def notes(lines: list[str]) -> Iterator[Row]:
        return (row for row in delimited(separator, body[0][0])(lines) if row[0] >= body[0][0])

    rows = [*islice(notes(lines), TOP_ROWS)]
    reserved = [value for key, value in values.items() if key.endswith(" column")]
    width = min(MAX_COLUMNS, max(len(cells) for _line, cells in rows))
    fields = [column for column in range(1, width + 1) if str(column) not in reserved]
    layout = Layout(rows, notes)
    if values.get("html") == "true" or ("html" not in values and has_html(body)):
        layout = without_html(layout)
    word, clue, *_rest = [*(n for n in shapes.text_columns(layout.top) if n in fields), 0, 0]
    names = [name_of(name) for name in split_row(keys.get("columns", ""), separator)[:MAX_COLUMNS]]
    named = headings.columns_named(names, [(0, names), *layout.top])
    if named and named.word in fields and named.clue in fields:
        word, clue = named.word, named.clue
    elif shapes.are_backwards(shapes.pairs_in(layout.top, word, clue)):
        word, clue = clue, word
    return replace(layout, word=word or 1, clue=clue)


def has_html(top: Top) -> bool:
    return any(_SIGN_OF_HTML.search(line) for _number, line in top)


def without_html(layout: Layout) -> Layout:
    def stripped(row: Row) -> Row:
        cells = (_MARKUP.sub("", _BREAK.sub(" ", cell)) for cell in row[1][:MAX_COLUMNS])
        # Python refuses to read a number with thousands of digits.
        return row[0], [html.unescape(re.sub(r"&#\d{8,}", "", cell)) for cell in cells]

    return replace(
        layout,
        top=[stripped(row) for row in layout.top],
        split=lambda lines: map(stripped, layout.split(lines)),
    )


def hunspell(top: Top, lines: list[str]) -> Layout | None:
    """A count, and then a stem on each line, with its flags and morphology."""
    count = re.fullmatch(r"\s*(\d{1,9})\s*(?:#.*)?", top[0][1])
    if count:
        is_marked = any(re.match(r"[^\t,;]+/\S|\S+\s+[a-z]{2}:\S", line) for _n, line in top)
        is_hunspell = is_marked or (
            int(count[1]) == sum(map(bool, lines)) - 1
            and not any(re.search("[\t,;: ]", line.strip()) for _n, line in top)
        )
    else:
        is_hunspell = shapes.most(_FLAGGED_STEM.match(line) for _n, line in top)
    if not is_hunspell:
        return None

    def stem(line: str) -> list[str]:
        return [] if line[0] in "\t#" else _STEM_END.split(line, maxsplit=1)[:1]

    def stems(lines: list[str]) -> Iterator[Row]:
        return (row for row in line_by_line(stem)(lines) if not count or row[0] > top[0][0])

    return _layout(top[bool(count) :], stems, stem, NO_CLUES)


def lexicon(top: Top) -> Layout | None:
    """A word, a space or a tab, and a definition that may end in the word's inflections."""
    entries = [_HEADWORD.fullmatch(line) for _n, line in top if len(line.split(None, 1)) > 1]
    heads = [(entry[1], entry[2]) if entry else ("", "") for entry in entries]
    has_capitals = shapes.most(word.isupper() for word, _rest in heads)
    is_inflected = shapes.most(_INFLECTIONS.search(rest) for _word, rest in heads)
    # Not phrases such as "DNA test", nor "ICE CREAM - a cold treat".
    is_defined = len(heads) > 1 and shapes.most(
        len(rest.split()) > 1 and re.match(r"[(<{]|A [a-z]|\w[^\sA-Z]|[a-z]", rest)
        for _word, rest in heads
    )
    if not (is_inflected or (has_capitals and is_defined and not any("\t" in t for _n, t in top))):
        return None
    if shapes.most(rest.startswith(("-", "–", "—", ":", "=")) for _word, rest in heads):
        return None

    def entry_on(line: str) -> list[str]:
        entry = _HEADWORD.fullmatch(line)
        if not entry or (has_capitals and not entry[1].isupper()):
            return [line]
        definition = _SEE_ROOT.sub("", _INFLECTIONS.sub("", entry[2] or ""))
        senses = _SEE_ALSO.sub(r"\1", definition).split(" / ")
        return [entry[1], " / ".join(filter(str.strip, senses))]

    return _layout(top, line_by_line(entry_on), entry_on, 2)


def _layout(top: Top, split: Splitter, cells_of: Callable[[str], list[str]], clue: int) -> Layout:
    return Layout([(number, cells_of(line)) for number, line in top], split, word=1, clue=clue)

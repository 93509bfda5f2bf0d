"""Tables that name their columns. Every heading is a word too, so its neighbours must agree."""

from dataclasses import replace
from itertools import dropwhile

from dictionary.reader import shapes
from dictionary.reader.heading_names import (
    CLUE_HEADINGS,
    LONE_HEADINGS,
    WORD_HEADINGS,
    Role,
    name_of,
    role_of,
)
from dictionary.reader.layout import NO_CLUES, Layout
from dictionary.reader.reading import bare, is_word
from dictionary.reader.rows import MAX_COLUMNS, Row, cell_at, filled, too_wide

HEADING_ROWS = 20
"""How many filled rows are searched for a heading."""


def find_heading(top: list[Row]) -> Layout | None:
    top = top[: HEADING_ROWS * 2]
    for index, (line, cells) in enumerate(top[:HEADING_ROWS]):
        names = [cell and name_of(cell) for cell in cells[:MAX_COLUMNS]]
        if _is_heading(names, top, index) and (layout := columns_named(names, top[index:])):
            if filled(cells[MAX_COLUMNS:]):
                raise too_wide(line)
            return layout
    return None


def columns_named(names: list[str], rows: list[Row]) -> Layout | None:
    """The layout, if the first of `rows` is a heading with these names."""
    words, clues, languages = (_columns(names, role) for role in ("word", "clue", "language"))
    languages.sort()
    if not (words or clues or len(languages) == len(filled(names)) == 2):
        return None
    if len(filled(names)) == 1:
        return Layout(rows, has_heading=True) if words else None
    unknown = [n for n in shapes.text_columns(rows[1:]) if n in _columns(names, None)]
    if not (candidates := words or languages or unknown):
        return None
    word = candidates[0]
    clue = next((column for column in clues + languages if column != word), NO_CLUES)
    if not clue and len(unknown) == 1 and words:
        is_explained = (
            shapes.explains(*pair) for pair in shapes.pairs_in(rows[1:], word, *unknown)
        )
        clue = unknown[0] if shapes.most(is_explained) else NO_CLUES
    # Cards are written either way round.
    is_plain = names[word - 1] in WORD_HEADINGS or cell_at(names, clue) in CLUE_HEADINGS
    if not is_plain and shapes.are_backwards(shapes.pairs_in(rows[1:], word, clue)):
        word, clue = clue, word
    is_guess = (not words and len(candidates) > 1) or any(
        column and names[column - 1] and names.count(names[column - 1]) > 1
        for column in (word, clue)
    )
    return Layout(rows, word=word, clue=clue, has_heading=True, are_columns_guessed=is_guess)


def without_title(layout: Layout) -> Layout:
    """Starts a table with no heading below lines such as "River animals"."""

    def is_title(row: Row) -> bool:
        text, *others = filled(row[1]) or [""]
        return not others and _is_a_name(text.strip())

    rest = [*dropwhile(is_title, layout.top)]
    is_regular = shapes.most((len(filled(cells)) > 1 for _line, cells in rest), 0.7)
    return replace(layout, top=rest) if is_regular and len(rest) > 1 else layout


def with_unnamed_heading(layout: Layout) -> Layout:
    """Guesses that a row such as "Animal, Fact" heads a table of definitions."""
    (_line, first), *below = layout.top
    pairs = shapes.pairs_in(below, layout.word, layout.clue)
    if (
        len(pairs) > 1
        and len(cell_at(first, layout.clue).split()) == 1
        and shapes.stands_out(first, below)
        and shapes.most(shapes.is_longer(*pair) for pair in pairs)
    ):
        return replace(layout, has_heading=True, is_heading_guessed=True)
    return layout


def _columns(names: list[str], wanted: Role | None) -> list[int]:
    """The columns whose headings have the wanted role, the best named first."""
    roles = ((column, *role_of(name)) for column, name in enumerate(names, 1))
    return [n for _rank, n in sorted((rank, n) for n, role, rank in roles if role == wanted)]


def _is_heading(names: list[str], top: list[Row], index: int) -> bool:
    above, (line, cells), below = top[:index], top[index], top[index + 1 :]
    named = filled(names)
    says_word = not WORD_HEADINGS.isdisjoint(named)
    if says_word and not CLUE_HEADINGS.isdisjoint(named):
        return len(named) == 2 or bool(below)
    roles = [role_of(name)[0] for name in named]
    if not below:
        return not above and roles == ["word", "clue"] and cells[0][:1].isupper()
    is_titled = all(_is_title(row, len(named), says_word) for _line, row in above)
    if not (is_titled or above[-1][0] < line - 1):
        return False
    stands_out = shapes.stands_out(cells, below)
    if len(named) == 1:
        return says_word or (is_titled and (stands_out or named[0] in LONE_HEADINGS))
    is_known = shapes.most(roles)
    if {"word", "clue"} <= {*roles}:
        word, clue = (_columns(names, role)[0] for role in ("word", "clue"))
        pairs = shapes.pairs_in(below, word, clue)
        if is_known or shapes.most(shapes.explains(*pair) for pair in pairs):
            return True
    # A ragged first line such as "word, cat, dog" is a plain list.
    fits = shapes.most(len(row) == len(cells) for _line, row in below)
    is_a_card = any(len(name.split()) > 3 or name.startswith(("a ", "an ")) for name in named)
    return fits and not is_a_card and (says_word or (is_titled and (is_known or stands_out)))


def _is_title(row: list[str], heading_width: int, says_word: bool) -> bool:
    cells = filled(row)
    if len(cells) < heading_width:
        return True
    if len(cells) > 1 and not says_word:
        return not all(is_word(bare(cell)) for cell in cells)
    return _is_a_name(" ".join(cells).strip())


def _is_a_name(text: str) -> bool:
    """Whether `text` reads as a document's name, and not as a word of the list."""
    return not is_word(bare(text)) or (" " in text and text[0].isupper())

"""What a file's first rows show of its columns, whatever they are called."""

from collections.abc import Iterable

from dictionary.lexicon import english
from dictionary.reader.reading import bare, is_word
from dictionary.reader.rows import MAX_COLUMNS, Row, cell_at, filled

Pairs = list[tuple[str, str]]


def most(answers: Iterable[object], share: float = 0.5) -> bool:
    counted = [bool(answer) for answer in answers]
    return sum(counted) > len(counted) * share


def text_columns(rows: list[Row]) -> list[int]:
    """The columns that hold letters, rather than numbers or nothing."""
    width = min(MAX_COLUMNS, max((len(cells) for _line, cells in rows), default=0))
    return [
        column
        for column in range(1, width + 1)
        if most(
            any(map(str.isalpha, cell))
            for cell in filled([cell_at(cells, column) for _line, cells in rows])
        )
    ]


def pairs_in(rows: list[Row], word: int, clue: int) -> Pairs:
    pairs = ((cell_at(cells, word).strip(), cell_at(cells, clue).strip()) for _line, cells in rows)
    return [pair for pair in pairs if all(pair)]


def is_longer(word: str, clue: str) -> bool:
    return len(clue.split()) > len(bare(word).split())


def explains(word: str, clue: str) -> bool:
    """Whether `clue` reads as a definition, and not as the next phrase of a list."""
    return is_longer(word, clue) and (len(clue.split()) > 2 or not is_word(bare(clue)))


def are_defined(pairs: Pairs) -> bool:
    """Whether most are explained, or some are and the second is the longer nearly throughout."""
    explained = [explains(*pair) for pair in pairs]
    return most(explained) or (
        len(pairs) > 2
        and any(explained)
        and most((is_longer(*pair) for pair in pairs), 0.7)
        and not any(is_longer(clue, word) for word, clue in pairs)
    )


def are_backwards(pairs: Pairs) -> bool:
    return are_defined([(clue, word) for word, clue in pairs])


def are_translations(pairs: Pairs) -> bool:
    """Whether one side is English and the other is not."""
    sides = [
        [english.is_listed(bare(cell).rpartition(" ")[2], "everyday") for cell in side]
        for side in zip(*pairs, strict=True)
    ]
    fewer, more = sorted(sides, key=sum)
    return most(more, 0.7) and most((not is_english for is_english in fewer), 0.6)


def stands_out(cells: list[str], below: list[Row]) -> bool:
    """Whether a row is capitalised over rows that are not, as headings often are."""

    def is_capitalised(row: list[str]) -> bool:
        return not any(cell.strip(' "')[:1].islower() for cell in row)

    is_lower_below = most((not is_capitalised(row) for _line, row in below), 0.8)
    return is_capitalised(cells) and is_lower_below

"""Where a file keeps its words and clues. Columns count from 1."""

from dataclasses import dataclass, field, replace

from django.utils.translation import gettext as _

from dictionary.reader.reading import Unreadable, excerpt
from dictionary.reader.rows import MAX_COLUMNS, Row, Splitter, cell_at, plain_rows

EVERY_CELL = 0
"""As the word column: a plain list."""
NO_CLUES = 0


@dataclass(frozen=True)
class Choice:
    """What a person says of a file. `None` leaves it to the reader."""

    word: int | None = None
    clue: int | None = None
    has_heading: bool | None = None

    def after(self, before: "Choice") -> "Choice":
        """This choice, with the columns swapped if one was changed to take the other's place."""
        if self.word == before.word and self.clue and self.word in (self.clue, EVERY_CELL):
            return replace(self, word=before.clue or (2 if self.clue == 1 else 1))
        if self.clue == before.clue and self.word == self.clue:
            return replace(self, clue=before.word)
        return self


@dataclass(frozen=True)
class Layout:
    top: list[Row] = field(default_factory=list)
    """The first rows, from the heading on if there is one."""
    split: Splitter = plain_rows
    word: int = EVERY_CELL
    clue: int = NO_CLUES
    has_heading: bool = False
    joiner: str = ""
    """Mends a clue that holds the separator and lacks quotes."""
    are_columns_guessed: bool = False
    is_heading_guessed: bool = False

    @property
    def choice(self) -> Choice:
        return Choice(self.word, self.clue, self.has_heading)

    @property
    def examples(self) -> list[str]:
        """The first thing in each column."""
        width = min(MAX_COLUMNS, max((len(cells) for _line, cells in self.top), default=0))
        columns = ((cell_at(cells, n) for _line, cells in self.top) for n in range(1, width + 1))
        return [excerpt(next(filter(str.strip, column), "")) for column in columns]

    @property
    def doubt(self) -> str:
        if self.are_columns_guessed:
            examples = self.examples
            message = _(
                "The columns are a guess: words from the one with “%(word)s”, and clues from the "
                "one with “%(clue)s”."
            )
            return message % {
                "word": cell_at(examples, self.word),
                "clue": cell_at(examples, self.clue),
            }
        if self.is_heading_guessed:
            message = _("It is a guess that “%(text)s” is a heading.")
            return message % {"text": excerpt(", ".join(self.top[0][1]))}
        return ""

    def following(self, choice: Choice) -> "Layout":
        layout = self
        if choice.has_heading is not None and self.top:
            layout = replace(layout, has_heading=choice.has_heading, is_heading_guessed=False)
        if choice.word is None and choice.clue is None:
            return layout
        word = self.word if choice.word is None else choice.word
        clue = self.clue if choice.clue is None else choice.clue
        if None in (choice.word, choice.clue):
            settled = Choice(word, clue).after(self.choice)
            word, clue = settled.word or EVERY_CELL, settled.clue or NO_CLUES
        if word == EVERY_CELL:
            clue = NO_CLUES
        elif word == clue:
            raise Unreadable(_("The words and the clues cannot be in the same column."))
        for column in (word, clue):
            if not 0 <= column <= len(self.examples):
                raise Unreadable(_("There is no column %(number)s.") % {"number": column})
        return replace(layout, word=word, clue=clue, are_columns_guessed=False)


class Unclear(Unreadable):
    """The layout is a guess, and nobody is there to check a preview."""

    def __init__(self, layout: Layout) -> None:
        super().__init__(f"{layout.doubt} {_('Head the columns “word” and “clue” to settle it.')}")
        self.layout = layout

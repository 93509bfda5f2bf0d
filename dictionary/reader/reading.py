"""What has been read of a list so far, and what makes an entry."""

import re
import unicodedata
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from accounts.refusals import Refusal
from accounts.text import one_line
from dictionary.lexicon.spelling import MAX_WORD_LENGTH, tidy

MAX_BYTES = 10 * 2**20
MAX_ENTRIES = 500_000
MAX_CLUE_LENGTH = 500

_QUOTES = " \"'“”„‘’‚«»`"
_BULLET = re.compile(r"^(?:[-*•–·]\s+|\d+[.)]\s*)")
_PLAIN = re.compile(r"[a-z]+(?:[ '-][a-z]+)*")


class Unreadable(Refusal):
    def __init__(self, message: str) -> None:
        super().__init__("unreadable_list", message)


def too_many_entries() -> Unreadable:
    return Unreadable(_("A list can have at most %(count)s entries.") % {"count": MAX_ENTRIES})


@dataclass(frozen=True)
class Skipped:
    line: int
    text: str
    reason: str


@dataclass
class Reading:
    clues: dict[str, str] = field(default_factory=dict)
    """Each word, in file order, with its clue or an empty one."""
    skipped: list[Skipped] = field(default_factory=list)

    def add(self, line: int, cell: str, clue: str = "") -> None:
        if len(self.clues) + len(self.skipped) >= MAX_ENTRIES:
            raise too_many_entries()
        word, clue = bare(cell), clue and one_line(clue)
        if not word:
            if clue:
                self.skip(line, clue, _("a clue with no word"))
        elif len(word) > MAX_WORD_LENGTH:
            self.skip(
                line, cell, _("longer than %(count)s characters") % {"count": MAX_WORD_LENGTH}
            )
        elif not is_word(word):
            self.skip(line, cell, _("has digits or symbols"))
        elif len(clue) > MAX_CLUE_LENGTH:
            reason = _("its clue is longer than %(count)s characters")
            self.skip(line, cell, reason % {"count": MAX_CLUE_LENGTH})
        elif word in self.clues:
            self.clues[word] = self.clues[word] or clue
            self.skip(line, cell, _("already in the list"))
        else:
            self.clues[word] = clue

    def skip(self, line: int, text: str, reason: str) -> None:
        self.skipped.append(Skipped(line, one_line(text[:80]), reason))


def bare(cell: str) -> str:
    """A cell without the spaces, quotes, bullet and capitals around its word."""
    return _BULLET.sub("", tidy(cell).strip(_QUOTES)).strip(_QUOTES)


def is_word(word: str) -> bool:
    if _PLAIN.fullmatch(word):
        return True
    return word[:1].isalpha() and all(
        char in " '-" or unicodedata.category(char)[0] in "LM" for char in word
    )

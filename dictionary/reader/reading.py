"""What has been read of a list so far, and what makes an entry."""

import re
import unicodedata
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from dictionary.lexicon.spelling import MAX_WORD_LENGTH, tidy
from pwuca_core.refusals import Refusal
from pwuca_core.text import one_line

MAX_BYTES = 10 * 2**20
MAX_ENTRIES = 500_000
MAX_CLUE_LENGTH = 500
MAX_FAULTS = 50
SLACK = 4
"""Tidying shortens a cell, but one that is this many times too long is not worth tidying."""

_QUOTES = " \"'“”„‘’‚«»`"
_BULLET = re.compile(r"^(?:[-*•–·]\s+|\d+[.)]\s*)")
_PART_OF_SPEECH = re.compile(r" \((?:n|v|vb|adj|adv|prep|noun|verb|adjective|adverb|m|f|pl)\.?\)$")
_PLAIN = re.compile(r"[a-z]+(?:[ '-][a-z]+)*")


class Unreadable(Refusal):
    def __init__(self, message: str) -> None:
        super().__init__("unreadable_list", message)


def too_large() -> Unreadable:
    return Unreadable(_("A list can be at most %(count)s MB.") % {"count": MAX_BYTES // 2**20})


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
    failures: int = 0
    """How many of the skipped were faulty entries, as repeats, comments and titles are not."""
    faults: list[tuple[Skipped, str]] = field(default_factory=list)
    """The first of those, each with the cell that needs mending."""

    def add(self, line: int, cell: str, clue: str = "") -> None:
        if len(self.clues) + len(self.skipped) >= MAX_ENTRIES:
            raise too_many_entries()
        cell, clue = cell.strip(), clue.strip()
        word = bare(cell)
        tidy_clue = one_line(clue) if 0 < len(clue) <= MAX_CLUE_LENGTH * SLACK else clue
        if not word:
            if tidy_clue:
                self._fail(line, clue, _("a clue with no word"), "")
        elif len(word) > MAX_WORD_LENGTH:
            reason = _("longer than %(count)s characters")
            self._fail(line, cell, reason % {"count": MAX_WORD_LENGTH}, cell)
        elif not is_word(word):
            self._fail(line, cell, _("has digits or symbols"), cell)
        elif len(tidy_clue) > MAX_CLUE_LENGTH:
            reason = _("its clue is longer than %(count)s characters")
            self._fail(line, cell, reason % {"count": MAX_CLUE_LENGTH}, clue)
        elif word in self.clues:
            self.clues[word] = self.clues[word] or tidy_clue
            self.skip(line, cell, _("already in the list"))
        else:
            self.clues[word] = tidy_clue

    def skip(self, line: int, text: str, reason: str) -> None:
        self.skipped.append(Skipped(line, excerpt(text), reason))

    def _fail(self, line: int, text: str, reason: str, faulty_cell: str) -> None:
        self.skip(line, text, reason)
        self.failures += 1
        if len(self.faults) < MAX_FAULTS:
            self.faults.append((self.skipped[-1], faulty_cell))


def excerpt(text: str) -> str:
    return one_line(text.strip()[:80])


def bare(cell: str) -> str:
    """A cell without the spaces, quotes, bullet, "(n.)" and capitals around its word."""
    if len(cell) > MAX_WORD_LENGTH * SLACK:
        return cell[: MAX_WORD_LENGTH * SLACK]
    word = _BULLET.sub("", tidy(cell).strip(_QUOTES))
    return (_PART_OF_SPEECH.sub("", word) if word.endswith(")") else word).strip(_QUOTES)


def is_word(word: str) -> bool:
    if _PLAIN.fullmatch(word):
        return True
    return word[:1].isalpha() and all(
        char in " '-" or unicodedata.category(char)[0] in "LM" for char in word
    )

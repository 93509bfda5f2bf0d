"""Reading a club's lexicon: a word a line, with or without its definition. A worker runs this."""

import gzip
import hashlib
import io
import re
import zlib
from collections import Counter
from dataclasses import dataclass

from django.utils.translation import gettext as _

from dictionary.lexicon import languages
from dictionary.lexicon.languages import Language
from dictionary.lexicon.list_index import Index, as_lines, index_of
from dictionary.lexicon.spelling import tidy
from dictionary.reader.reading import Skipped, Unreadable, excerpt
from pwuca_core.decoding import decode
from pwuca_core.text import one_line

MAX_BYTES = 50 * 2**20
MAX_LINES = 1_000_000
MAX_DEFINITION_LENGTH = 1000
LENGTHS = range(2, 26)
SKIPS_SHOWN = 20
_MOST_SKIPPED = 0.2
"""A file with a greater share of unusable lines is not a lexicon."""

_SPACED = re.compile(r'"?([^\s,;:"]*)"?\s*(?:[,;:]|[-–—] )?\s*(.*)')
_HEADING = re.compile(r"(?i)(word|palabra|wort|mot)s?\W+(defini|meaning|bedeutung)\w*(\W+\w+)*\W*")
_BROKEN_CELL = re.compile(r'(?m)^[^\s,;]{1,30}[\t,;]"(?:[^"\n]|"")*+\n(?:[^"]|""){0,2000}+"$')
"""A spreadsheet's quoted definition with line breaks, whose later lines would pass for words."""
_MARKS = "+#*$^%"
"""What study programs put after a word that is new, or in one lexicon only."""


@dataclass(frozen=True)
class LexiconFile:
    lines: str
    """As `list_versions` stores them."""
    index: Index
    digest: str
    defined: int
    skipped: list[Skipped]
    """The first few."""
    skipped_count: int


def read(data: bytes, code: str) -> LexiconFile:
    language, words = languages.get(code), dict[str, str]()
    skipped, skipped_count = list[Skipped](), 0
    lines = _lines(data)
    sample = [_cells(line) for _number, line in lines[:: len(lines) // 2000 + 1]]
    _check_shape(sample, language)
    # These tell a title or a phrase from a word with its definition.
    is_in_capitals = 2 * sum(word.isupper() for word, _rest in sample) > len(sample)
    is_bare = 10 * sum(bool(rest) for _word, rest in sample) < len(sample)
    for number, line in lines:
        written, definition = _cells(line)
        word = written.lower() if written.isascii() else language.fold(written)
        is_prose = is_bare or (is_in_capitals and not written.isupper())
        if is_prose and definition and "\t" not in line:
            reason = _("not one word")
        elif not language.spells(word):
            reason = _("has characters that are not in the alphabet")
        elif len(word) not in LENGTHS:
            reason = _("too short or too long for a board")
        else:
            words[word] = words.get(word) or one_line(definition[:MAX_DEFINITION_LENGTH])
            continue
        skipped_count += 1
        if len(skipped) < SKIPS_SHOWN:
            skipped.append(Skipped(number, excerpt(line), reason))
    if not words or skipped_count > max(2, _MOST_SKIPPED * len(lines)):
        message = _("Most of this file is not words. Line %(line)s, “%(text)s”: %(reason)s.")
        raise Unreadable(message % vars(skipped[0]))
    del lines
    text = as_lines(sorted(words.items()))
    digest = hashlib.sha256(text.encode()).hexdigest()
    defined = sum(map(bool, words.values()))
    return LexiconFile(text, index_of(text), digest, defined, skipped, skipped_count)


def _lines(data: bytes) -> list[tuple[int, str]]:
    """Those that may hold a word, with their numbers."""
    if data.startswith(b"\x1f\x8b"):
        try:
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(MAX_BYTES + 1)
        except (OSError, EOFError, zlib.error):
            raise Unreadable(_("This gzip file is damaged or cut short.")) from None
    if len(data) > MAX_BYTES or max(data.count(b"\n"), data.count(b"\r")) > MAX_LINES:
        message = _("A lexicon can be at most %(size)s MB and %(lines)s lines.")
        raise Unreadable(message % {"size": MAX_BYTES // 2**20, "lines": MAX_LINES})
    text = decode(data)
    if text is None or "\0" in text or text.startswith(("%PDF", "{\\rtf")):
        raise Unreadable(_("This is not a text file. Save the lexicon as text, a word a line."))
    text = re.sub(r"\r{1,2}\n?", "\n", re.sub("[\ufeff\u200b\x1a]", "", text))
    every = map(str.strip, _BROKEN_CELL.sub(_joined, text).split("\n"))
    lines = [(number, line) for number, line in enumerate(every, 1) if line and line[0] != "#"]
    if lines and _HEADING.fullmatch(lines[0][1][:100].strip('"')):
        del lines[0]
    if not lines:
        raise Unreadable(_("This file has no words."))
    return lines


def _joined(cell: re.Match[str]) -> str:
    """On one line, with later lines keeping their numbers."""
    return cell[0].replace("\n", " ") + "\n" * cell[0].count("\n")


def _cells(line: str) -> tuple[str, str]:
    """The word and its definition. What follows a word and has no letter is a rank or a score."""
    word, tab, rest = line.partition("\t")
    if not tab and (found := _SPACED.match(line)):
        word, rest = found.groups()
    rest = rest.strip()
    if rest.startswith('"') and rest.endswith('"'):
        rest = rest[1:-1].replace('""', '"')
    return word.strip().strip('"').rstrip(_MARKS), rest if any(map(str.isalpha, rest)) else ""


def _check_shape(sample: list[tuple[str, str]], language: Language) -> None:
    if 2 * sum(rest.isupper() for _word, rest in sample) > len(sample):
        raise Unreadable(_("This file seems to have several words a line. Put each on its own."))
    # Folding would quietly turn every Ñ of a Spanish lexicon into N.
    seen = Counter(letter for word, _rest in sample for letter in set(tidy(word)))
    for other in languages.installed().values():
        foreign = set(other.alphabet) - set(language.alphabet)
        if sum(seen[letter] for letter in foreign) > max(1, len(sample) // 100):
            message = _("Many words have %(letters)s. Is the lexicon’s language %(language)s?")
            letters = ", ".join(sorted(each.upper() for each in foreign if seen[each]))
            raise Unreadable(message % {"letters": letters, "language": _(other.name)})

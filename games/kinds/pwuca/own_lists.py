"""PWUCA on a person's own list, whose words alone complete and defend. No ruling touches it."""

import re
from collections.abc import Iterator

from django.utils.translation import gettext as _

from dictionary import lists
from dictionary.lexicon import languages
from dictionary.lexicon.languages import Language
from dictionary.verdicts import Verdict
from dictionary.version_caches import cached_text
from pwuca_core.refusals import Refusal

MAX_FRAGMENTS = 20_000_000
"""Counted with repeats. The solver keeps some ten bytes for each distinct one."""
_CLUE = re.compile("\t.*")


@cached_text(max_bytes=24 * 2**20)
def lines_of(version: int, language: str) -> str:
    """Its single words in that alphabet, folded, each between newlines."""
    known = languages.get(language)
    folding = _Folding(known)
    playable = re.compile(f"^[{re.escape(known.alphabet)}]+\n", re.MULTILINE)
    parts = (_CLUE.sub("", part).translate(folding) for part in lists.words_of(version).parts())
    return "\n" + "".join("".join(playable.findall(part)) for part in parts)


def playable_version(key: str, language: str, min_length: int) -> int:
    version = lists.find_list(key).version_id
    longest = fragments = 0
    for word in _words(version, language):
        longest = max(longest, len(word))
        fragments += len(word) * (len(word) + 1) // 2
    if longest < min_length:
        message = _("That list has no single word of %(count)s letters or more in this alphabet.")
        raise Refusal("list_too_short", message % {"count": min_length})
    if fragments > MAX_FRAGMENTS:
        message = _("That list is too long for PWUCA, which takes about 350,000 ordinary words.")
        raise Refusal("list_too_long", message)
    return version


def verdict_on(word: str, version: int, language: str) -> Verdict:
    return Verdict(word=word, valid=f"\n{word}\n" in lines_of(version, language), source="list")


def word_holding(
    fragment: str, min_length: int, at_start: bool, version: int, language: str
) -> str | None:
    text, offensive = lines_of(version, language), languages.get(language).words.offensive
    wanted, end = f"\n{fragment}" if at_start else fragment, 0
    while (found := text.find(wanted, end)) >= 0:
        end = text.index("\n", found + 1)
        word = text[text.rindex("\n", 0, found + 1) + 1 : end]
        if len(word) >= min_length and word != fragment and word not in offensive:
            return word
    return None


def _words(version: int, language: str) -> Iterator[str]:
    # One at a time, since splitting a long list would hold up every table.
    return (match[0] for match in re.finditer("[^\n]+", lines_of(version, language)))


class _Folding(dict[int, str]):
    """`Language.fold` for `str.translate`, which is far quicker on a long list."""

    def __init__(self, language: Language) -> None:
        super().__init__({ord(char): char for char in "\n "})
        self._language = language

    def __missing__(self, code: int) -> str:
        self[code] = self._language.fold(chr(code))
        return self[code]

"""The built-in English lists. `languages.get(code).words` has the same for any language."""

from collections.abc import Iterator
from functools import cache

from dictionary.lexicon import languages
from dictionary.lexicon.word_lists import LISTS as LISTS
from dictionary.lexicon.word_lists import SIZES as SIZES
from dictionary.lexicon.word_lists import ListName as ListName

_ENGLISH = languages.get("en")


def offensive_words() -> frozenset[str]:
    return _ENGLISH.words.offensive


@cache
def unfit_name_words() -> frozenset[str]:
    return frozenset(_ENGLISH.text("unfit-names.txt").split())


def is_offensive(phrase: str) -> bool:
    return _ENGLISH.words.is_offensive(phrase)


def is_listed(word: str, name: ListName) -> bool:
    return _ENGLISH.words.is_listed(word, name)


def lists_holding(word: str) -> list[ListName]:
    return _ENGLISH.words.lists_holding(word)


def words_up_to(size: int) -> list[str]:
    return _ENGLISH.words.words_up_to(size)


def lines_of_size(size: int) -> str:
    return _ENGLISH.words.lines_of_size(size)


def words_holding(
    fragment: str, min_length: int, name: ListName = "full", at_start: bool = False
) -> Iterator[str]:
    return _ENGLISH.words.words_holding(fragment, min_length, name, at_start)

"""Five-letter words in each language: the common ones to deal, and all that may be guessed."""

from collections.abc import Container, Iterable, Mapping
from functools import cache

from dictionary.lexicon import languages

LENGTH = 5


def _read(language: str, name: str) -> list[str]:
    return languages.get(language).text(f"five-{name}.txt").split()


@cache
def answers(language: str, *, own_letters: bool = False) -> Mapping[str, str]:
    """Each answer's tiles, with its spelling. `own_letters` adds those that need Ñ or an umlaut."""
    spellings = {languages.get(language).fold(word): word for word in _read(language, "answers")}
    plain = {tiles: word for tiles, word in spellings.items() if tiles.isascii()}
    # In another script, every letter is the language's own.
    return spellings if own_letters or not plain else plain


@cache
def guesses(language: str) -> frozenset[str]:
    """The words that may be guessed, as tiles: the full list's, the answers, and a few more."""
    listed = languages.get(language).words.of_length(LENGTH)
    return frozenset([*listed, *answers(language, own_letters=True), *_read(language, "guesses")])


@cache
def suggestions(language: str) -> tuple[str, ...]:
    """The guesses that a review may offer: none offensive, and the commonest first."""
    lists = languages.get(language).words
    words = guesses(language).difference(_read(language, "offensive"), lists.offensive)
    by_size = [word for word in lists.of_length(LENGTH) if word in words]
    return tuple(dict.fromkeys([*by_size, *sorted(words)]))


def without_denied(words: Iterable[str], denied: Container[str]) -> list[str]:
    return [word for word in words if word not in denied]

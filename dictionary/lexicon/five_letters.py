"""Five-letter words in each language: the common ones to deal, and all that may be guessed."""

from collections.abc import Container, Iterable, Mapping
from functools import cache
from importlib.resources import files

from dictionary.lexicon import english
from dictionary.lexicon.alphabets import Language, to_tiles
from dictionary.lexicon.spelling import fold

LENGTH = 5


def _read(language: Language, name: str) -> list[str]:
    path = files("dictionary.lexicon") / "data" / language / f"five-{name}.txt"
    return path.read_text("utf-8").split()


@cache
def answers(language: Language, *, own_letters: bool = False) -> Mapping[str, str]:
    """Each answer's tiles, with its spelling. `own_letters` adds those that need Ñ or an umlaut."""
    spellings = {to_tiles(word, language): word for word in _read(language, "answers")}
    return {tiles: word for tiles, word in spellings.items() if own_letters or tiles.isascii()}


@cache
def guesses(language: Language) -> frozenset[str]:
    """The words that may be guessed, as tiles. Every answer is among them."""
    words = frozenset(_read(language, "guesses"))
    if language == "en":
        # The English file holds only what the full list lacks.
        return words | {word for word in english.words_up_to(80) if len(word) == LENGTH}
    return words


@cache
def suggestions(language: Language) -> tuple[str, ...]:
    """The guesses that a review may offer: none offensive, and in English the commonest first."""
    words = guesses(language).difference(_read(language, "offensive"))
    if language != "en":
        return tuple(sorted(words))
    words -= english.offensive_words()
    by_size = [word for word in english.words_up_to(80) if word in words]
    return tuple(dict.fromkeys([*by_size, *sorted(words)]))


def without_denied(words: Iterable[str], denied: Container[str]) -> list[str]:
    # A ruling is written in A to Z, so that is how it names ARAÑA too.
    return [word for word in words if (word if word.isascii() else fold(word)) not in denied]

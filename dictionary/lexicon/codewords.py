"""The built-in cards of Codewords: model-written lists of concrete words with several meanings."""

from functools import cache

from dictionary.lexicon import languages


@cache
def card_words(language: str) -> tuple[str, ...]:
    """A language's built-in cards, in lower case and with their accents."""
    return tuple(languages.get(language).text("cards.txt").splitlines())

"""The built-in cards of Codewords: model-written lists of concrete words with several meanings."""

from functools import cache
from importlib.resources import files

from dictionary.lexicon.alphabets import Language


@cache
def card_words(language: Language) -> tuple[str, ...]:
    """A language's built-in cards, in lower case and with their accents."""
    path = files("dictionary.lexicon") / "data" / "codewords" / f"{language}.txt"
    return tuple(path.read_text("utf-8").splitlines())

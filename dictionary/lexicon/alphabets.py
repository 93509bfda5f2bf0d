"""`Language.fold` and `Language.spells`, by a language's code."""

from dictionary.lexicon import languages

Language = str


def to_tiles(text: str, language: str) -> str:
    return languages.get(language).fold(text)


def in_alphabet(tiles: str, language: str) -> bool:
    return languages.get(language).spells(tiles)

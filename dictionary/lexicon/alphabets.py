"""Which letters each language has tiles for, and how typed text becomes those letters."""

from string import ascii_lowercase
from typing import Literal

from dictionary.lexicon import spelling

Language = Literal["en", "es", "de", "fr"]

OWN_LETTERS: dict[Language, str] = {"en": "", "es": "ñ", "de": "äöü", "fr": ""}
"""Letters in their own right. Any other mark is an accent, which a tile does not show."""


def to_tiles(text: str, language: Language) -> str:
    """Lower case, a character a tile: LÁPIZ is lapiz, CŒUR is coeur, and ARAÑA keeps its ñ."""
    return "".join(
        char if char in OWN_LETTERS[language] + " " else spelling.fold(char)
        for char in spelling.tidy(text)
    )


def in_alphabet(tiles: str, language: Language) -> bool:
    return set(tiles) <= set(ascii_lowercase + OWN_LETTERS[language])

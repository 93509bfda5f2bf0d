"""How a word is laid out on tiles, and when an answer is that word."""

import unicodedata

from dictionary.lexicon.list_index import word_key
from dictionary.lexicon.spelling import tidy


def tiles_of(word: str) -> list[str]:
    """One tile a character, with its accents. Spaces and punctuation get a place too."""
    tiles: list[str] = []
    for char in word:
        if tiles and unicodedata.category(char).startswith("M"):
            tiles[-1] += char
        else:
            tiles.append(char)
    return tiles


def is_gap(tile: str) -> bool:
    return not tile[0].isalnum()


def letter_count(word: str) -> int:
    return sum(not is_gap(tile) for tile in tiles_of(word))


def answer_key(text: str) -> str:
    """The same for two spellings that differ only in case, accents, spaces or punctuation."""
    return word_key(text)


def accented_key(text: str) -> str:
    """Like `answer_key`, but accents count. Ligatures are opened, since keyboards lack them."""
    letters = tidy(text).casefold().replace("œ", "oe").replace("æ", "ae")
    # The dot is what a Turkish capital İ leaves behind.
    letters = unicodedata.normalize("NFKC", letters.replace("i\u0307", "i"))
    return "".join(char for char in letters if unicodedata.category(char)[0] in "LMN")

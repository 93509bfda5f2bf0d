"""Verdicts on the words of a play."""

from functools import lru_cache

from dictionary import lists, verdicts
from dictionary.lexicon.english import ListName
from dictionary.lexicon.spelling import fold
from dictionary.verdicts import Verdict


def judge(words: list[str], word_list: ListName | int, letters: str) -> list[Verdict]:
    """`word_list` is a built-in list's name, or the version of a player's own."""
    if isinstance(word_list, str):
        return verdicts.by_list(words, word_list)
    own = _spelled_in_tiles(word_list, letters.lower())
    return [
        verdict
        if verdict.source == "ruling"
        else Verdict(word=verdict.word, valid=verdict.word in own, source="list")
        for verdict in verdicts.by_list(words, "full")
    ]


@lru_cache(maxsize=4)
def _spelled_in_tiles(version: int, letters: str) -> frozenset[str]:
    """Without spaces and punctuation, and without the accents that no tile has."""
    entries = lists.clues_of(version)
    spelling = {
        ord(char): fold(char) if char.isalnum() else ""
        for char in set("".join(entries)) - set(letters)
    }
    return frozenset(entry.translate(spelling) for entry in entries)

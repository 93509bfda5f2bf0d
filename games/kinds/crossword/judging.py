"""Which words count: verdicts on a play, and the whole vocabulary for bots and reviews."""

from dictionary import lists, verdicts
from dictionary.lexicon.english import ListName
from dictionary.lexicon.spelling import fold
from dictionary.models import Ruling
from dictionary.verdicts import Verdict
from dictionary.version_caches import cached_by_version
from games.rules.contract import Json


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


def vocabulary(word_list: str | int, letters: list[str]) -> Json:
    """As `games.bots.crossword.vocabulary.Vocabulary` reads it."""
    rulings = list(Ruling.objects.values_list("word", "is_allowed"))
    ruled: Json = {
        "allowed": [word for word, is_allowed in rulings if is_allowed],
        "denied": [word for word, is_allowed in rulings if not is_allowed],
    }
    if isinstance(word_list, str):
        return ruled | {"word_list": word_list}
    return ruled | {"own_words": _own_lines(word_list, "".join(letters).lower())}


@cached_by_version(4)
def _own_lines(version: int, letters: str) -> str:
    return "\n".join(sorted(_spelled_in_tiles(version, letters)))


@cached_by_version(4)
def _spelled_in_tiles(version: int, letters: str) -> frozenset[str]:
    """Without spaces and punctuation, and without the accents that no tile has."""
    entries = lists.clues_of(version)
    spelling = {
        ord(char): fold(char) if char.isalnum() else ""
        for char in set("".join(entries)) - set(letters)
    }
    return frozenset(entry.translate(spelling) for entry in entries)

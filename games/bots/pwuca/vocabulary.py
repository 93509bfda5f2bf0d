"""The words of one game: a language's built-in lists, or a person's own list."""

import hashlib
from dataclasses import dataclass
from functools import cached_property, lru_cache

from dictionary.lexicon import languages
from dictionary.lexicon.word_lists import SIZES, WordLists, in_order


@dataclass(frozen=True)
class Vocabulary:
    language: str
    own_words: str | None
    """Folded, and one a line. They all complete, defend, and count as common."""

    @property
    def alphabet(self) -> str:
        return languages.get(self.language).alphabet

    @cached_property
    def lists(self) -> WordLists:
        language = languages.get(self.language)
        if self.own_words is None:
            return language.words
        files = {
            f"size-{SIZES[0]}.txt": in_order(self.own_words.split()),
            "offensive.txt": language.text("offensive.txt"),
        }
        return WordLists(lambda name: files.get(name, ""))

    @cached_property
    def digest(self) -> str:
        digest = hashlib.blake2b(f"{self.alphabet} {sorted(self.lists.offensive)}".encode())
        for size in SIZES:
            digest.update(f"{size}{self.lists.lines_of_size(size)}".encode())
        return digest.hexdigest()[:12]


@lru_cache(maxsize=8)
def vocabulary_of(language: str = languages.DEFAULT, own_words: str | None = None) -> Vocabulary:
    return Vocabulary(language, own_words)


ENGLISH = vocabulary_of()

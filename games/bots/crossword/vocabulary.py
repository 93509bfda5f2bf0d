"""The words of one game, and the files that hold their graphs."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

from dictionary.lexicon import english
from games.bots.crossword.graph import Array, WordGraph, pack
from games.bots.storing import kept_array
from games.rules.contract import Model

COMMON_SIZE = 35
MAX_FILES = 16
"""Own lists, tile sets and rulings each make a new graph, so the oldest files go."""


class Vocabulary(Model):
    word_list: english.ListName = "standard"
    own_words: str | None = None
    """One a line, spelled in tiles. They take the place of the list."""
    allowed: tuple[str, ...] = ()
    denied: tuple[str, ...] = ()

    def graph(self, alphabet: str, folder: Path, common_only: bool = False) -> WordGraph:
        """The words that a bot may play or suggest: those that count, bar the offensive."""
        if self.own_words is not None:
            lines = self.own_words
        else:
            largest = COMMON_SIZE if common_only else english.LISTS[self.word_list]
            lines = "".join(english.lines_of_size(n) for n in english.SIZES if n <= largest)
        allowed = () if common_only else self.allowed
        lines = "\n".join([lines, *sorted(allowed)])
        without = sorted(english.offensive_words().union(self.denied))
        digest = hashlib.sha256("\0".join([alphabet, *without, lines]).encode()).hexdigest()
        path = folder / f"crossword-1-{digest[:32]}.npy"

        def make() -> Array:
            _remove_oldest(folder)
            return pack(lines, alphabet, without)

        return WordGraph(kept_array(path, make), alphabet)

    def may_count(self, word: str, graph: WordGraph) -> bool:
        """False only for a word that would surely lose a challenge."""
        small = word.lower()
        is_left_out = small in english.offensive_words() and small not in self.denied
        return is_left_out or word.upper() in graph


def _remove_oldest(folder: Path) -> None:
    # Another worker may be clearing up too, and Windows keeps a file that is mapped.
    with suppress(OSError):
        newest_first = sorted(folder.glob("crossword-*.npy"), key=os.path.getmtime)[::-1]
        for old in newest_first[MAX_FILES - 1 :]:
            old.unlink()

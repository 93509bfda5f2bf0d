"""The words of one game, and the files that hold their graphs."""

import hashlib
import os
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from dictionary.lexicon import languages
from dictionary.lexicon.word_lists import TileListName, WordLists
from games.bots.crossword.graph import Array, WordGraph, pack
from games.bots.storing import kept_array
from games.rules.contract import Model

MAX_FILES = 32
"""Own lists, tile sets and rulings each make a new graph, so the oldest files go."""


class Vocabulary(Model):
    language: str = languages.DEFAULT
    word_list: TileListName = "standard"
    own_words: str | None = None
    """One a line, spelled in tiles. They take the place of the list."""
    is_lexicon: bool = False
    """Whether `own_words` is a whole dictionary, most of which people do not know."""
    allowed: tuple[str, ...] = ()
    denied: tuple[str, ...] = ()

    def graph(self, alphabet: str, folder: Path, up_to_size: int | None = None) -> WordGraph:
        """The words that a bot may play or suggest: those that count, bar the offensive.

        `up_to_size` keeps to the commoner tiers, except on a player's own list.
        """
        if self.own_words is not None and not self.is_lexicon:
            up_to_size = None
        allowed = sorted(() if up_to_size else self.allowed)
        without = sorted(self._lists.offensive.union(self.denied))
        source = [_digest_of(self.language, self.word_list), str(up_to_size)]
        source += [] if self.own_words is None else ["own", self.own_words]
        digest = _digest("\0".join([alphabet, *source, *allowed, "", *without]))

        def make() -> Array:
            _remove_oldest(folder)
            return pack("\n".join([self._lines(up_to_size), *allowed]), alphabet, without)

        return WordGraph(kept_array(folder / f"crossword-2-{digest}.npy", make), alphabet)

    def may_count(self, word: str, graph: WordGraph) -> bool:
        """False only for a word that would surely lose a challenge."""
        small = word.lower()
        is_left_out = small in self._lists.offensive and small not in self.denied
        return is_left_out or word.upper() in graph

    @property
    def _lists(self) -> WordLists:
        return languages.get(self.language).words

    def _lines(self, up_to_size: int | None) -> str:
        if not up_to_size:
            own = self.own_words
            return self._lists.lines_of_list(self.word_list) if own is None else own
        if self.own_words is None:
            return self._lists.lines_up_to(up_to_size)
        common = set(self._lists.words_up_to(up_to_size))
        return "\n".join(common.intersection(self.own_words.split()))


@lru_cache(maxsize=32)
def _digest_of(language: str, name: TileListName) -> str:
    return _digest(languages.get(language).words.lines_of_list(name))


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:32]


def _remove_oldest(folder: Path) -> None:
    # Another worker may be clearing up too, and Windows keeps a file that is mapped.
    with suppress(OSError):
        newest_first = sorted(folder.glob("crossword-*.npy"), key=os.path.getmtime)[::-1]
        for old in newest_first[MAX_FILES - 1 :]:
            old.unlink()

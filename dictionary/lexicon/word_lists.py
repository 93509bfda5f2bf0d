"""One language's words, in tiers by how common they are.

A tier stays one string, searched by bisection. A set of its words would take ten times the memory,
and building it would hold up every table.
"""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from functools import cache, cached_property, lru_cache, partial
from typing import Literal

from dictionary.lexicon.line_search import LineSearch, line_at

ListName = Literal["everyday", "standard", "full"]
TileListName = Literal[ListName, "tiles"]
"""`tiles` is the full list with `tiles.txt`: the odd words that players of tile games expect."""

SIZES = (20, 35, 50, 70, 80)
"""The tiers, commonest first. They are named after SCOWL's sizes, which the English ones are."""
LISTS: dict[ListName, int] = {"everyday": 50, "standard": 70, "full": 80}


class WordLists:
    """Every word here is folded, as `Language.fold` does it."""

    def __init__(self, read: Callable[[str], str]) -> None:
        self._read = cache(read)
        self._span = lru_cache(maxsize=512)(self._find_span)
        self._search = cache(lambda size: LineSearch(self.lines_of_size(size)))

    def lines_of_size(self, size: int) -> str:
        """The words of exactly that tier, shortest first, each with a newline."""
        return self._read(f"size-{size}.txt")

    def lines_up_to(self, size: int) -> str:
        return "".join(self.lines_of_size(each) for each in SIZES if each <= size)

    def words_up_to(self, size: int) -> list[str]:
        """Offensive ones included. It is large and slow to make, so it is not for the server."""
        return self.lines_up_to(size).split()

    def of_length(self, length: int, size: int = SIZES[-1]) -> list[str]:
        spans = ((each, self._span(each, length)) for each in SIZES if each <= size)
        return "".join(self.lines_of_size(each)[at.start : at.stop] for each, at in spans).split()

    def size_of(self, word: str, largest: int = SIZES[-1]) -> int | None:
        """The tier that holds the word. Those past `largest` are neither searched nor loaded."""
        sizes = (size for size in SIZES if size <= largest)
        return next((size for size in sizes if self._holds(size, word)), None)

    def _holds(self, size: int, word: str) -> bool:
        text, length = self.lines_of_size(size), len(word)
        starts = self._span(size, length)
        found = bisect_left(starts, word, key=lambda at: text[at : at + length])
        return found < len(starts) and text.startswith(word, starts[found])

    def _find_span(self, size: int, length: int) -> range:
        """Where each word of that length starts."""
        text = self.lines_of_size(size)
        return range(_place(text, length), _place(text, length + 1), length + 1)

    def lines_of_list(self, name: TileListName) -> str:
        if name == "tiles":
            return self.lines_of_list("full") + self._read("tiles.txt")
        return self.lines_up_to(LISTS[name])

    def is_listed(self, word: str, name: TileListName) -> bool:
        if name == "tiles":
            return self.is_listed(word, "full") or holds(self._read("tiles.txt"), word)
        return self.size_of(word, LISTS[name]) is not None

    def lists_holding(self, word: str) -> list[ListName]:
        size = self.size_of(word)
        return [name for name, largest in LISTS.items() if size and size <= largest]

    @cached_property
    def offensive(self) -> frozenset[str]:
        """Words that may be played, but are never dealt, hinted or used by a bot."""
        return frozenset(self._read("offensive.txt").split())

    def is_offensive(self, phrase: str) -> bool:
        return not self.offensive.isdisjoint(re.split(r"[ '-]", phrase))

    def words_holding(
        self, fragment: str, min_length: int, name: ListName = "full", at_start: bool = False
    ) -> Iterator[str]:
        """Inoffensive words longer than `fragment` that contain it: common and short ones first."""
        shortest = max(min_length, len(fragment) + 1)
        for size in SIZES[: SIZES.index(LISTS[name]) + 1]:
            first = self._span(size, shortest).start
            for word in self._search(size).lines_holding(fragment, first):
                if word not in self.offensive and (word.startswith(fragment) or not at_start):
                    yield word


def in_order(words: Iterable[str]) -> str:
    """The text of a tier that holds these words."""
    return "".join(f"{word}\n" for word in sorted(set(words), key=lambda word: (len(word), word)))


def holds(text: str, word: str) -> bool:
    """Whether a text that `in_order` made has this word."""
    at = _place(text, len(word), word)
    return at < len(text) and line_at(text, at) == word


def _place(text: str, length: int, word: str = "") -> int:
    """Where the first line starts that is not before this length and word."""
    return bisect_left(range(len(text)), (length, word), key=partial(_rank_at, text))


def _rank_at(text: str, at: int) -> tuple[int, str]:
    line = line_at(text, at)
    return len(line), line

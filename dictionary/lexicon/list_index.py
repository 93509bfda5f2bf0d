"""What is worked out once about a list, so that a game need read only the words that it deals.

Indexes are stored. A change to `word_key` or `_digest` needs a migration that indexes every list
again, and so does a change to the offensive words that should reach lists already saved.
"""

import hashlib
import unicodedata
from array import array
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from dictionary.lexicon import word_vectors
from dictionary.lexicon.english import is_offensive
from dictionary.lexicon.spelling import fold

CLUED = 1
OFFENSIVE = 2
TWIN = 4
"""An earlier, inoffensive entry has the same `word_key`. It may differ in its accents."""
NO_LETTERS = 8
HAS_VECTOR = 16

PART_LENGTH = 16_000
"""In characters. A part ends with the line that reaches it."""
_PLACE_MASK = 2**21 - 1
# Unicode does not count these strokes as accents, but people without the key do.
_STROKES = str.maketrans("øłđħı", "oldhi")

Places = NDArray[np.intp]
"""Entries' numbers in their list, from 0."""


class Entry(NamedTuple):
    word: str
    clue: str
    traits: int = 0


class Words(Protocol):
    """A list, wherever it is kept."""

    @property
    def traits(self) -> NDArray[np.uint8]: ...

    def places_of(self, keys: Iterable[str]) -> Places:
        """Where the entries with these `word_key`s are."""

    def read(self, places: Iterable[int]) -> Iterator[Entry]:
        """The entries at these places, in the order of the list."""


class WordsInMemory:
    def __init__(self, pairs: Iterable[tuple[str, str]]) -> None:
        self._entries: list[Entry] = []
        self._places: dict[str, list[int]] = {}
        for place, (key, entry) in enumerate(_sifted(pairs)):
            self._entries.append(entry)
            self._places.setdefault(key, []).append(place)
        self.traits = np.array([entry.traits for entry in self._entries], np.uint8)

    def places_of(self, keys: Iterable[str]) -> Places:
        return np.array([at for key in set(keys) for at in self._places.get(key, ())], np.intp)

    def read(self, places: Iterable[int]) -> Iterator[Entry]:
        return (self._entries[place] for place in sorted(places))


@dataclass(frozen=True)
class Index:
    starts: bytes
    """The place of each part's first entry, in four bytes."""
    traits: bytes
    """A byte for each entry."""
    digests: bytes
    """Eight bytes for each entry, sorted: the digest of its key, and then its place."""


def word_key(text: str) -> str:
    """The same for two spellings that differ only in case, accents, spaces or punctuation."""
    if text.isascii() and text.isalnum():
        return text.lower()
    folded = fold(text).casefold().translate(_STROKES)
    if folded.isalnum():
        return folded
    return "".join(char for char in folded if unicodedata.category(char)[0] in "LMN")


def as_lines(pairs: Iterable[Iterable[str]]) -> str:
    return "".join(f"{word}\t{clue}".replace("\n", " ") + "\n" for word, clue in pairs)


def pairs_in(lines: str) -> Iterator[tuple[str, str]]:
    for part in parts_of(lines):
        for line in part.split("\n")[:-1]:
            word, _tab, clue = line.partition("\t")
            yield word, clue


def parts_of(lines: str) -> Iterator[str]:
    start = 0
    while start < len(lines):
        end = lines.find("\n", start + PART_LENGTH) + 1 or len(lines)
        yield lines[start:end]
        start = end


def entries_in(lines: str) -> Iterator[Entry]:
    """The entries of a list's text, with the traits that its index would hold."""
    return (entry for _key, entry in _with_vectors(lines))


def index_of(lines: str) -> Index:
    """Build a list's index, which takes seconds on a long list."""
    sizes = [part.count("\n") for part in parts_of(lines)]
    if sum(sizes) > _PLACE_MASK:
        raise ValueError("The list has too many entries to index.")
    traits, digests = bytearray(), array("Q")
    for place, (key, entry) in enumerate(_with_vectors(lines)):
        traits.append(entry.traits)
        digests.append(_digest(key) | place)
    return Index(
        starts=np.cumsum([0, *sizes])[:-1].astype("<u4").tobytes(),
        traits=bytes(traits),
        digests=np.sort(np.asarray(digests, "<u8")).tobytes(),
    )


def places_in(digests: bytes, keys: Iterable[str]) -> Places:
    """Where these keys are. Two in 2^43 share a digest, so check the word if that matters."""
    table = np.frombuffer(digests, "<u8")
    wanted = np.array([_digest(key) for key in set(keys)], np.uint64)
    firsts = table.searchsorted(wanted)
    ends = table.searchsorted(wanted | np.uint64(_PLACE_MASK))
    found = np.concatenate([table[:0], *(table[a:b] for a, b in zip(firsts, ends, strict=True))])
    places: Places = (found & np.uint64(_PLACE_MASK)).astype(np.intp)
    return places


def _digest(key: str) -> int:
    return int.from_bytes(hashlib.blake2s(key.encode(), digest_size=8).digest()) & ~_PLACE_MASK


def _sifted(pairs: Iterable[tuple[str, str]]) -> Iterator[tuple[str, Entry]]:
    seen: set[str] = set()
    for word, clue in pairs:
        key, traits = word_key(word), CLUED if clue else 0
        if not key:
            traits |= NO_LETTERS
        elif is_offensive(word if word.isascii() else fold(word)):
            traits |= OFFENSIVE
        elif key in seen:
            traits |= TWIN
        else:
            seen.add(key)
        yield key, Entry(word, clue, traits)


def _with_vectors(lines: str) -> Iterator[tuple[str, Entry]]:
    knows = word_vectors.built_in().knows_plainly
    for key, entry in _sifted(pairs_in(lines)):
        yield key, entry._replace(traits=entry.traits | HAS_VECTOR) if knows(entry.word) else entry

"""A language's words as directions in space, where related words point the same way."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, cached_property

import numpy as np
from numpy.typing import NDArray

from dictionary.lexicon import languages
from dictionary.lexicon.word_forms import roots

_SEPARATORS = re.compile(r"'s\b|[ '-]")
_SHORTEST_GUESSED = 6
"""Nearly any shorter run of letters is one slip away from some word."""
_SHORTEST_PART = 4

Floats = NDArray[np.float32]


class WordVectors:
    """`table` has a row, of any length, for each of `hints` and then for each of `others`.

    Each of those is a word, and then any folded forms that are read as it, with spaces between.
    """

    def __init__(
        self,
        hints: Sequence[str],
        others: Sequence[str],
        table: NDArray[np.int8] | Floats,
        language: str = languages.DEFAULT,
    ) -> None:
        self.hints = [line.partition(" ")[0] for line in hints]
        self.language = languages.get(language)
        self._table = table
        self._rows: dict[str, int] = {}
        for row, line in enumerate([*hints, *others]):
            for word in (line if line.isascii() else self.language.fold(line)).split(" "):
                self._rows.setdefault(word, row)

    def knows(self, text: str) -> bool:
        return self.knows_surely(text) or bool(self._guess(text))

    def knows_surely(self, text: str) -> bool:
        """`knows`, without guessing at compounds and slips of the finger."""
        return bool(self._read(text, by_roots=True))

    def knows_plainly(self, text: str) -> bool:
        """`knows_surely`, without the slow search for roots, for sifting a long list."""
        if text.isascii() and text.isalpha():
            return text in self._rows or text.removesuffix("s") in self._rows
        return bool(self._read(text, by_roots=False))

    def directions(self, texts: Sequence[str]) -> Floats:
        """A unit row for each text, or zeros if it is unknown. A phrase is the sum of its words."""
        rows = (self._table[self._read(text, by_roots=True) or self._guess(text)] for text in texts)
        return unit(np.stack([unit(each).sum(axis=0) for each in rows]))

    def hint_cosines(self, texts: Sequence[str]) -> Floats:
        """A row for each hint, and a column for each text."""
        cosines: Floats = self._hint_directions @ self.directions(texts).T
        return cosines

    @cached_property
    def _hint_directions(self) -> Floats:
        return unit(self._table[: len(self.hints)])

    def _read(self, text: str, by_roots: bool) -> list[int]:
        """The rows of the words that `text` is made of; none if one of them is unknown."""
        if text in self._rows:
            return [self._rows[text]]
        parts = [part for part in _SEPARATORS.split(self.language.fold(text)) if part]
        for reading in (["".join(parts)], parts):
            rows = [row for word in reading if (row := self._row(word, by_roots)) is not None]
            if len(rows) == len(reading):
                return rows
        return []

    def _row(self, word: str, by_roots: bool) -> int | None:
        # Other languages' forms are in their files.
        found = roots(word) if by_roots and self.language.code == languages.DEFAULT else ()
        # The nearest root has the most roots of its own: BAKERS are read as BAKER, not BAKE.
        forms = sorted(found, key=lambda root: (-len(roots(root)), -len(root), root))
        respellings = self.language.setting("codewords", "spellings", [])
        for letter, typed in (pair for each in respellings for pair in each.items()):
            forms.append((forms[-1] if forms else word).replace(typed, letter))
        singular = word.removesuffix("s")
        return next((self._rows[w] for w in (word, singular, *forms) if w in self._rows), None)

    def _guess(self, text: str) -> list[int]:
        """An unknown word as two that are run together, or else as a common one with a slip."""
        word = self.language.fold(text)
        if len(word) < _SHORTEST_GUESSED or not word.isalpha():
            return []
        # A real word is no slip, and its writer is better told that we lack it.
        is_real = self.language.words.is_listed(word, "standard")
        if is_real and not self.language.setting("codewords", "compounds"):
            return []
        cuts = range(_SHORTEST_PART, len(word) - _SHORTEST_PART + 1)
        for cut in sorted(cuts, key=lambda cut: abs(2 * cut - len(word))):
            halves = [self._row(half, by_roots=False) for half in (word[:cut], word[cut:])]
            rows = [row for row in halves if row is not None]
            if len(rows) == 2 and min(rows) < len(self.hints):
                return rows
        if is_real:
            return []
        near = (self._rows.get(each) for each in _slips(word, self.language.alphabet))
        return next(([row] for row in near if row is not None and row < len(self.hints)), [])


def _slips(word: str, alphabet: str) -> Iterator[str]:
    """With two letters swapped, or one dropped, added or changed. People get the first right."""
    cuts = [(word[:at], word[at:]) for at in range(1, len(word) + 1)]
    yield from (head + tail[1::-1] + tail[2:] for head, tail in cuts)
    yield from (head + tail[1:] for head, tail in cuts)
    for skipped in (0, 1):
        yield from (head + letter + tail[skipped:] for head, tail in cuts for letter in alphabet)


def unit(rows: NDArray[np.int8] | Floats) -> Floats:
    floats = np.asarray(rows, dtype=np.float32)
    scaled: Floats = floats / np.maximum(np.linalg.norm(floats, axis=1, keepdims=True), 1e-9)
    return scaled


def exist_for(language: str) -> bool:
    return languages.get(language).has("vectors/vectors.npy")


def built_in(language: str = languages.DEFAULT) -> WordVectors:
    """What scripts/build_codewords_vectors.py made, read on first use."""
    return _read_folder(languages.get(language))


@cache
def _read_folder(language: languages.Language) -> WordVectors:
    hints, others = (
        language.text(f"vectors/{name}.txt").splitlines() for name in ("hints", "others")
    )
    table = np.load(language.folder / "vectors" / "vectors.npy", mmap_mode="r")
    return WordVectors(hints, others, table, language.code)

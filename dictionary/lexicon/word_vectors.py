"""English words as directions in space, where related words point the same way."""

import re
from collections.abc import Sequence
from functools import cache, cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from dictionary.lexicon.spelling import fold
from dictionary.lexicon.word_forms import roots

FOLDER = Path(__file__).parent / "data" / "en" / "vectors"
_SEPARATORS = re.compile(r"'s\b|[ '-]")

Floats = NDArray[np.float32]


class WordVectors:
    """`table` has a row, of any length, for each of `hints` and then for each of `others`."""

    def __init__(
        self, hints: Sequence[str], others: Sequence[str], table: NDArray[np.int8] | Floats
    ) -> None:
        self.hints = hints
        self._rows = {word: row for row, word in enumerate([*hints, *others])}
        self._table = table

    def knows(self, text: str) -> bool:
        return bool(self._read(text, by_roots=True))

    def knows_plainly(self, text: str) -> bool:
        """`knows`, without the slow search for roots, for sifting a long list."""
        if text.isascii() and text.isalpha():
            return text in self._rows or text.removesuffix("s") in self._rows
        return bool(self._read(text, by_roots=False))

    def directions(self, texts: Sequence[str]) -> Floats:
        """A unit row for each text, or zeros if it is unknown. A phrase is the sum of its words."""
        rows = (self._table[self._read(text, by_roots=True)] for text in texts)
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
        parts = [part for part in _SEPARATORS.split(fold(text)) if part]
        for reading in (["".join(parts)], parts):
            rows = [row for word in reading if (row := self._row(word, by_roots)) is not None]
            if len(rows) == len(reading):
                return rows
        return []

    def _row(self, word: str, by_roots: bool) -> int | None:
        # The nearest root has the most roots of its own: BAKERS are read as BAKER, not BAKE.
        found = roots(word) if by_roots else ()
        forms = sorted(found, key=lambda root: (-len(roots(root)), -len(root), root))
        singular = word.removesuffix("s")
        return next((self._rows[w] for w in (word, singular, *forms) if w in self._rows), None)


def unit(rows: NDArray[np.int8] | Floats) -> Floats:
    floats = np.asarray(rows, dtype=np.float32)
    scaled: Floats = floats / np.maximum(np.linalg.norm(floats, axis=1, keepdims=True), 1e-9)
    return scaled


@cache
def built_in() -> WordVectors:
    """What scripts/build_codewords_vectors.py made."""
    hints, others = (
        (FOLDER / name).read_text("utf-8").splitlines() for name in ("hints.txt", "others.txt")
    )
    return WordVectors(hints, others, np.load(FOLDER / "vectors.npy", mmap_mode="r"))

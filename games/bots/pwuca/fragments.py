"""Every fragment of a word list, numbered so that a pass over one length is a few array steps."""

from dataclasses import dataclass
from itertools import count
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.rules.pwuca.model import Variant

Numbers = NDArray[np.int32]
Mask = NDArray[np.bool_]
Bytes = NDArray[np.uint8]

_PIECES = 16


class Growth(NamedTuple):
    """A letter, and the fragment that it makes."""

    letter: str
    side: Literal["left", "right"]
    fragment: str
    flip: bool = False


def growths(fragment: str, alphabet: str, variant: Variant) -> list[Growth]:
    """Every fragment that one letter can make of this one, once each."""
    made: dict[str, Growth] = {}
    for flip in (False, True) if variant == "flip" else (False,):
        base = fragment[::-1] if flip else fragment
        for letter in alphabet:
            made.setdefault(base + letter, Growth(letter, "right", base + letter, flip))
        for letter in "" if variant == "classic" else alphabet:
            made.setdefault(letter + base, Growth(letter, "left", letter + base, flip))
    return list(made.values())


@dataclass(frozen=True)
class Fragments:
    """Fragments are numbered by length and then by alphabet. The empty one is 0."""

    alphabet: str
    keys: Numbers
    """The number without the last letter, times the alphabet's size, plus that letter. Sorted."""
    tails: Numbers
    """The number without the first letter."""
    starts: Numbers
    """Where each length starts, and where the last one ends."""
    variant: Variant = "both"
    mirrors: Numbers | None = None
    """For `flip`: the number of each fragment reversed, or its own if no word holds that."""

    def __len__(self) -> int:
        return len(self.keys)

    @property
    def longest(self) -> int:
        return len(self.starts) - 2

    def of_length(self, length: int) -> slice:
        return slice(int(self.starts[length]), int(self.starts[length + 1]))

    def parts(self, which: slice | NDArray[np.intp]) -> list[Numbers]:
        """For each of these, the fragments one letter shorter that it would defend."""
        heads = self.keys[which] // len(self.alphabet)
        return [heads] if self.variant == "classic" else [heads, self.tails[which]]

    def parents(self, which: slice | NDArray[np.intp]) -> list[Numbers]:
        """The fragments that each of these is one move from. Some may come twice."""
        parts = self.parts(which)
        return parts if self.mirrors is None else parts + [self.mirrors[each] for each in parts]

    def find_mirrors(self) -> Numbers:
        mirrors, firsts = np.zeros(len(self), np.int32), np.zeros(len(self), np.uint8)
        for length in range(1, self.longest + 1):
            level = self.of_length(length)
            heads, lasts = np.divmod(self.keys[level], len(self.alphabet))
            firsts[level] = firsts[heads] if length > 1 else lasts
            # Reversed, a fragment is its reversed tail and then its first letter.
            stems = mirrors[self.tails[level]]
            wanted = stems * len(self.alphabet) + firsts[level]
            found = self.keys.searchsorted(wanted).clip(max=len(self) - 1)
            mirrors[level] = np.where((stems >= 0) & (self.keys[found] == wanted), found, -1)
        return np.where(mirrors < 0, np.arange(len(self), dtype=np.int32), mirrors)

    def find(self, fragment: str) -> int | None:
        number = 0
        for letter in fragment:
            if letter not in self.alphabet:
                return None
            key = np.int32(number * len(self.alphabet) + self.alphabet.index(letter))
            number = int(self.keys.searchsorted(key))
            if number == len(self) or self.keys[number] != key:
                return None
        return number

    def spell(self, number: int) -> str:
        letters = ""
        while number:
            number, letter = divmod(int(self.keys[number]), len(self.alphabet))
            letters = self.alphabet[letter] + letters
        return letters


def number_fragments(lines: str, alphabet: str) -> tuple[Fragments, Numbers]:
    """The fragments of words that each end with a newline, and each word's number."""
    letters = len(alphabet)
    codes = {ord(char): code for code, char in enumerate(alphabet + "\n")}
    text = np.frombuffer(lines.translate(codes).encode("latin-1"), np.uint8)
    # For each place in the text, the longest fragment numbered so far that starts there.
    numbers = np.zeros(len(text), np.int32)
    # The places where a longer one starts, in pieces, which keeps the working arrays small.
    pieces = np.array_split(np.arange(len(text), dtype=np.int32), _PIECES)
    keys, tails, starts = [np.array([-1], np.int32)], [np.zeros(1, np.int32)], [0, 1]
    for last in count():
        pieces = [places[text[places + last] < letters] for places in pieces]
        if not any(map(len, pieces)):
            break
        first_parent, first = starts[-2:]
        grid = np.zeros((first - first_parent, letters), np.uint8)
        for places in pieces:
            grid[numbers[places] - first_parent, text[places + last]] = 1
        keys.append(np.flatnonzero(grid).astype(np.int32) + first_parent * letters)
        tails.append(np.zeros(len(keys[-1]), np.int32))
        starts.append(first + len(keys[-1]))
        # Running counts rank the new fragments without a sort.
        for letter in range(1, letters):
            grid[:, letter] += grid[:, letter - 1]
        before = grid[:, -1].cumsum(dtype=np.int32) - grid[:, -1]
        for places in pieces:
            parents = numbers[places] - first_parent
            ranks = before[parents] + grid[parents, text[places + last]] - 1
            tails[-1][ranks] = numbers[places + 1]
            numbers[places] = first + ranks
    word_starts = np.concatenate([[0], np.flatnonzero(text >= letters) + 1])[:-1]
    arrays = np.concatenate(keys), np.concatenate(tails), np.array(starts, np.int32)
    return Fragments(alphabet, *arrays), numbers[word_starts]

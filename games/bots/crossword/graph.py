"""A word list as a packed trie in one file, which processes share by mapping it."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from games.rules.crossword.layout import MAX_SIDE

Array = NDArray[Any]

ROOT = 0
LETTER_BITS = 6
LETTER_MASK = 2**LETTER_BITS - 1
IS_WORD = 1 << 62
"""In a node's `edges`, above the bit of every letter."""

_END, _FOREIGN = 126, 127
_SLICE = 2**16


class WordGraph:
    """Nodes are numbered level by level, so that a node's children follow each other.

    A node stands for one prefix, and `links` spells it. Letters are indexes into `alphabet`.
    """

    def __init__(self, packed: Array, alphabet: str) -> None:
        size = len(packed) // 2
        self.alphabet = alphabet
        self.codes = {letter: code for code, letter in enumerate(alphabet)}
        self.edges: Array = packed[:size]
        """A bit for each letter that can follow, and `IS_WORD`."""
        self.first_child: Array = packed[size:].view(np.int32)[:size]
        self.links: Array = packed[size:].view(np.int32)[size:]
        """The parent, and in the low bits the letter that leads from it."""
        # Single items are read far faster through a memoryview.
        self._edges, self._first_child = self.edges.data, self.first_child.data
        self._between: dict[tuple[str, str], int] = {}

    def __contains__(self, word: str) -> bool:
        return self._is_word(self.follow(ROOT, word))

    def children(self, nodes: Array, letters: Array) -> Array:
        earlier = self.edges[nodes] & ((1 << letters) - 1)
        children: Array = self.first_child[nodes] + np.bitwise_count(earlier)
        return children

    def spell(self, node: int) -> str:
        word = ""
        while node != ROOT:
            node, letter = divmod(int(self.links[node]), LETTER_MASK + 1)
            word = self.alphabet[letter] + word
        return word

    def letters_between(self, before: str, after: str) -> int:
        """The cross-check: a bit for each letter that joins the two into a word."""
        if (before, after) not in self._between:
            node = self.follow(ROOT, before)
            self._between[before, after] = sum(
                1 << code
                for code, letter in enumerate(self.alphabet)
                if self._is_word(self.follow(node, letter + after))
            )
        return self._between[before, after]

    def follow(self, node: int | None, letters: str) -> int | None:
        for letter in letters:
            if node is None or letter not in self.codes:
                return None
            edges, bit = self._edges[node], 1 << self.codes[letter]
            if not edges & bit:
                return None
            node = self._first_child[node] + (edges & (bit - 1)).bit_count()
        return node

    def _is_word(self, node: int | None) -> bool:
        return node is not None and self._edges[node] >= IS_WORD


def pack(lines: str, alphabet: str, without: Iterable[str] = ()) -> Array:
    """The graph of the lower-case words, one a line, that these tiles can spell on some board."""
    links, word_nodes = _trie(*_words(lines, alphabet))
    size = len(links)
    packed = np.zeros(2 * size, np.int64)
    graph = WordGraph(packed, alphabet)
    graph.links[:] = links
    del links
    graph.edges[word_nodes] = IS_WORD
    # Backwards, so that a node's first child is written last, and in slices, to save memory.
    for end in range(size, 1, -_SLICE):
        children = np.arange(max(1, end - _SLICE), end)
        parents, letters = np.divmod(graph.links[children], LETTER_MASK + 1)
        np.add.at(graph.edges, parents, np.int64(1) << letters)
        is_first = np.diff(parents, prepend=-1) > 0
        graph.first_child[parents[is_first]] = children[is_first]
    for word in without:
        if (node := graph.follow(ROOT, word.upper())) is not None:
            graph.edges[node] &= ~IS_WORD
    return packed


def _trie(text: Array, at: Array) -> tuple[Array, Array]:
    """Every node's link, and the nodes that end a word. All words advance a letter at a time."""
    nodes = np.zeros(len(at), np.int32)
    links, word_nodes, size = [np.zeros(1, np.int32)], [nodes[:0]], 1
    while len(at):
        letters = text[at]
        goes_on = letters != _END
        word_nodes.append(nodes[~goes_on])
        steps, at = (nodes << LETTER_BITS | letters)[goes_on], at[goes_on] + 1
        ordered = np.sort(steps)
        links.append(ordered[np.diff(ordered, prepend=np.int32(-1)) > 0])
        nodes = np.searchsorted(links[-1], steps).astype(np.int32) + size
        size += len(links[-1])
    return np.concatenate(links), np.concatenate(word_nodes)


def _words(lines: str, alphabet: str) -> tuple[Array, Array]:
    """The text in letter codes, and where each usable word starts in it."""
    codes = {letter.lower(): code for code, letter in enumerate(alphabet)} | {"\n": _END}
    lines += "\n"
    coded = lines.translate({ord(char): codes.get(char, _FOREIGN) for char in set(lines)})
    text = np.frombuffer(coded.encode("ascii"), np.uint8)
    ends = np.flatnonzero(text == _END).astype(np.int32)
    lengths = np.diff(ends, prepend=np.int32(-1)) - 1
    usable = (lengths >= 2) & (lengths <= MAX_SIDE)
    usable[np.searchsorted(ends, np.flatnonzero(text == _FOREIGN))] = False
    return text, (ends - lengths)[usable]

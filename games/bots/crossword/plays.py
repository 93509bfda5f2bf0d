"""The move generator: every play of a rack, with its score.

This is Appel and Jacobson's method of anchors and cross-checks, but it grows thousands of partial
words by one letter at once, as columns of an array.
"""

from collections.abc import Iterable, Iterator

import numpy as np

from games.bots.crossword.graph import IS_WORD, LETTER_BITS, LETTER_MASK, ROOT, Array, WordGraph
from games.bots.crossword.lines import Lines
from games.bots.crossword.rack import Rack
from games.rules.crossword.board import Board, Equipment
from games.rules.crossword.layout import Square

MAX_WORK = 12_000_000
MAX_PLAYS = 300_000
"""The search stops past these numbers of partial words and of plays, as with a rack of blanks."""
_BATCH = 8192

# The rows of an array of partial words: the place after the word, its node, the part of the rack
# that is left, and a bit for each letter that is a new blank, counted from the end.
_PLACE, _NODE, _KEPT, _BLANKS = range(4)


class Plays:
    """`scores` and `kept` have one item a play, in no order. `kept` is a part of `rack`."""

    def __init__(
        self,
        graph: WordGraph,
        equipment: Equipment,
        board: Board,
        tiles: str,
        max_work: int = MAX_WORK,
    ) -> None:
        self.rack = Rack(tiles, graph.alphabet)
        self.work = 0
        self.is_complete = True
        self._max_work = max_work
        self._graph, self._equipment = graph, equipment
        self._lines = Lines(graph, equipment, board)
        found, count = [np.zeros((4, 0), np.int32)], 0
        for words in self._search():
            found.append(words)
            count += words.shape[1]
            if self.work > max_work or count > MAX_PLAYS:
                self.is_complete = False
                break
        self._words = self._without_repeats(np.concatenate(found, axis=1))
        self.kept: Array = self._words[_KEPT]
        scores = [self._scores(batch) for batch in _batches([self._words])]
        self.scores: Array = np.concatenate([np.zeros(0, int), *scores])

    def __len__(self) -> int:
        return len(self.scores)

    def tiles(self, index: int) -> list[tuple[Square, str]]:
        """What a play lays, with blanks in lower case."""
        end, node, _kept, blanks = self._words[:, index].tolist()
        word = self._graph.spell(node)
        return [
            (self._lines.squares[at], letter.lower() if blanks >> (end - 1 - at) & 1 else letter)
            for at, letter in enumerate(word, end - len(word))
            if not self._lines.is_tile[at]
        ]

    def _search(self) -> Iterator[Array]:
        for starts in _batches(self._starts()):
            yield from self._finish(starts)

    def _starts(self) -> Iterator[Array]:
        empty_word = np.array([[0], [ROOT], [self.rack.whole], [0]], np.int32)
        after_tiles = np.repeat(empty_word, len(self._lines.run_starts), axis=1)
        after_tiles[_PLACE] = self._lines.run_starts
        yield after_tiles
        yield from self._left_parts(empty_word, 0)

    def _left_parts(self, words: Array, length: int) -> Iterator[Array]:
        """These words and all longer ones, each before every anchor that has room for it."""
        anchors = [anchor for anchor, room in self._lines.room.items() if room >= length]
        if not anchors or length >= self.rack.size:
            return
        if self.work > self._max_work:  # Left parts that fit nowhere yield nothing to stop at.
            self.is_complete = False
            return
        can_follow = self._graph.edges[words[_NODE]] & self._playable(words)
        at_once = max(1, 4 * _BATCH // len(can_follow))
        for first in range(0, len(anchors), at_once):
            some = np.array(anchors[first : first + at_once])
            anchor, word = np.nonzero(self._lines.fits[some, None] & can_follow)
            placed = words.take(word, axis=1)
            placed[_PLACE] = some[anchor]
            yield placed
        longer = self._grown(words, can_follow, np.ones(len(can_follow), bool))
        for batch in _batches([longer]):
            yield from self._left_parts(batch, length + 1)

    def _finish(self, words: Array) -> Iterator[Array]:
        """The plays that start with these words and are longer."""
        lines, edges = self._lines, self._graph.edges
        is_free = ~lines.is_tile[words[_PLACE]]
        can_follow = edges[words[_NODE]] & lines.fits[words[_PLACE]]
        longer = self._grown(words, can_follow, is_free)
        is_play = (
            (edges[longer[_NODE]] >= IS_WORD)
            & ~lines.is_tile[longer[_PLACE]]
            & (longer[_KEPT] != self.rack.whole)
        )
        yield longer.compress(is_play, axis=1)
        for batch in _batches([longer]):
            yield from self._finish(batch)

    def _playable(self, words: Array) -> Array:
        kept = words[_KEPT]
        return np.where(self.rack.has_blank[kept], IS_WORD - 1, self.rack.letters[kept])

    def _grown(self, words: Array, can_follow: Array, is_free: Array) -> Array:
        """Each word with each next letter: the board's, one from the rack, or a blank."""
        rack, kept = self.rack, words[_KEPT]
        self.work += len(kept)
        longer, word, letter = self._stepped(
            words, np.where(is_free, can_follow & rack.letters[kept], can_follow)
        )
        longer[_KEPT] -= rack.steps[letter] * is_free[word]
        if not rack.blank_step:
            return longer
        wild, _word, _letter = self._stepped(words, can_follow * (is_free & rack.has_blank[kept]))
        wild[_KEPT] -= rack.blank_step
        wild[_BLANKS] |= 1
        return np.concatenate([longer, wild], axis=1)

    def _stepped(self, words: Array, letter_bits: Array) -> tuple[Array, Array, Array]:
        """The longer words, and for each the index of the word it came from and its letter."""
        alive = np.flatnonzero(letter_bits != 0)
        width = 5 if len(self._graph.alphabet) <= 32 else 6
        raw = letter_bits[alive].astype("<u4" if width == 5 else "<u8").view(np.uint8)
        bits = np.flatnonzero(np.unpackbits(raw, bitorder="little").view(bool))
        word, letter = alive[bits >> width], bits & (2**width - 1)
        longer = words.take(word, axis=1)
        longer[_PLACE] += 1
        longer[_NODE] = self._graph.children(longer[_NODE], letter)
        longer[_BLANKS] <<= 1
        return longer, word, letter

    def _without_repeats(self, words: Array) -> Array:
        """Drop the second copy of a one-tile play, which is found both across and down."""
        lines, place = self._lines, words[_PLACE]
        places = np.arange(len(lines.text))
        last_free = np.maximum.accumulate(np.where(lines.is_tile, 0, places))
        is_repeat = (
            (self.rack.sizes[words[_KEPT]] == self.rack.size - 1)
            & (place > lines.first_column)
            & lines.is_crossed[last_free[place - 1]]
        )
        return words.compress(~is_repeat, axis=1)

    def _scores(self, words: Array) -> Array:
        lines, equipment = self._lines, self._equipment
        values = np.array([equipment.tiles.values[letter] for letter in self._graph.alphabet])
        place, node, kept, blanks = words
        main, crosses = np.zeros((2, len(place)), int)
        times = np.ones(len(place), int)
        # Back along each word. One that has been read waits on the wall at place 0.
        while (unread := node != ROOT).any():
            place, link = (place - 1) * unread, self._graph.links[node]
            is_new = unread & ~lines.is_tile[place]
            points = values[link & LETTER_MASK] * lines.letter_bonus[place] * (is_new & ~blanks & 1)
            bonus = np.where(is_new, lines.word_bonus[place], 1)
            main += points + lines.tile_points[place]
            times *= bonus
            crosses += (lines.cross_points[place] + points) * bonus * lines.is_crossed[place]
            node, blanks = link >> LETTER_BITS, blanks >> 1
        is_bingo = self.rack.size - self.rack.sizes[kept] == equipment.rack_size
        scores: Array = main * times + crosses + is_bingo * equipment.bingo_bonus
        return scores


def _batches(arrays: Iterable[Array]) -> Iterator[Array]:
    """The same columns, in arrays wide enough to be quick and narrow enough to save memory."""
    waiting: list[Array] = []
    width = 0
    for array in arrays:
        for first in range(0, array.shape[1], _BATCH):
            waiting.append(array[:, first : first + _BATCH])
            width += waiting[-1].shape[1]
            if width >= _BATCH:
                yield np.concatenate(waiting, axis=1)
                waiting, width = [], 0
    if waiting:
        yield np.concatenate(waiting, axis=1)

"""Every part of a rack has a number, so that facts about the parts are arrays."""

from collections import Counter
from collections.abc import Callable
from math import prod

import numpy as np

from games.bots.crossword.graph import Array
from games.rules.crossword.tiles import BLANK


class Rack:
    """A part's number has one digit for each kind of tile: how many of them it holds."""

    def __init__(self, tiles: str, alphabet: str) -> None:
        held = Counter(sorted(tiles))
        bases = [count + 1 for count in held.values()]
        steps = np.array([prod(bases[:at]) for at in range(len(bases))], np.int32)
        self.size = len(tiles)
        self.kinds = list(held)
        self.whole = prod(bases) - 1
        self.counts: Array = np.arange(self.whole + 1)[:, None] // steps % np.array(bases, int)
        """By part and kind."""
        self.sizes: Array = self.counts.sum(axis=1)
        step_of = dict(zip(held, steps, strict=True))
        self.steps = np.array([step_of.get(letter, 0) for letter in alphabet], np.int32)
        """What playing each letter takes from a part's number."""
        self.blank_step = int(step_of.get(BLANK, 0))
        bits = np.array([0 if tile == BLANK else 1 << alphabet.index(tile) for tile in held], int)
        self.letters: Array = (self.counts > 0) @ bits
        """By part, a bit for each letter that it holds."""
        self.has_blank: Array = self.total(lambda tile: tile == BLANK) > 0

    def total(self, worth: Callable[[str], float]) -> Array:
        """By part, the sum over its tiles."""
        totals: Array = (self.counts * np.array([worth(tile) for tile in self.kinds])).sum(axis=1)
        return totals

    def tiles(self, part: int) -> str:
        return "".join(tile * n for tile, n in zip(self.kinds, self.counts[part], strict=True))

    def part(self, tiles: str) -> int:
        return int((self.counts == [tiles.count(tile) for tile in self.kinds]).all(axis=1).argmax())

"""What the tiles that a turn keeps are worth, in points on later turns.

`scripts/learn_leaves.py` learns from self-play what a full rack is worth: a weight for each tile,
each pair of twins, each two letters that it holds, and its number of vowels. Kept tiles are worth
the rack that they will be part of, on average over the draws from the unseen tiles.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from math import comb

import numpy as np

from games.bots.crossword.graph import Array
from games.bots.crossword.rack import Rack
from games.rules.contract import Model
from games.rules.crossword.board import Equipment
from games.rules.crossword.tiles import BLANK

SHARE_OF_VALUE = 0.7
"""How much of a tile's value shows in its worth, where a game has values of its own."""
UNKNOWN_TILE = -5.0
"""The weight of a letter that the learning never saw."""


class Learned(Model):
    """One file in `learned/`. Lists follow the order of `tiles`."""

    tiles: str
    vowels: str
    values: list[int]
    bingo_bonus: int
    singles: list[float]
    pairs: list[list[float]]
    """Each tile with itself and with those before it."""
    by_vowels: list[float]
    """By the number of vowels on a full rack."""
    openings: list[float]
    """What each of the measures in `openings.py` gives to the next player."""


@dataclass(frozen=True)
class Weights:
    """What was learned, for the tiles of one game."""

    tiles: str
    is_vowel: Array
    singles: Array
    pairs: Array
    by_vowels: Array
    openings: Array

    def leave_worth(self, rack: Rack, unseen: Mapping[str, int]) -> Array:
        """For each part of the rack, how much better it is to keep than to keep nothing."""
        kept = np.zeros((len(rack.counts), len(self.tiles)))
        kept[:, [self.tiles.index(tile) for tile in rack.kinds]] = rack.counts
        expected = self.expected(kept, np.array([unseen.get(tile, 0) for tile in self.tiles]))
        worth: Array = expected - expected[0]
        return worth

    def expected(self, kept: Array, unseen: Array) -> Array:
        """The mean worth of the full rack, for each row of counts of kept tiles."""
        size, total = len(self.by_vowels) - 1, max(2, unseen.sum())
        drawn = np.maximum(0, size - kept.sum(axis=1)).astype(int)
        chances, twins = unseen / total, self.pairs.diagonal()
        share, steps = chances @ self.is_vowel, range(size + 1)
        odds = np.array(
            [[comb(n, k) * share**k * (1 - share) ** max(0, n - k) for k in steps] for n in steps]
        )
        vowels = (kept @ self.is_vowel).astype(int)[:, None] + np.arange(size + 1)
        expected: Array = (
            kept @ self.singles
            + kept * (kept - 1) / 2 @ twins
            + drawn * (chances @ self.singles + kept @ (chances * twins))
            + drawn * (drawn - 1) / 2 * (chances * (unseen - 1) / (total - 1) @ twins)
            + self._of_two_letters(kept == 0, drawn, unseen)
            + (odds[drawn] * self.by_vowels[np.minimum(vowels, size)]).sum(axis=1)
        )
        return expected

    def _of_two_letters(self, lacks: Array, drawn: Array, unseen: Array) -> Array:
        """Two letters count once, however many of each are held: a Q needs only one U."""
        weights = self.pairs - np.diag(self.pairs.diagonal())
        either = unseen + unseen[:, None] - np.diag(unseen)
        neither_drawn, sums = np.ones(weights.shape), np.zeros(len(lacks))
        for count in range(drawn.max() + 1):
            rows = drawn == count
            some = lacks[rows].astype(float)
            one_missing = some @ (neither_drawn.diagonal() * weights.sum(axis=1))
            both_missing = (some @ (neither_drawn * weights) * some).sum(axis=1)
            sums[rows] = (weights.sum() + both_missing) / 2 - one_missing
            neither_drawn *= np.maximum(0, 1 - either / max(1, unseen.sum() - count))
        return sums


def weights_for(language: str, equipment: Equipment) -> Weights:
    """From the language's set that is most like this one. Failing that, from any language's."""
    values = equipment.tiles.values

    def distance(learned: Learned) -> int:
        theirs = dict(zip(learned.tiles, learned.values, strict=True))
        return sum(abs(theirs.get(tile, -10) - value) for tile, value in values.items())

    return adapted(min(_learned(f"{language}-") or _learned(""), key=distance), equipment)


def adapted(learned: Learned, equipment: Equipment) -> Weights:
    """Other letters, values, bingo bonuses and rack sizes are estimated from what was learned."""
    tiles = "".join([*equipment.tiles.letters, BLANK])
    at = [learned.tiles.find(tile) for tile in tiles]  # An unknown tile gets -1: the last row.
    lower = np.zeros((len(learned.tiles) + 1,) * 2)
    for row, weights in enumerate(learned.pairs):
        lower[row, : row + 1] = weights
    pairs = (lower + np.tril(lower, -1).T)[np.ix_(at, at)]
    ease = np.array([*learned.singles, UNKNOWN_TILE]) - SHARE_OF_VALUE * np.array(
        [*learned.values, 0]
    )
    values = np.array([equipment.tiles.worth(tile) for tile in tiles])
    scale = _bingo_weight(equipment.bingo_bonus) / _bingo_weight(learned.bingo_bonus)
    size, learned_size = equipment.rack_size, len(learned.by_vowels) - 1
    shares = np.linspace(0, learned_size, size + 1)
    return Weights(
        tiles=tiles,
        is_vowel=np.array([tile in learned.vowels for tile in tiles], float),
        singles=scale * ease[at] + SHARE_OF_VALUE * values,
        pairs=scale * pairs * min(1, (learned_size - 1) / (size - 1)),
        by_vowels=scale * np.interp(shares, range(learned_size + 1), learned.by_vowels),
        openings=np.array(learned.openings),
    )


def _bingo_weight(bonus: int) -> float:
    return 0.5 + min(bonus, 100) / 100


@cache
def _learned(prefix: str) -> list[Learned]:
    found = sorted((files(__package__) / "learned").iterdir(), key=lambda file: file.name)
    return [Learned.model_validate_json(f.read_bytes()) for f in found if f.name.startswith(prefix)]

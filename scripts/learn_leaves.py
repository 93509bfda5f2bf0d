"""Learns from self-play what Crossword Builder's tiles are worth on a rack.

    python scripts/learn_leaves.py LANGUAGE PRESET [--turns 9000]

It writes games/bots/crossword/learned/LANGUAGE-PRESET.json. docs/internals/crossword.md has
the method.
"""

import argparse
import json
import tempfile
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from random import Random

import numpy as np

from dictionary.lexicon import languages
from games.bots.crossword.graph import Array, WordGraph
from games.bots.crossword.leaves import Learned, Weights, adapted
from games.bots.crossword.openings import MEASURES, openings
from games.bots.crossword.plays import Plays
from games.bots.crossword.rack import Rack
from games.bots.crossword.vocabulary import Vocabulary
from games.rules.crossword.board import Board, Equipment, tiles_on, with_tiles
from games.rules.crossword.presets import preset, vowels_among
from games.rules.crossword.tiles import BLANK

FOLDER = Path(__file__).parent.parent / "games" / "bots" / "crossword" / "learned"
EXTRA_TILES = 3
"""One search with these added to the rack scores up to 120 racks on the same board."""
ROUNDS = (0.02, 0.04, 0.14, 0.8)
"""The shares of the turns that are played between fits."""
SWEEPS = 2
"""Each sweep of a fit looks one turn further ahead."""
PAIR_RIDGE = 1.5
"""Draws a pair that is seldom seen towards its sort: twins, two vowels and so on."""


class Sample:
    """One board, and the best score on it for each choice from a pool of tiles."""

    def __init__(self, board: Board, pool: Rack, scores: Array, tiles: str, size: int) -> None:
        self.board, self.pool = board, pool
        self.scores = scores
        """By the part of the pool that is laid. An exchange scores 0."""
        self.racks = np.flatnonzero(pool.sizes == size)
        self.held = np.zeros((len(self.racks), len(tiles)), np.int8)
        self.held[:, [tiles.index(tile) for tile in pool.kinds]] = pool.counts[self.racks]
        # A bit for each tile of the pool, which makes "is part of" one operation.
        self._bits = (2**pool.counts - 1) @ 2 ** (pool.counts[-1].cumsum() - pool.counts[-1])
        pool.counts = pool.counts.astype(np.int8)  # Thousands of samples are held at once.

    def best_equities(self, later: Array) -> Array:
        """For each rack, its best score plus the worth of what that keeps."""
        rack, laid = np.nonzero((self._bits & ~self._bits[self.racks, None]) == 0)
        equities = self.scores[laid] + later[self.racks[rack] - laid]
        return np.maximum.reduceat(equities, np.flatnonzero(laid == 0))


def self_play(
    graph: WordGraph, equipment: Equipment, weights: Weights, random: Random
) -> Iterator[Sample]:
    """Game after game, each until the bag is too low for an exchange."""
    size = equipment.rack_size
    while True:
        bag = list(equipment.tiles.all_tiles())
        random.shuffle(bag)
        board, mine, theirs = equipment.empty_board(), "", ""
        while len(bag) + len(mine) + len(theirs) >= 3 * size:
            mine += "".join(bag.pop() for _ in range(size - len(mine)))
            pool = mine + "".join(random.sample(bag, EXTRA_TILES))
            plays = Plays(graph, equipment, board, pool)
            parts, laid = plays.rack, plays.rack.whole - plays.kept
            scores = np.zeros(parts.whole + 1)
            np.maximum.at(scores, laid, plays.scores)
            unseen = {tile: [*bag, *theirs].count(tile) for tile in weights.tiles}
            yield Sample(board, parts, scores, weights.tiles, size)

            held = np.array([mine.count(tile) for tile in parts.kinds])
            rack = int(np.flatnonzero((parts.counts == held).all(axis=1))[0])
            choices = np.flatnonzero((parts.counts <= held).all(axis=1))[1:]
            later = weights.leave_worth(parts, unseen)
            part = int(choices[(scores[choices] + later[rack - choices]).argmax()])
            if scores[part]:
                play = int(np.where(laid == part, plays.scores, -1).argmax())
                board = with_tiles(board, dict(plays.tiles(play)))
            else:
                bag += parts.tiles(part)
                random.shuffle(bag)
            mine, theirs = theirs, parts.tiles(rack - part)


class Fit:
    """Least squares on how the racks of each pool differ, so that the board cancels out."""

    def __init__(self, weights: Weights) -> None:
        self.samples: list[Sample] = []
        self._is_vowel, self._kinds = weights.is_vowel, len(weights.tiles)
        self._first, self._second = first, second = np.tril_indices(self._kinds)
        self._by_vowels = np.eye(len(weights.by_vowels))
        self._pairs = slice(self._kinds, self._kinds + len(first))
        sorts = np.where([tile == BLANK for tile in weights.tiles], 3, self._is_vowel).astype(int)
        pair_sorts = np.eye(14)[sorts[first] + sorts[second] + 7 * (first == second)]
        apart_from_sort = np.eye(len(first)) - pair_sorts @ np.linalg.pinv(pair_sorts)
        self._gram = 0.01 * np.eye(self._pairs.stop + len(self._by_vowels))
        self._gram[self._pairs, self._pairs] += PAIR_RIDGE * apart_from_sort

    def add(self, sample: Sample) -> None:
        used, features = self._features(sample)
        self._gram[np.ix_(used, used)] += features.T @ features / len(features)
        self.samples.append(sample)

    def sweep(self, learned: Learned, equipment: Equipment) -> Learned:
        weights, moments = adapted(learned, equipment), np.zeros(len(self._gram))
        for sample in self.samples:
            used, features = self._features(sample)
            worth = sample.best_equities(weights.leave_worth(sample.pool, equipment.tiles.counts))
            moments[used] += features.T @ worth / len(features)
        found = np.linalg.solve(self._gram, moments).round(2)
        return learned.but(
            singles=found[: self._kinds].tolist(),
            pairs=[found[self._pairs][self._first == row].tolist() for row in range(self._kinds)],
            by_vowels=found[self._pairs.stop :].tolist(),
        )

    def _features(self, sample: Sample) -> tuple[Array, Array]:
        """The weights that bear on a pool, and how far each rack is from its mean in them."""
        held, in_pool = sample.held, sample.held.sum(axis=0) > 0
        is_used = in_pool[self._first] & in_pool[self._second]
        first, second = self._first[is_used], self._second[is_used]
        one, other = held[:, first], held[:, second]
        pairs = np.where(first == second, one * (one - 1) // 2, (one > 0) & (other > 0))
        vowels = self._by_vowels[(held @ self._is_vowel).astype(int)]
        features = np.hstack([held[:, in_pool], pairs, vowels])
        used = np.concatenate([in_pool, is_used, np.ones(len(self._by_vowels), bool)])
        return np.flatnonzero(used), features - features.mean(axis=0)


def weigh_openings(
    samples: list[Sample], graph: WordGraph, equipment: Equipment, weights: Weights
) -> list[float]:
    """What a board gives to the player to move, less what the board after gives to the other."""
    unseen = np.array([equipment.tiles.counts[tile] for tile in weights.tiles])
    gains = [
        sample.best_equities(weights.leave_worth(sample.pool, equipment.tiles.counts)).mean()
        - weights.expected(sample.held.astype(float), unseen).mean()
        for sample in samples
    ]
    measures = np.array([[*openings(graph, equipment, sample.board), 1] for sample in samples])
    is_begun = np.array([bool(tiles_on(sample.board)) for sample in samples])
    at = np.flatnonzero(is_begun[:-1] & is_begun[1:])
    now, after = measures[at], measures[at + 1]
    found = np.linalg.lstsq(now.T @ (now + after), now.T @ np.array(gains)[at], rcond=None)[0]
    return [round(float(weight), 3) for weight in found[:-1]]


def learn(graph: WordGraph, equipment: Equipment, vowels: str, turns: int) -> Learned:
    """It starts from nothing, so the first games are played for the highest score."""
    tiles = graph.alphabet + BLANK
    learned = Learned(
        tiles=tiles,
        vowels=vowels,
        values=[equipment.tiles.worth(tile) for tile in tiles],
        bingo_bonus=equipment.bingo_bonus,
        singles=[0] * len(tiles),
        pairs=[[0] * (row + 1) for row in range(len(tiles))],
        by_vowels=[0] * (equipment.rack_size + 1),
        openings=[0] * MEASURES,
    )
    random, fit = Random("leaves"), Fit(adapted(learned, equipment))
    for share in ROUNDS:
        games = self_play(graph, equipment, adapted(learned, equipment), random)
        for sample in islice(games, round(share * turns)):
            fit.add(sample)
        for _ in range(SWEEPS):
            learned = fit.sweep(learned, equipment)
    weights = adapted(learned, equipment)
    return learned.but(openings=weigh_openings(fit.samples, graph, equipment, weights))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("language", choices=languages.installed())
    parser.add_argument("preset", choices=["house", "tournament"])
    parser.add_argument("--turns", type=int, default=9000)
    args = parser.parse_args()
    equipment = preset(args.preset, args.language)
    letters = "".join(equipment.tiles.letters)
    with tempfile.TemporaryDirectory() as folder:
        graph = Vocabulary(language=args.language, word_list="tiles").graph(letters, Path(folder))
        learned = learn(graph, equipment, vowels_among(letters, args.language), args.turns)
    lines = [f"  {json.dumps(key)}: {json.dumps(value)}" for key, value in learned]
    path = FOLDER / f"{args.language}-{args.preset}.json"
    path.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")
    weights = adapted(learned, equipment)
    for tile in weights.tiles:
        alone = weights.leave_worth(Rack(tile, letters), equipment.tiles.counts)[-1]
        print(f"{tile} {alone:+.1f}", end="  ")


if __name__ == "__main__":
    main()

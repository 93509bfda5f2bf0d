"""How much a board offers to whoever plays next, in a few measures that self-play weighs."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from games.bots.crossword.graph import Array, WordGraph
from games.bots.crossword.lines import Lines
from games.rules.crossword.board import Board, Equipment

LONGEST = 8
MEASURES = 7
_THROUGH_A_TILE = 0.5
"""How much less likely a word is for each tile on the board that it must fit."""


def openings(graph: WordGraph, equipment: Equipment, board: Board) -> Array:
    """Each run of squares that a word could fill has a guessed score, and a chance to be usable."""
    lines, tiles = Lines(graph, equipment, board), equipment.tiles
    counts = np.array([tiles.counts[letter] for letter in graph.alphabet])
    value = counts @ [tiles.values[letter] for letter in graph.alphabet] / max(1, counts.sum())
    fitting = (lines.fits[:, None] >> np.arange(len(counts)) & 1) @ counts / max(1, counts.sum())
    is_free = ~lines.is_tile
    ease = np.where(is_free, 1 - (1 - fitting) ** 5, _THROUGH_A_TILE)
    letter_bonus, word_bonus = lines.letter_bonus * is_free, np.where(is_free, lines.word_bonus, 1)
    crossing = lines.is_crossed * word_bonus
    by_place = [
        ease,
        word_bonus,
        letter_bonus,
        crossing * letter_bonus,
        lines.tile_points + value * letter_bonus,
        crossing * (lines.cross_points + value * letter_bonus),
        lines.is_crossed | lines.is_tile,
        is_free,
    ]
    padded = np.pad(np.array(by_place, np.float32), ((0, 0), (0, LONGEST)))
    # By length and start. A run can start only where no tile comes just before it.
    starts = np.flatnonzero(is_free[:-1] & (ease[1:] > 0)) + 1
    runs = sliding_window_view(padded, LONGEST + 1, axis=1)[:, starts].transpose(0, 2, 1)
    chance, times = runs[:2, :-1].cumprod(axis=1)
    best_square, best_crossing = np.maximum.accumulate(runs[2:4, :-1], axis=1)
    points, crosses, touches, laid = runs[4:, :-1].cumsum(axis=1)
    ends_free = runs[-1, 1:] > 0
    chance *= (touches > 0) & ends_free
    score = points * times + crosses
    groups = [chance * ((least <= laid) & (laid <= least + 1)) for least in (1, 3, 5)]
    groups.append(chance * (laid == 7))
    # The best run for each number of tiles, the room for bingos, and the places for a heavy tile.
    return np.array(
        [
            *((group * score).max(initial=0) for group in groups),
            10 * np.log1p(groups[3].sum()),
            (chance * (laid <= 3) * (best_square * times + best_crossing)).max(initial=0),
            (chance * (laid <= 5) * best_square * times).max(initial=0),
        ]
    )

"""Which guesses look best, judged by nothing but how they split the answers that are left."""

import numpy as np
from numpy.typing import NDArray

from games.bots.fiveletters.patterns import PATTERNS, SOLVED, Bytes

_FEW_ANSWERS = 48
"""Up to here, comparing every pair is quicker than counting patterns."""
_GUESSES_AT_ONCE = 256


def shortlist(table: Bytes, width: int) -> list[int]:
    """Columns of `table`: the one with the most entropy, and then the `width` most promising.

    Ties go to a possible answer, and then to the earlier column.
    """
    doubt, groups = _measure(table)
    may_win = table.max(axis=0) == SOLVED
    splits = (groups > 1) | may_win
    by_entropy = np.where(splits, doubt.round(6) - 1e-7 * may_win, np.inf).argmin()
    # Each further group saves about a guess, and so does the chance of winning now.
    promise = np.where(splits, 0.25 * doubt - groups - may_win, np.inf).round(6)
    worst = np.partition(promise, min(width, len(promise) - 1))[min(width, len(promise) - 1)]
    near = np.flatnonzero(splits & (promise <= worst))
    promising = near[promise[near].argsort(kind="stable")[:width]]
    return list(dict.fromkeys([int(by_entropy), *promising.tolist()]))


def _measure(table: Bytes) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """For each guess, the bits still unknown summed over the answers, and its number of groups."""
    answers, guesses = table.shape
    sizes = np.arange(answers + 1)
    bits = np.log2(sizes.clip(1))
    doubt, groups = np.zeros(guesses), np.zeros(guesses)
    if answers <= _FEW_ANSWERS:
        # Each answer adds what its group grows by when it joins those before it.
        growth = np.diff(sizes * bits)
        for count, row in enumerate(table):
            earlier = (table[:count] == row).view(np.uint8).sum(axis=0, dtype=np.uint8)
            doubt += growth.take(earlier)
            groups += earlier == 0
        return doubt, groups
    for start in range(0, guesses, _GUESSES_AT_ONCE):
        columns = slice(start, start + _GUESSES_AT_ONCE)
        width = table[:, columns].shape[1]
        cells = table[:, columns] + np.arange(width) * PATTERNS
        counts = np.bincount(cells.ravel(), minlength=width * PATTERNS).reshape(width, PATTERNS)
        doubt[columns] = (sizes * bits).take(counts).sum(axis=1)
        groups[columns] = np.count_nonzero(counts, axis=1)
    return doubt, groups

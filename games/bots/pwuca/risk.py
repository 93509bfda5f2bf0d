"""The chance of losing a round after each safe letter, against people.

The others are taken to choose among their safe letters, common words most often, and to go wrong
altogether more often the rarer their best word is. No letter of theirs has a chance of nothing, so
a risk of exactly 0 is a round that cannot be lost.
"""

import numpy as np
from numpy.typing import NDArray

from games.bots.pwuca.fragments import Growth
from games.bots.pwuca.solution import NO_WORD, RARITY, Solution, safe_mask, sayable_mask

# By rarity. These are guesses at people, not measurements.
_APPEAL = np.array([16, 8, 4, 1, 0.5, 0.5, 0, 0])
_FINDS_A_LETTER = np.array([0.97, 0.9, 0.7, 0.3, 0.1, 0.5, 0, 0])

Chances = NDArray[np.float64]


def risks(solution: Solution, fragment: str, players: int, rarest: int) -> dict[Growth, float]:
    """For a mover who keeps to sayable fragments of words no rarer than `rarest`."""
    levels = _reachable(solution, fragment)
    if len(levels) == 1:
        return {}
    # The turns go round, so the length of a fragment says whose turn it is.
    below, after = levels[-1][:0], np.zeros(0)
    for depth in range(len(levels) - 1, 0, -1):
        level = levels[depth]
        if depth % players == 0:
            after = _own_turn(solution, level, below, after, rarest)
        else:
            after = _others_turn(solution, level, below, after)
        below = level
    by_number = dict(zip(below.tolist(), after.tolist(), strict=True))
    return {
        grown: by_number[solution.fragments.find(grown.fragment)]
        for grown in solution.safe_letters(fragment)
        if solution.is_sayable(grown.fragment, rarest)
    }


def _reachable(solution: Solution, fragment: str) -> list[NDArray[np.intp]]:
    """By length, the fragments that safe letters lead to, from this one on."""
    fragments, number = solution.fragments, solution.fragments.find(fragment)
    levels = [np.array([number or 0])]
    if number is None:
        return levels
    reached = np.zeros(len(fragments), np.bool_)
    reached[number] = True
    for length in range(len(fragment) + 1, fragments.longest + 1):
        level = fragments.of_length(length)
        follows = np.logical_or.reduce([reached[each] for each in fragments.parents(level)])
        reached[level] = follows & safe_mask(solution.table[level])
        if not reached[level].any():
            break
        levels.append(np.flatnonzero(reached[level]) + level.start)
    return levels


def _edges(
    solution: Solution, level: NDArray[np.intp], below: NDArray[np.intp]
) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Each safe letter from `level`, as a place in it and a place in `below`."""
    parents = np.concatenate(solution.fragments.parents(below))
    places = np.full(level[-1] - level[0] + 1, -1)
    places[level - level[0]] = np.arange(len(level))
    edges = np.flatnonzero((level[0] <= parents) & (parents <= level[-1]))
    sources = places[parents[edges] - level[0]]
    return sources[sources >= 0], edges[sources >= 0] % max(len(below), 1)


def _own_turn(
    solution: Solution,
    level: NDArray[np.intp],
    below: NDArray[np.intp],
    after: Chances,
    rarest: int,
) -> Chances:
    sources, targets = _edges(solution, level, below)
    is_sayable = sayable_mask(solution.table[below], rarest)
    risk = np.ones(len(level))
    np.minimum.at(risk, sources, np.where(is_sayable, after, 1)[targets])
    return risk


def _others_turn(
    solution: Solution, level: NDArray[np.intp], below: NDArray[np.intp], after: Chances
) -> Chances:
    sources, targets = _edges(solution, level, below)
    rarities = solution.table[below][targets] & RARITY
    appeal = _APPEAL[rarities]
    total = np.bincount(sources, appeal, len(level))
    weighed = np.bincount(sources, appeal * after[targets], len(level))
    commonest = np.full(len(level), NO_WORD, np.uint8)
    np.minimum.at(commonest, sources, rarities)
    risk: Chances = _FINDS_A_LETTER[commonest] * weighed / np.where(total, total, 1)
    return risk

"""Puzzles with a difficulty on the scale of ratings, estimated from the solver's tables.

A `letter` puzzle has few winning letters among many that look as good. A `bluff` puzzle is either a
dead fragment that looks like a word, or a live one that does not and that the mover can win.
"""

from collections.abc import Collection, Iterator
from functools import cache
from pathlib import Path
from random import Random
from typing import NamedTuple

from dictionary.lexicon import languages
from dictionary.lexicon.word_lists import WordLists
from games.bots.pwuca.puzzles import fair_positions, solution_for_puzzles
from games.bots.pwuca.solution import EVERYDAY, NO_WORD, Solution
from games.rules.pwuca.model import puzzle_options

_LENGTHS = (3, 4, 5)
_EASIEST, _HARDEST = 800, 2200
_SHARE_OF_BLUFFS = 1 / 3
_NEAREST = 25


class RatedPuzzle(NamedTuple):
    kind: str
    fragment: str
    difficulty: int


def next_puzzle(
    rating: int, tried: Collection[str], seed: str, folder: Path, language: str = languages.DEFAULT
) -> tuple[str, str, int] | None:
    """One of those nearest to `rating`. Half of the `bluff` puzzles are bluffs."""
    random, (letters, alive, dead) = Random(seed), pools(folder, language)
    pool = random.choice([alive, dead]) if random.random() < _SHARE_OF_BLUFFS else letters
    pool = pool or letters or alive
    fresh = [puzzle for puzzle in pool if puzzle.fragment not in tried] or pool
    nearest = sorted(fresh, key=lambda each: abs(each.difficulty - rating))[:_NEAREST]
    # A plain tuple, so that the server need not load this module to read it.
    return random.choice(nearest)[:] if nearest else None


@cache
def pools(
    folder: Path, language: str = languages.DEFAULT
) -> tuple[list[RatedPuzzle], list[RatedPuzzle], list[RatedPuzzle]]:
    """Letter puzzles; and the live and the dead fragments of bluff puzzles."""
    solution, lists = solution_for_puzzles(folder, language), languages.get(language).words
    min_length = puzzle_options(language).min_length
    letters, alive = [], []
    for each in fair_positions(solution, _LENGTHS):
        fragment, losing = each.fragment, each.tempting - each.escapes
        rarity = solution.rarity(fragment)
        if each.escapes <= 2 and losing >= 1:
            # Harder with more ways to go wrong, a longer way to the end, and rarer words.
            difficulty = min(losing, 12) - 2 * (len(fragment) + each.escapes) + 2 * rarity
            letters.append(RatedPuzzle("letter", fragment, difficulty))
        elif each.tempting <= 2 and not _looks_usual(fragment, min_length, lists):
            alive.append(RatedPuzzle("bluff", fragment, rarity - len(fragment)))
    dead = dict.fromkeys(_near_misses(solution, lists, [puzzle.fragment for puzzle in letters]))
    return _spread(letters), _spread(alive), _spread(list(dead))


def _spread(puzzles: list[RatedPuzzle]) -> list[RatedPuzzle]:
    """The estimates only give an order, which is laid evenly over the range of ratings."""
    Random(0).shuffle(puzzles)
    step = (_HARDEST - _EASIEST) / max(len(puzzles), 1)
    ordered = enumerate(sorted(puzzles, key=lambda each: each.difficulty))
    return [each._replace(difficulty=round(_EASIEST + step * rank)) for rank, each in ordered]


def _looks_usual(fragment: str, min_length: int, lists: WordLists) -> bool:
    """It begins a common word, so nobody would take it for a bluff."""
    words = lists.words_holding(fragment, min_length, "everyday")
    return next(words).startswith(fragment)


def _near_misses(solution: Solution, lists: WordLists, stems: list[str]) -> Iterator[RatedPuzzle]:
    for stem in (stem for stem in stems if len(stem) <= 4):
        growths = solution.growths(stem)
        for grown in Random(stem).sample(growths, min(12, len(growths))):
            made = grown.fragment
            halves = max(solution.rarity(made[1:]), solution.rarity(made[:-1]))
            if halves <= EVERYDAY and solution.byte(made) == NO_WORD:
                if not any(word in made for word in lists.offensive):
                    yield RatedPuzzle("bluff", made, -halves - len(made))
                break
